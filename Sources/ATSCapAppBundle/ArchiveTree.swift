import ATSCapAppBinary
import ATSCapFacts
import ATSCapFiles
import ATSCapWire
import ATSCapZIP

/// A ZIP archive's folders, with its Info.plists and manifests in memory.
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
    let entries = try ZIPEntries(path: path)
    while let entry = try entries.next() {
      guard let name = entry.name else {
        try tally.countEntry()
        namelessCount += 1
        continue
      }
      if let file = try add(name, isFile: entry.isFile), Self.isWanted(file) {
        files[file] = try inflate(file, from: entries)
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

  func forEachFile(
    under app: TreePath, where isWanted: (TreePath) -> Bool, visit: (TreePath, OpenFile) -> Void
  ) throws(InputError) {
    let entries = try ZIPEntries(path: tally.origin)
    while let entry = try entries.next() {
      guard entry.isFile, let path = entry.name.map(Self.path), path.starts(with: app),
        !path.contains(where: Listing.ignores)
      else { continue }
      let file = Array(path.dropFirst(app.count))
      guard isWanted(file) else { continue }
      visit(file, OpenFile(size: entry.size, fill: entries.read(into:), failure: .damaged))
    }
  }

  private static func path(_ name: String) -> TreePath {
    name.utf8.split(separator: UInt8(ascii: "/"))
      .map { String(decoding: $0, as: UTF8.self) }.filter { $0 != "." }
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
    let path = Self.path(name)
    // An asset with such a name stays out of the listing, and is scanned all the same.
    let isOutsize = name.utf8.count > tally.limits.pathLength || path.count > tally.limits.depth
    guard !isOutsize || Self.isWanted(path) else {
      try tally.countEntry()
      return nil
    }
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
  private func inflate(_ file: TreePath, from entries: ZIPEntries) throws(InputError) -> [UInt8] {
    var bytes: [UInt8] = []
    var window = [UInt8](repeating: 0, count: 16_384)
    while true {
      let count = window.withUnsafeMutableBytes(entries.read(into:))
      guard count >= 0 else { throw entries.failure(in: label(for: file)) }
      if count == 0 { return bytes }
      try tally.count(bytes: count)
      bytes += window.prefix(count)
    }
  }
}
