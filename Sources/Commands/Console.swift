import Facts

#if canImport(Glibc)
  import Glibc
#else
  import Darwin
#endif

/// Standard output and standard error, which tests replace.
package struct Console: Sendable {
  package var write: @Sendable (String) throws(InputError) -> Void
  package var writeError: @Sendable (String) -> Void
  package var usesColor = false
  /// Standard error is a terminal.
  package var showsProgress = false

  package init(
    write: @escaping @Sendable (String) throws(InputError) -> Void,
    writeError: @escaping @Sendable (String) -> Void
  ) {
    self.write = write
    self.writeError = writeError
  }

  package static var standard: Console {
    var console = Console { (text) throws(InputError) in
      if let code = writeAll(text, to: STDOUT_FILENO) {
        throw InputError("standard output", errno: code)
      }
    } writeError: {
      _ = writeAll($0, to: STDERR_FILENO)
    }
    func variable(_ name: String) -> String { getenv(name).map { String(cString: $0) } ?? "" }
    let isCapable = variable("TERM") != "dumb"
    console.usesColor = isatty(STDOUT_FILENO) == 1 && isCapable && variable("NO_COLOR").isEmpty
    console.showsProgress = isatty(STDERR_FILENO) == 1 && isCapable
    return console
  }
}

/// Returns the error number if it fails.
func writeAll(_ text: String, to descriptor: Int32) -> Int32? {
  var text = text
  return text.withUTF8 { bytes in
    var rest = UnsafeRawBufferPointer(bytes)
    while !rest.isEmpty {
      let count = write(descriptor, rest.baseAddress, rest.count)
      if count < 0, errno != EINTR, errno != EAGAIN { return errno }
      rest = UnsafeRawBufferPointer(rebasing: rest.dropFirst(max(0, count)))
    }
    return nil
  }
}
