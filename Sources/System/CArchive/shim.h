#include <archive.h>
#include <archive_entry.h>

// Swift does not import AE_IFREG, which is a cast.
static inline int atscap_entry_is_file(struct archive_entry *entry) {
  return archive_entry_filetype(entry) == AE_IFREG;
}
