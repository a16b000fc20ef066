import ATSCapWire

/// XML property lists (Apple's PropertyList-1.0.dtd), and pieces of them.
extension TextScanner {
  private struct Tag {
    var name: String
    var isEmpty: Bool
    var line: Int
  }

  private static let namedEntities: [String: Unicode.Scalar] = [
    "amp": "&", "lt": "<", "gt": ">", "quot": "\"", "apos": "'",
  ]

  mutating func xmlDocument() throws(DocumentError) -> Node {
    try skipMarkup()
    let isWrapped = rest.hasPrefix("<plist")
    if isWrapped { _ = try openingTag() }
    try skipMarkup()
    let isFragment = !isWrapped && rest.hasPrefix("<key")
    guard isWrapped || isFragment || rest.hasPrefix("<dict") || rest.hasPrefix("<array") else {
      throw error("this XML is not a property list", advice: "check that it is the right file")
    }
    let root = isFragment ? try xmlFragment() : try xmlValue(depth: 1)
    try skipMarkup()
    if isWrapped || rest.hasPrefix("</plist") { try closingTag("plist") }
    try skipMarkup()
    try expectEnd()
    return root
  }

  /// Keys and values with nothing around them, or with the end of the file they were cut from.
  private mutating func xmlFragment() throws(DocumentError) -> Node {
    let entries = try xmlEntries(depth: 1)
    if rest.hasPrefix("</dict") { try closingTag("dict") }
    return .dictionary(entries)
  }

  private mutating func xmlValue(depth: Int) throws(DocumentError) -> Node {
    try budget.spendValue(atDepth: depth)
    let tag = try openingTag()
    switch tag.name {
    case "dict", "array":
      let isDictionary = tag.name == "dict"
      guard !tag.isEmpty else { return isDictionary ? .dictionary([]) : .array([]) }
      let node: Node =
        isDictionary
        ? .dictionary(try xmlEntries(depth: depth)) : .array(try xmlItems(depth: depth))
      try closingTag(tag.name)
      return node
    case "string": return .string(try content(of: tag))
    case "true", "false":
      if !tag.isEmpty {
        try skipMarkup()
        try closingTag(tag.name)
      }
      return .boolean(tag.name == "true")
    case "integer", "real":
      let text = try content(of: tag)
      let digits = text.split(whereSeparator: \.isWhitespace).joined(separator: " ")
      if tag.name == "integer", let value = Int(digits) { return .integer(value) }
      guard let value = Double(digits) else { throw error("\(text.excerpt) is not a number") }
      return tag.name == "integer"
        ? Int(exactly: value).map(Node.integer) ?? .real(value) : .real(value)
    case "data", "date":
      _ = try content(of: tag)
      return .other(tag.name)
    default:
      throw error("expected a value such as <string> or <true/>, found the tag \(tag.name.excerpt)")
    }
  }

  private mutating func xmlEntries(depth: Int) throws(DocumentError) -> [Node.Entry] {
    var entries: [Node.Entry] = []
    while try hasMoreChildren() {
      guard rest.hasPrefix("<key>") || rest.hasPrefix("<key ") || rest.hasPrefix("<key/") else {
        throw unexpected(wanted: "<key> or </dict>")
      }
      let tag = try openingTag()
      let key = try content(of: tag)
      guard try hasMoreChildren(), !rest.hasPrefix("<key>") else {
        throw DocumentError(
          cause: "the key \(key.excerpt) has no value", line: tag.line,
          advice: "add one, or remove the key")
      }
      entries.append(Node.Entry(key: key, value: try xmlValue(depth: depth + 1), line: tag.line))
    }
    return entries
  }

  private mutating func xmlItems(depth: Int) throws(DocumentError) -> [Node] {
    var items: [Node] = []
    while try hasMoreChildren() { items.append(try xmlValue(depth: depth + 1)) }
    return items
  }

  private mutating func hasMoreChildren() throws(DocumentError) -> Bool {
    try skipMarkup()
    return !isAtEnd && !rest.hasPrefix("</")
  }

  // MARK: Markup

  /// Skips all that holds no value. Entities that a DOCTYPE declares are never expanded.
  private mutating func skipMarkup() throws(DocumentError) {
    while true {
      skipSpace()
      if accept("<!--") {
        try text(through: "-->")
      } else if accept("<?") {
        try text(through: "?>")
      } else if accept("<!DOCTYPE") {
        _ = text { $0 != UInt8(ascii: "[") && $0 != UInt8(ascii: ">") }
        if accept("[") { try text(through: "]") }
        try text(through: ">")
      } else if rest.hasPrefix("#if") {
        throw error("the file has yet to be preprocessed", advice: "give the built app instead")
      } else {
        return
      }
    }
  }

  private mutating func openingTag() throws(DocumentError) -> Tag {
    guard !rest.hasPrefix("</"), accept("<") else { throw unexpected(wanted: "a value") }
    let start = line
    let name = text { !$0.isASCIISpace && !"/<>".utf8.contains($0) }
    let attributes = text { $0 != UInt8(ascii: "<") && $0 != UInt8(ascii: ">") }
    try expect(">")
    return Tag(name: name, isEmpty: attributes.utf8.last == UInt8(ascii: "/"), line: start)
  }

  private mutating func closingTag(_ name: String) throws(DocumentError) {
    var ahead = self
    let isNamed = ahead.accept("</") && ahead.text(while: \.isASCIILetter) == name
    ahead.skipSpace()
    guard isNamed, ahead.accept(">") else { throw unexpected(wanted: "</\(name)>") }
    advance(rest.count - ahead.rest.count)
  }

  private mutating func content(of tag: Tag) throws(DocumentError) -> String {
    guard !tag.isEmpty else { return "" }
    var content = ""
    while true {
      content += text { $0 != UInt8(ascii: "<") && $0 != UInt8(ascii: "&") }
      if accept("&") {
        content.unicodeScalars.append(try entity())
      } else if accept("<![CDATA[") {
        content += try text(through: "]]>")
      } else if accept("<!--") {
        try text(through: "-->")
      } else {
        try closingTag(tag.name)
        return content
      }
    }
  }

  /// XML 1.0, sections 4.1 and 4.6.
  private mutating func entity() throws(DocumentError) -> Unicode.Scalar {
    let radix = accept("#x") ? 16 : accept("#") ? 10 : nil
    let name = text { $0.isASCIILetter || $0.isASCIIDigit }
    let scalar: Unicode.Scalar? =
      if let radix {
        UInt32(name, radix: radix).flatMap(Unicode.Scalar.init)
      } else {
        Self.namedEntities[name]
      }
    guard let scalar, accept(";") else {
      throw error("an '&' starts no known entity", advice: "write '&amp;' for the sign itself")
    }
    return scalar
  }
}
