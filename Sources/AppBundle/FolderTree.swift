import Documents
import Facts

#if canImport(Glibc)
  import Glibc
#else
  import Darwin
#endif

/// A folder on disk, listed as it is asked for.
final class FolderTree: FileTree {
  private struct Identity: Hashable {
    var device: dev_t
    var inode: ino_t
  }

  var tally: Tally
  private let root: String
  private var listings: [TreePath: Listing] = [:]
  /// Each folder appears under one name only, which ends every loop of links.
  private var seenFolders: Set<Identity> = []

  init(path: String, status: stat, limits: BuildLimits) {
    root = path.hasSuffix("/") ? path : path + "/"
    tally = Tally(limits: limits, origin: path)
    seenFolders = [Identity(device: status.st_dev, inode: status.st_ino)]
  }

  func listing(of folder: TreePath) throws(InputError) -> Listing {
    if let known = listings[folder] { return known }
    var listing = Listing()
    for name in try names(in: folder).sorted() where !Listing.ignores(name) {
      let path = location(of: folder + [name]).file
      var status = stat()
      guard lstat(path, &status) == 0 else { throw InputError(path, errno: errno) }
      let isLink = status.st_mode & S_IFMT == S_IFLNK
      if isLink && stat(path, &status) != 0 { continue }
      switch status.st_mode & S_IFMT {
      case S_IFREG:
        listing.files.insert(name)
      // Other links to folders only repeat a framework's contents, or lead out of the app.
      case S_IFDIR where !isLink || BundleFolder(name) != nil:
        let identity = Identity(device: status.st_dev, inode: status.st_ino)
        if seenFolders.insert(identity).inserted { listing.folders.insert(name) }
      default:
        continue
      }
    }
    listings[folder] = listing
    return listing
  }

  func bytes(of file: TreePath) throws(InputError) -> [UInt8] {
    let path = location(of: file).file
    let bytes = try contents(ofFile: path, kind: "a property list", limit: DocumentLimit.size)
    try tally.count(bytes: bytes.count)
    return bytes
  }

  func location(of path: TreePath) -> (file: String, pathInArchive: String?) {
    (root + path.joined(separator: "/"), nil)
  }

  private func names(in folder: TreePath) throws(InputError) -> [String] {
    let path = location(of: folder).file
    guard let stream = opendir(path) else { throw InputError(path, errno: errno) }
    defer { closedir(stream) }
    let prefixLength = folder.reduce(0) { $0 + $1.utf8.count + 1 }
    var names: [String] = []
    while let entry = readdir(stream) {
      // The record ends with its name, so the field must not be copied at its declared size.
      guard let field = entry.pointer(to: \.d_name) else { continue }
      let name = String(cString: UnsafeRawPointer(field).assumingMemoryBound(to: CChar.self))
      if name == "." || name == ".." { continue }
      try tally.countEntry(pathLength: prefixLength + name.utf8.count, depth: folder.count + 1)
      names.append(name)
    }
    return names
  }
}
