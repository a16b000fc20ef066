import ATSCapDocuments
package import ATSCapFacts
import ATSCapFiles
package import ATSCapWire
import CATSCapArchive

/// One pass over a ZIP archive. Only the entries that are read are inflated.
package final class ZIPEntries {
  package struct Entry {
    /// Nil if it claims to be UTF-8 and is not.
    package let name: String?
    package let isFile: Bool
    /// As declared, which may be false.
    package let size: Int

    /// The last part of its name.
    package var fileName: Substring? { name?.split(separator: "/").last }

    /// macOS adds these for the attributes of each file, and for the look of each folder.
    package var isFinderData: Bool { fileName?.hasPrefix("._") == true || fileName == ".DS_Store" }
  }

  private static let pieceSize = 16_384

  /// The size of the archive, or of as much of it as a stream has given.
  private(set) var storedCount = 0
  private(set) var inflatedCount = 0

  private let path: String
  private let archive = archive_read_new()
  private let locale = atscap_new_utf8_locale()
  private var stream: (any ByteStream)?
  /// libarchive reads from this between calls, so it must stay in place.
  private let piece = UnsafeMutableRawBufferPointer.allocate(byteCount: pieceSize, alignment: 1)

  /// Goes by the central directory, so that an archive that is cut short is refused at once.
  package init(path: String) throws(InputError) {
    self.path = path
    storedCount = FileStatus(path)?.size ?? 0
    archive_read_support_format_zip_seekable(archive)
    guard archive_read_open_filename(archive, path.systemPath, Self.pieceSize) == ARCHIVE_OK else {
      throw Self.damage(to: path)
    }
  }

  /// Goes by the header before each entry. A cut shows only when it is reached.
  package init(stream: any ByteStream) throws(InputError) {
    path = ""
    self.stream = stream
    archive_read_support_format_zip_streamable(archive)
    let status = archive_read_open(
      archive, Unmanaged.passUnretained(self).toOpaque(), nil,
      { _, context, start in
        guard let context else { return 0 }
        let entries = Unmanaged<ZIPEntries>.fromOpaque(context).takeUnretainedValue()
        let count = entries.stream?.read(into: entries.piece) ?? 0
        entries.storedCount += count
        start?.pointee = UnsafeRawPointer(entries.piece.baseAddress)
        return count
      }, nil)
    // libarchive crashes if it is asked about encryption after it found no archive.
    guard status == ARCHIVE_OK else { throw Self.damage(to: path) }
  }

  deinit {
    archive_read_free(archive)
    piece.deallocate()
    if let locale { freelocale(locale) }
  }

  /// Such as `libarchive 3.6.2`.
  package static var libraryVersion: String { String(cString: archive_version_string()) }

  /// Whether a file that begins with these bytes is a ZIP archive.
  package static func begins(_ start: Reader) -> Bool { start.hasPrefix("PK\u{3}\u{4}") }

  package func next() throws(InputError) -> Entry? {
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
  package func read(into buffer: UnsafeMutableRawBufferPointer) -> Int {
    let count = archive_read_data(archive, buffer.baseAddress, buffer.count)
    inflatedCount += max(0, count)
    return count
  }

  /// Why the last call failed.
  package func failure(in subject: String) -> InputError {
    guard archive_read_has_encrypted_entries(archive) <= 0 else {
      return InputError(subject, "the ZIP archive has a password", advice: "unzip it first")
    }
    return Self.damage(
      to: subject, reason: archive_error_string(archive).map { String(cString: $0) })
  }

  private static func damage(to subject: String, reason: String? = nil) -> InputError {
    let detail = reason.map { ": " + $0.excerpt } ?? " or cut short"
    return InputError(subject, "the ZIP archive is damaged" + detail, advice: "copy it again")
  }
}
