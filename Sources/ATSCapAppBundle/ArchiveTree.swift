import ATSCapDocuments
import ATSCapFacts
import ATSCapFiles
import ATSCapWire
import CATSCapArchive

/// A ZIP archive's folders, with its property lists in memory. Nothing else is inflated.
final class ArchiveTree: FileTree {
  private final class Folder {
    var folders: [String: Folder] = [:]
    var files: Set<String> = []
  }

  var tally: Tally
  /// Entries whose names claim to be UTF-8 and are not. libarchive gives no name for them.
  private(set) var namelessCount = 0
  private let root = Folder()
  private var files: [TreePath: [UInt8]] = [:]

  init(path: String, size: Int, limits: BuildLimits) throws(InputError) {
    tally = Tally(limits: limits, origin: path)
    try tally.check(entries: Self.declaredEntries(path: path, size: size) ?? 0)
    let archive = archive_read_new()
    defer { archive_read_free(archive) }
    let locale = atscap_new_utf8_locale()
    defer { if let locale { freelocale(locale) } }
    // Read by the central directory only. Streaming a cut archive would lose bundles unnoticed.
    archive_read_support_format_zip_seekable(archive)
    guard archive_read_open_filename(archive, path, 65_536) == ARCHIVE_OK else {
      throw InputError(path, "the ZIP archive is damaged or cut short", advice: "copy it again")
    }
    while true {
      var entry: OpaquePointer?
      var name: UnsafePointer<CChar>?
      let status = atscap_next_header_in_utf8(archive, &entry, locale, &name)
      if status == ARCHIVE_EOF { break }
      guard let name else {
        guard status == ARCHIVE_WARN else { throw failure(of: archive, in: path) }
        try tally.countEntry()
        namelessCount += 1
        continue
      }
      let isFile = atscap_entry_is_file(entry) != 0
      if let file = try add(String(cString: name), isFile: isFile), Self.isWanted(file) {
        files[file] = try inflateEntry(of: archive, at: file)
      }
    }
  }

  func listing(of folder: TreePath) -> Listing {
    guard let found = folder.reduce(root, { $0?.folders[$1] }) else { return Listing() }
    return Listing(folders: Set(found.folders.keys), files: found.files)
  }

  func bytes(of file: TreePath) -> [UInt8] { files[file] ?? [] }

  func location(of path: TreePath) -> (file: String, pathInArchive: String?) {
    (tally.origin, path.isEmpty ? nil : path.joined(separator: "/"))
  }

  /// Walking up to the limit takes seconds, so an archive that declares more is refused at once.
  /// Only ZIP64 can count that far, in a record that is followed by a locator and the plain end
  /// record (APPNOTE.TXT, 4.3.14 to 4.3.16). Nil if it is not there, as when a comment follows.
  private static func declaredEntries(path: String, size: Int) -> Int? {
    let trailerLength = 56 + 20 + 22
    let bytes = peek(atFile: path, from: size - trailerLength, count: trailerLength)
    let trailer = Reader(bytes)
    guard trailer.hasPrefix("PK\u{6}\u{6}"), let total = try? trailer.load(UInt64.self, at: 32)
    else { return nil }
    return Int(clamping: UInt64(littleEndian: total))
  }

  private static func isWanted(_ file: TreePath) -> Bool {
    file.last == FileName.info || file.last == FileName.manifest
  }

  /// Lists an entry and the folders above it, which need no entries of their own. Returns the
  /// path of a file.
  private func add(_ name: String, isFile: Bool) throws(InputError) -> TreePath? {
    let path = name.utf8.split(separator: UInt8(ascii: "/"))
      .map { String(decoding: $0, as: UTF8.self) }.filter { $0 != "." }
    try tally.countEntry(pathLength: name.utf8.count, depth: path.count)
    guard let last = path.last, !path.contains(where: Listing.ignores) else { return nil }
    var folder = root
    for step in name.hasSuffix("/") ? path[...] : path.dropLast() {
      let child = folder.folders[step] ?? Folder()
      if folder.folders.updateValue(child, forKey: step) == nil { try tally.countEntry() }
      folder = child
    }
    if isFile { folder.files.insert(last) }
    return isFile ? path : nil
  }

  /// Counts the bytes as they come, since the size that an entry declares may be false.
  private func inflateEntry(
    of archive: OpaquePointer?, at file: TreePath
  ) throws(InputError) -> [UInt8] {
    var bytes: [UInt8] = []
    var window = [UInt8](repeating: 0, count: 16_384)
    while true {
      let count = archive_read_data(archive, &window, window.count)
      guard count >= 0 else { throw failure(of: archive, in: label(for: file)) }
      if count == 0 { return bytes }
      try tally.count(bytes: count)
      bytes += window.prefix(count)
    }
  }

  private func failure(of archive: OpaquePointer?, in subject: String) -> InputError {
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
