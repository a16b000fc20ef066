import ATSCapDocuments
import ATSCapFacts
import CATSCapArchive

/// One pass over a ZIP archive. Only the entries that are read are inflated.
final class ZIPEntries {
  struct Entry {
    /// Nil if it claims to be UTF-8 and is not.
    let name: String?
    let isFile: Bool
    /// As declared, which may be false.
    let size: Int
  }

  private let path: String
  private let archive = archive_read_new()
  private let locale = atscap_new_utf8_locale()

  init(path: String) throws(InputError) {
    self.path = path
    // Read by the central directory only. Streaming a cut archive would lose bundles unnoticed.
    archive_read_support_format_zip_seekable(archive)
    guard archive_read_open_filename(archive, path, 65_536) == ARCHIVE_OK else {
      throw InputError(path, "the ZIP archive is damaged or cut short", advice: "copy it again")
    }
  }

  deinit {
    archive_read_free(archive)
    if let locale { freelocale(locale) }
  }

  func next() throws(InputError) -> Entry? {
    var entry: OpaquePointer?
    var name: UnsafePointer<CChar>?
    let status = atscap_next_header_in_utf8(archive, &entry, locale, &name)
    if status == ARCHIVE_EOF { return nil }
    guard name != nil || status == ARCHIVE_WARN else { throw failure(in: path) }
    return Entry(
      name: name.map(String.init(cString:)), isFile: atscap_entry_is_file(entry) != 0,
      size: Int(max(0, archive_entry_size(entry))))
  }

  /// The next bytes of the current entry. Returns how many: zero at its end, and less on a failure.
  func read(into buffer: UnsafeMutableRawBufferPointer) -> Int {
    archive_read_data(archive, buffer.baseAddress, buffer.count)
  }

  /// Why the last call failed.
  func failure(in subject: String) -> InputError {
    guard archive_read_has_encrypted_entries(archive) <= 0 else {
      return InputError(subject, "the ZIP archive has a password", advice: "unzip it first")
    }
    let reason = archive_error_string(archive).map { ": " + String(cString: $0).excerpt } ?? ""
    return InputError(subject, "the ZIP archive is damaged" + reason, advice: "copy it again")
  }
}

extension AppBuild {
  /// Such as `libarchive 3.6.2`.
  package static var libraryVersion: String { String(cString: archive_version_string()) }
}
