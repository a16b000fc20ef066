import ATSCapFacts
import ATSCapFiles
import ATSCapReporting

#if canImport(Glibc)
  import Glibc
#else
  import Darwin
#endif

/// A file that appears whole or not at all.
struct OutputFile {
  private let path: String

  /// Checks all that can go wrong before the analysis, so that no long run ends in vain.
  init(_ path: String, sparing inputs: [String]) throws(InputError) {
    self.path = path
    if let existing = FileStatus(path) {
      if let input = inputs.first(where: {
        FileStatus($0)?.identity == existing.identity || Self.lies(path, in: $0)
      }) {
        throw InputError(
          path, "would overwrite the input \(input)", advice: "choose another name for the output")
      }
      guard existing.kind == .file else {
        throw InputError(path, "is not a plain file", advice: "name a file to write")
      }
    }
    try withTemporaryFile { _, _ in nil }
  }

  func write(_ content: some Sequence<UInt8>) throws(InputError) {
    try fill { writeAll(content, to: $0) }
  }

  /// `produce` hands each piece to the function that it is given.
  func write(pieces produce: (@escaping (String) -> Void) -> Void) throws(InputError) {
    try fill { descriptor in
      var failure: Int32?
      produce { failure = failure ?? writeAll($0.utf8, to: descriptor) }
      return failure
    }
  }

  private func fill(_ write: (_ descriptor: Int32) -> Int32?) throws(InputError) {
    try withTemporaryFile { descriptor, temporary in
      // A report may hold secrets, so the one that replaces it is no more readable than it was.
      // This fails only on a file system that has no modes.
      if let mode = FileStatus(path)?.permissions { fchmod(descriptor, mode_t(mode)) }
      return write(descriptor)
        ?? (rename(temporary, destination) == 0 ? nil : errno)
    }
  }

  /// Renaming onto a link would replace the link, not the file behind it.
  private var destination: String { Self.resolved(path) ?? path }

  /// Signals wait until the temporary file is gone. `body` returns an error number if it fails.
  private func withTemporaryFile(_ body: (Int32, String) -> Int32?) throws(InputError) {
    var (blocked, previous) = (sigset_t(), sigset_t())
    sigemptyset(&blocked)
    for signal in [SIGINT, SIGTERM, SIGHUP, SIGQUIT] { sigaddset(&blocked, signal) }
    pthread_sigmask(SIG_BLOCK, &blocked, &previous)
    defer { pthread_sigmask(SIG_SETMASK, &previous, nil) }
    let temporary = "\(destination).\(getpid()).tmp"
    let descriptor = open(
      temporary, O_WRONLY | O_CREAT | O_EXCL, FileStatus(path) == nil ? 0o666 : 0o600)
    guard descriptor >= 0 else { throw failure(errno) }
    defer {
      close(descriptor)
      unlink(temporary)
    }
    if let code = body(descriptor, temporary) { throw failure(code) }
  }

  private func failure(_ code: Int32) -> InputError {
    let cause =
      code == ENOENT
      ? "its folder does not exist, or takes no files" : InputError(path, errno: code).cause
    return InputError(
      path, "cannot be written: \(cause)", advice: "choose another place for the output")
  }

  /// The files of an app bundle are inputs too.
  private static func lies(_ path: String, in folder: String) -> Bool {
    resolved(folder).map { resolved(path)?.hasPrefix($0 + "/") == true } ?? false
  }

  private static func resolved(_ path: String) -> String? {
    guard let text = realpath(path, nil) else { return nil }
    defer { free(text) }
    return String(cString: text)
  }
}

extension ReportFormat {
  /// Goes by the extension. `others` are those of files that the command writes besides reports.
  init(ofFile path: String, or others: [String] = []) throws(InputError) {
    guard let match = Self.endings.first(where: { path.asciiLowercased.hasSuffix($0.ending) })
    else {
      let endings = (others + Self.endings.map(\.ending)).listed(conjunction: "or")
      throw InputError(path, "its extension names no format", advice: "end it in \(endings)")
    }
    self = match.format
  }
}
