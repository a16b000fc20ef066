#if canImport(Glibc)
  import Glibc
#else
  import Darwin
#endif

/// What is at a path.
package struct FileStatus: Sendable {
  package enum Kind: Sendable {
    case file, folder, link
    /// A pipe, a device or a socket.
    case special
  }

  /// The same under whatever names and links.
  package struct Identity: Hashable, Sendable {
    fileprivate let device: UInt64
    fileprivate let inode: UInt64
  }

  package let kind: Kind
  package let size: Int
  package let permissions: UInt16
  package let identity: Identity

  /// Nil if nothing is there, or it cannot be reached; `errno` then says which.
  package init?(_ path: String, followingLinks: Bool = true) {
    var status = stat()
    let name = path.systemPath
    guard followingLinks ? stat(name, &status) == 0 : lstat(name, &status) == 0 else { return nil }
    switch status.st_mode & S_IFMT {
    case S_IFREG: kind = .file
    case S_IFDIR: kind = .folder
    case S_IFLNK: kind = .link
    default: kind = .special
    }
    size = Int(status.st_size)
    permissions = UInt16(status.st_mode & 0o777)
    identity = Identity(
      device: UInt64(truncatingIfNeeded: status.st_dev), inode: UInt64(status.st_ino))
  }
}

/// Whether something stands at `path` whose content cannot be had. A loop of links has none to lose.
package func isOutOfReach(_ path: String) -> Bool {
  access(path.systemPath, R_OK) != 0 && errno != ELOOP
}
