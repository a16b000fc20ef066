import ATSCapWire

/// A message that bears on refusals, and where it stands.
struct Message {
  /// An error with a long chain of certificates takes about twenty.
  private static let continuationLimit = 64

  var statement: Statement
  var author: Author
  let line: Int
  /// How many of the braces around an error's details are still open.
  private var depth = 0
  private var continuations = 0

  init?(_ text: Reader, by author: Author, line: Int) {
    guard let statement = Statement(text) else { return nil }
    self.statement = statement
    self.author = author
    self.line = line
    self.continue(with: text)
  }

  /// Whether a line that reads as `other` is only a part of this message's error: the mention of its
  /// task, or its underlying error.
  func isContinued(by other: Message) -> Bool {
    switch other.statement {
    case .progress: depth > 0
    case .failed(let failure): depth > 0 && failure.isUnderlying
    default: false
    }
  }

  /// An error's URL often stands on a later line, behind a list.
  mutating func `continue`(with line: Reader) {
    guard case .failed(var failure) = statement, depth > 0 || continuations == 0,
      continuations < Self.continuationLimit
    else { return }
    failure.readDetails(in: line)
    statement = .failed(failure)
    continuations += 1
    var rest = line
    while let byte = try? rest.u8() {
      depth += byte == UInt8(ascii: "{") ? 1 : byte == UInt8(ascii: "}") ? -1 : 0
    }
  }
}

/// Who wrote a message, as far as the log says.
struct Author: Hashable {
  var process: String?
  var processID: Int?
  var thread: Int?

  /// The process as a whole.
  var anyThread: Author { Author(process: process, processID: processID) }
}
