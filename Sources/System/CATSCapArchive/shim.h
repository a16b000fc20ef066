#include <archive.h>
#include <archive_entry.h>
#include <locale.h>
#if __has_include(<xlocale.h>)
#include <xlocale.h>
#endif

// Swift does not import AE_IFREG, which is a cast.
static inline int atscap_entry_is_file(struct archive_entry *entry) {
  return archive_entry_filetype(entry) == AE_IFREG;
}

// libarchive converts names to the thread's locale, and drops those that the C locale cannot spell.
static inline int atscap_next_header_in_utf8(struct archive *archive, struct archive_entry **entry,
                                             locale_t utf8, const char **name) {
  locale_t previous = uselocale(utf8);
  int status = archive_read_next_header(archive, entry);
  *name = status == ARCHIVE_OK || status == ARCHIVE_WARN ? archive_entry_pathname(*entry) : NULL;
  uselocale(previous);
  return status;
}

// Null if the system has no such locale, which leaves uselocale without effect.
static inline locale_t atscap_new_utf8_locale(void) {
  locale_t locale = newlocale(LC_CTYPE_MASK, "C.UTF-8", (locale_t)0);
  return locale ? locale : newlocale(LC_CTYPE_MASK, "en_US.UTF-8", (locale_t)0);
}
