import ATSCapWire

/// The old-style property lists of Apple's Property List Programming Guide, appendix A.
extension TextScanner {
  /// The outermost dictionary may lack its braces.
  mutating func openStepDocument() throws(DocumentError) -> Node {
    try skipSpaceAndComments()
    let isEnclosed = next == "{" || next == "("
    let root = isEnclosed ? try openStepValue(depth: 1) : .dictionary(try openStepEntries(depth: 1))
    try skipSpaceAndComments()
    try expectEnd()
    return root
  }

  /// Whether a key and then `=` or `:` come next, as in a dictionary without braces.
  var startsWithAssignment: Bool {
    var ahead = self
    guard (try? ahead.openStepString()) != nil else { return false }
    ahead.skipSpace()
    return ahead.next == "=" || ahead.next == ":"
  }

  private mutating func openStepValue(depth: Int) throws(DocumentError) -> Node {
    try budget.spendValue(atDepth: depth)
    try skipSpaceAndComments()
    if accept("(") { return .array(try openStepItems(depth: depth)) }
    guard accept("{") else { return try openStepScalar() }
    let entries = try openStepEntries(depth: depth)
    try expect("}")
    return .dictionary(entries)
  }

  private mutating func openStepItems(depth: Int) throws(DocumentError) -> [Node] {
    var items: [Node] = []
    while try hasMore(before: ")") {
      items.append(try openStepValue(depth: depth + 1))
      guard try acceptComma() else { break }
    }
    try expect(")", wanted: "',' or ')'")
    return items
  }

  private mutating func openStepScalar() throws(DocumentError) -> Node {
    guard accept("<") else { return .string(try openStepString()) }
    try text(through: ">")
    return .other("data")
  }

  private mutating func openStepEntries(depth: Int) throws(DocumentError) -> [Node.Entry] {
    var entries: [Node.Entry] = []
    while try hasMore(before: "}") {
      let (start, key) = (line, try openStepKey())
      entries.append(Node.Entry(key: key, value: try openStepValue(depth: depth + 1), line: start))
      try skipSpaceAndComments()
      try expect(";")
    }
    return entries
  }

  private mutating func openStepKey() throws(DocumentError) -> String {
    let key = try openStepString()
    try skipSpaceAndComments()
    try expect("=")
    guard next != ">" else {
      throw error(
        "this is what plutil -p prints, which is not a property list",
        advice: "give the file that it was printed from")
    }
    return key
  }

  private mutating func openStepString() throws(DocumentError) -> String {
    guard let quote = rest[0], next == "\"" || next == "'" else {
      let word = text { $0.isASCIILetter || $0.isASCIIDigit || "_$/:.-".utf8.contains($0) }
      guard !word.isEmpty else { throw unexpected(wanted: "a string") }
      return word
    }
    let unclosed = error("a string is not closed", advice: "add its closing quote")
    advance()
    var string = ""
    while true {
      string += text { $0 != quote && $0 != UInt8(ascii: "\\") }
      guard !isAtEnd else { throw unclosed }
      guard accept("\\") else { break }
      string += try openStepEscape()
    }
    advance()
    return string
  }

  private mutating func openStepEscape() throws(DocumentError) -> String {
    if next == "U" || next == "u" { return try utf16Escapes() }
    if let code = rest.prefix(3).number(radix: 8), let scalar = Unicode.Scalar(code) {
      advance(3)
      return String(scalar)
    }
    guard let escaped = next, escaped.isASCII else { return "" }
    advance()
    return String(escaped.control ?? escaped)
  }
}
