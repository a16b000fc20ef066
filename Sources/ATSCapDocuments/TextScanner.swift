import ATSCapWire

/// A cursor over UTF-8 text that knows its line. Each text format extends it with its grammar.
struct TextScanner: ~Escapable {
  private(set) var rest: Reader
  private(set) var line = 1
  var budget = Budget()

  /// The no-break and zero-width spaces that come with text pasted from a web page.
  static var pastedSpaces: String { "\u{A0}\u{200B}\u{FEFF}" }

  @_lifetime(copy text)
  init(_ text: Reader) {
    rest = text
  }

  /// Leaves out the Markdown fence and the ellipses that come with a block copied from a guide.
  mutating func dropGuideMarkup() {
    skipSpace()
    dropFence()
    dropEllipses()
  }

  private mutating func dropFence() {
    guard accept("```") else { return }
    _ = self.text(while: \.isASCIILetter)
    if let end = rest.firstIndex(of: Reader(literal: "\n```")),
      rest.dropFirst(end).trimmed().count == 3
    {
      rest = rest.prefix(end)
    }
  }

  /// A first or last line of `...` or `…`, which stands for the rest of the file.
  private mutating func dropEllipses() {
    skipSpace()
    _ = accept("...") || accept("…")
    var end = rest.count
    while rest[end - 1]?.isASCIISpace == true { end -= 1 }
    // Both spellings take three bytes.
    guard end >= 3 else { return }
    let last = rest.dropFirst(end - 3)
    guard last.hasPrefix("...") || last.hasPrefix("…") else { return }
    end -= 3
    while rest[end - 1] == 0x20 || rest[end - 1] == 0x09 { end -= 1 }
    if rest[end - 1] == 0x0A || rest[end - 1] == 0x0D { rest = rest.prefix(end) }
  }

  /// The next byte, as a scalar so that it compares with a literal.
  var next: Unicode.Scalar? { rest[0].map(Unicode.Scalar.init) }
  var isAtEnd: Bool { rest.isEmpty }

  mutating func advance(_ count: Int = 1) {
    var offset = 0
    while offset < count, let byte = rest[offset] {
      offset += 1
      if byte == 0x0A || (byte == 0x0D && rest[offset] != 0x0A) { line += 1 }
    }
    rest = rest.dropFirst(count)
  }

  /// Moves past `literal` if it comes next.
  mutating func accept(_ literal: StaticString) -> Bool {
    guard rest.hasPrefix(literal) else { return false }
    advance(literal.utf8CodeUnitCount)
    return true
  }

  mutating func expect(_ literal: StaticString, wanted: String? = nil) throws(DocumentError) {
    guard accept(literal) else { throw unexpected(wanted: wanted ?? "'\(literal)'") }
  }

  mutating func text(while isWanted: (UInt8) -> Bool) -> String {
    var length = 0
    while let byte = rest[length], isWanted(byte) { length += 1 }
    defer { advance(length) }
    return rest.prefix(length).text
  }

  /// The text before `terminator`, which is consumed too.
  @discardableResult
  mutating func text(through terminator: StaticString) throws(DocumentError) -> String {
    guard let length = rest.firstIndex(of: Reader(literal: terminator)) else {
      throw error("what starts here is never closed", advice: "add the missing '\(terminator)'")
    }
    defer { advance(length + terminator.utf8CodeUnitCount) }
    return rest.prefix(length).text
  }

  /// Skips the `pastedSpaces` too.
  mutating func skipSpace() {
    while let byte = rest[0] {
      if byte.isASCIISpace {
        advance()
      } else if byte < 0x80 || !(accept("\u{A0}") || accept("\u{200B}") || accept("\u{FEFF}")) {
        return
      }
    }
  }

  mutating func expectEnd() throws(DocumentError) {
    guard isAtEnd else { throw unexpected(wanted: "the end of the file") }
  }

  func error(_ cause: String, advice: String = "correct that line") -> DocumentError {
    DocumentError(cause: cause, line: line, advice: advice)
  }

  func unexpected(wanted: String) -> DocumentError {
    guard !isAtEnd else {
      return error("the file ends where \(wanted) should be", advice: "check that it is complete")
    }
    return error("expected \(wanted), found \(rest.prefix(80).text.excerpt)")
  }
}
