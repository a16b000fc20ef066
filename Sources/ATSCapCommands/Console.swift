import ATSCapFacts
import ATSCapFiles

#if canImport(Glibc)
  import Glibc
#else
  import Darwin
#endif

/// Standard output and standard error, which tests replace.
package struct Console: Sendable {
  /// Returns the error number if it fails.
  private let writeOutput: @Sendable (String) -> Int32?
  let writeError: @Sendable (String) -> Void
  var usesColor = false
  /// Standard error is a terminal.
  var showsProgress = false

  package init(
    output: @escaping @Sendable (String) -> Int32?, errors: @escaping @Sendable (String) -> Void
  ) {
    writeOutput = output
    writeError = errors
  }

  func write(_ text: String) throws(InputError) {
    if let code = writeOutput(text) { throw InputError("standard output", errno: code) }
  }

  /// `produce` hands each piece to the function that it is given.
  func write(pieces produce: (@escaping (String) -> Void) -> Void) throws(InputError) {
    var failure: Int32?
    produce { failure = failure ?? writeOutput($0) }
    if let failure { throw InputError("standard output", errno: failure) }
  }

  package static var standard: Console {
    var console = Console(
      output: { writeAll($0.utf8, to: STDOUT_FILENO) },
      errors: { _ = writeAll($0.utf8, to: STDERR_FILENO) })
    func variable(_ name: String) -> String { getenv(name).map { String(cString: $0) } ?? "" }
    let isCapable = variable("TERM") != "dumb"
    console.usesColor = isatty(STDOUT_FILENO) == 1 && isCapable && variable("NO_COLOR").isEmpty
    console.showsProgress = isatty(STDERR_FILENO) == 1 && isCapable
    return console
  }
}

/// Returns the error number if it fails.
func writeAll(_ content: some Sequence<UInt8>, to descriptor: Int32) -> Int32? {
  Array(content).withUnsafeBytes { bytes in
    var rest = bytes
    while !rest.isEmpty {
      let count = write(descriptor, rest.baseAddress, rest.count)
      if count < 0, errno != EINTR, errno != EAGAIN { return errno }
      rest = UnsafeRawBufferPointer(rebasing: rest.dropFirst(max(0, count)))
    }
    return nil
  }
}
