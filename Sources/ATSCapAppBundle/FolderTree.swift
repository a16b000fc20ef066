import ATSCapDocuments
import ATSCapFacts
import ATSCapFiles

#if canImport(Glibc)
  import Glibc
#else
  import Darwin
#endif

/// A folder on disk, listed as it is asked for.
final class FolderTree: FileTree {
  var tally: Tally
  private let root: String
  private var listings: [TreePath: Listing] = [:]
  /// Each folder appears under one name only, which ends every loop of links.
  private var seenFolders: Set<FileStatus.Identity>

  init(path: String, status: FileStatus, limits: BuildLimits) {
    root = path.hasSuffix("/") ? path : path + "/"
    tally = Tally(limits: limits, origin: path)
    seenFolders = [status.identity]
  }

  func listing(of folder: TreePath) throws(InputError) -> Listing {
    if let known = listings[folder] { return known }
    var listing = Listing()
    for name in try names(in: folder).sorted() where !Listing.ignores(name) {
      let path = location(of: folder + [name]).file
      guard let entry = FileStatus(path, followingLinks: false) else {
        throw InputError(path, errno: errno)
      }
      let isLink = entry.kind == .link
      guard let target = isLink ? FileStatus(path) : entry else { continue }
      switch target.kind {
      case .file:
        listing.files.insert(name)
      // Other links to folders only repeat a framework's contents, or lead out of the app.
      case .folder where !isLink || BundleFolder(name) != nil:
        if seenFolders.insert(target.identity).inserted { listing.folders.insert(name) }
      case .folder, .link, .special:
        continue
      }
    }
    listings[folder] = listing
    return listing
  }

  func bytes(of file: TreePath) throws(InputError) -> [UInt8] {
    let path = location(of: file).file
    let bytes = try text(ofFile: path, kind: "a property list", limit: DocumentLimit.size)
    try tally.count(bytes: bytes.count)
    return bytes
  }

  func location(of path: TreePath) -> (file: String, pathInArchive: String?) {
    (root + path.joined(separator: "/"), nil)
  }

  private func names(in folder: TreePath) throws(InputError) -> [String] {
    let prefixLength = folder.reduce(0) { $0 + $1.utf8.count + 1 }
    var names: [String] = []
    try forEachName(inFolder: location(of: folder).file) { (name) throws(InputError) in
      try tally.countEntry(pathLength: prefixLength + name.utf8.count, depth: folder.count + 1)
      names.append(name)
    }
    return names
  }
}
