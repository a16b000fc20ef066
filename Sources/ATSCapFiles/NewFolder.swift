package import ATSCapFacts

#if canImport(Glibc)
  import Glibc
#else
  import Darwin
#endif

/// A folder that holds only what is written here, and that only its owner can read.
package final class NewFolder {
  package let path: String
  private let wasMade: Bool
  private var descriptors: [String: Int32] = [:]

  /// An empty folder will do too.
  package init(_ path: String) throws(InputError) {
    self.path = path
    wasMade = mkdir(path.systemPath, 0o700) == 0
    guard !wasMade else { return }
    guard errno == EEXIST else { throw Self.failure(path, errno) }
    let inUse = InputError(path, "is not an empty folder", advice: "name a new one")
    guard FileStatus(path)?.kind == .folder else { throw inUse }
    try forEachName(inFolder: path) { (name) throws(InputError) in
      // The Finder leaves this in any folder that it shows.
      if name != ".DS_Store" { throw inUse }
    }
  }

  deinit {
    for descriptor in descriptors.values { close(descriptor) }
  }

  package func path(of name: String) -> String { path + (path.hasSuffix("/") ? "" : "/") + name }

  /// Makes the file at its first bytes.
  package func append(_ bytes: [UInt8], to name: String) throws(InputError) {
    let file = path(of: name)
    let descriptor = descriptors[name] ?? open(file.systemPath, O_WRONLY | O_CREAT | O_EXCL, 0o600)
    guard descriptor >= 0 else { throw Self.failure(file, errno) }
    descriptors[name] = descriptor
    var rest = bytes[...]
    while !rest.isEmpty {
      let count = rest.withUnsafeBytes { write(descriptor, $0.baseAddress, $0.count) }
      guard count >= 0 || errno == EINTR else { throw Self.failure(file, errno) }
      rest = rest.dropFirst(max(count, 0))
    }
  }

  /// Leaves things as they were before.
  package func discard() {
    for name in descriptors.keys { unlink(path(of: name).systemPath) }
    if wasMade { rmdir(path.systemPath) }
  }

  private static func failure(_ path: String, _ code: Int32) -> InputError {
    let cause =
      code == ENOENT ? "the folder above it does not exist" : InputError(path, errno: code).cause
    return InputError(
      path, "cannot be written: \(cause)", advice: "choose another place for the output")
  }
}
