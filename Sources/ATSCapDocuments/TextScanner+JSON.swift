import ATSCapWire

/// JSON (RFC 8259). Comments and trailing commas pass too, since people edit these files.
extension TextScanner {
  mutating func jsonDocument() throws(DocumentError) -> Node {
    let root = try jsonValue(depth: 1)
    try skipSpaceAndComments()
    try expectEnd()
    return root
  }

  /// A document, or the members of an object without its braces.
  mutating func jsonDocumentOrFragment() throws(DocumentError) -> Node {
    try skipSpaceAndComments()
    guard next == "\"" else { return try jsonDocument() }
    let members = try jsonMembers(depth: 1)
    try expectEnd()
    return .dictionary(members)
  }

  mutating func jsonValue(depth: Int) throws(DocumentError) -> Node {
    try budget.spendValue(atDepth: depth)
    try skipSpaceAndComments()
    if accept("[") { return .array(try jsonItems(depth: depth)) }
    guard accept("{") else { return try jsonScalar() }
    let members = try jsonMembers(depth: depth)
    try expect("}", wanted: "',' or '}'")
    return .dictionary(members)
  }

  private mutating func jsonItems(depth: Int) throws(DocumentError) -> [Node] {
    var items: [Node] = []
    while try hasMore(before: "]") {
      items.append(try jsonValue(depth: depth + 1))
      guard try acceptComma() else { break }
    }
    try expect("]", wanted: "',' or ']'")
    return items
  }

  private mutating func jsonScalar() throws(DocumentError) -> Node {
    if next == "\"" { return .string(try jsonString()) }
    if accept("true") { return .boolean(true) }
    if accept("false") { return .boolean(false) }
    if accept("null") { return .other("null") }
    let digits = text { $0.isASCIIDigit || "+-.eE".utf8.contains($0) }
    guard !digits.isEmpty else { throw unexpected(wanted: "a JSON value") }
    guard let number = Int(digits).map(Node.integer) ?? Double(digits).map(Node.real) else {
      throw error("expected a JSON value, found \(digits.excerpt)")
    }
    return number
  }

  private mutating func jsonMembers(depth: Int) throws(DocumentError) -> [Node.Entry] {
    var members: [Node.Entry] = []
    while try hasMore(before: "}") {
      let (start, key) = (line, try jsonKey())
      members.append(Node.Entry(key: key, value: try jsonValue(depth: depth + 1), line: start))
      guard try acceptComma() else { break }
    }
    return members
  }

  private mutating func jsonKey() throws(DocumentError) -> String {
    guard next == "\"" else { throw unexpected(wanted: "a key in double quotes") }
    let key = try jsonString()
    try skipSpaceAndComments()
    try expect(":")
    return key
  }

  private mutating func jsonString() throws(DocumentError) -> String {
    advance()
    var string = ""
    while true {
      string += text { $0 != UInt8(ascii: "\"") && $0 != UInt8(ascii: "\\") && $0 != 0x0A }
      if accept("\"") { return string }
      guard accept("\\") else { throw error("a string is not closed", advice: "add its '\"'") }
      if next == "u" {
        string += try utf16Escapes()
      } else if let escaped = next.flatMap({ "\"\\/".unicodeScalars.contains($0) ? $0 : $0.control }
      ) {
        string.unicodeScalars.append(escaped)
        advance()
      } else {
        throw unexpected(wanted: "an escape such as \\n or \\\\")
      }
    }
  }
}
