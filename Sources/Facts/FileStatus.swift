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

  package let kind: Kind
  package let size: Int
  private let identity: [UInt64]

  /// Nil if nothing is there, or it cannot be reached.
  package init?(_ path: String, followingLinks: Bool = true) {
    var status = stat()
    guard followingLinks ? stat(path, &status) == 0 : lstat(path, &status) == 0 else { return nil }
    switch status.st_mode & S_IFMT {
    case S_IFREG: kind = .file
    case S_IFDIR: kind = .folder
    case S_IFLNK: kind = .link
    default: kind = .special
    }
    size = Int(status.st_size)
    identity = [UInt64(truncatingIfNeeded: status.st_dev), UInt64(status.st_ino)]
  }

  /// Under whatever names and links.
  package func isSameFile(as other: FileStatus) -> Bool { identity == other.identity }
}
