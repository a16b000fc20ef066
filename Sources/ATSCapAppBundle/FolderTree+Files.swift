import ATSCapAppBinary
import ATSCapFacts
import ATSCapFiles

#if canImport(Glibc)
  import Glibc
#else
  import Darwin
#endif

extension FolderTree {
  func forEachFile(
    under app: TreePath, where isWanted: (TreePath) -> Bool, visit: (TreePath, OpenFile) -> Void
  ) {
    let paths = files(under: app).filter(isWanted).map { ($0, location(of: app + $0).file) }
    // A macOS framework links to its own binary, which is then read under its real name only.
    let links = Set(paths.filter { FileStatus($1, followingLinks: false)?.kind == .link }.map(\.0))
    var seen = Set(paths.filter { !links.contains($0.0) }.compactMap { FileStatus($1)?.identity })
    for (path, name) in paths {
      let status = FileStatus(name)
      if links.contains(path), let status, !seen.insert(status.identity).inserted { continue }
      let descriptor = open(name.systemPath, O_RDONLY)
      defer { if descriptor >= 0 { close(descriptor) } }
      let fill = { (buffer: UnsafeMutableRawBufferPointer) in
        read(descriptor, buffer.baseAddress, buffer.count)
      }
      visit(path, OpenFile(size: status?.size ?? 0, fill: fill, failure: .unreadable))
    }
  }

  /// A folder that cannot be listed has had its warning.
  private func files(under app: TreePath) -> [TreePath] {
    var found: [TreePath] = []
    var pending: [TreePath] = [[]]
    while let folder = pending.popLast() {
      guard let listing = try? listing(of: app + folder) else { continue }
      found += listing.files.sorted().map { folder + [$0] }
      pending += listing.folders.sorted(by: >).map { folder + [$0] }
    }
    return found
  }
}
