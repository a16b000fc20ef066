package import ATSCapFacts

#if canImport(Glibc)
  import Glibc
#else
  import Darwin
#endif

extension InputError {
  /// A failed system call on the file at `path`.
  package init(_ path: String, errno code: Int32) {
    switch code {
    case ENOENT: self.init(path, "no such file or folder", advice: "check the path")
    case EACCES: self.init(path, "permission denied", advice: "check its owner and mode")
    case EISDIR: self.init(path, "is a folder", advice: "name a file")
    default: self.init(path, String(cString: strerror(code)).asciiLowercased)
    }
  }
}
