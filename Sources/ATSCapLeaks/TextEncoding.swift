import ATSCapWire

/// The ways in which bytes are written as text. What is malformed is kept as it is.
enum TextEncoding {
  /// A plus stays a plus, because clients often leave those of base64 and phone numbers unescaped.
  case percent
  /// Percent-encoding in which a plus is a space.
  case form
  case base64
  case jsonEscapes
  case xmlEntities

  /// Never gives more bytes than it takes.
  func decode(_ text: Reader, into output: inout [UInt8]) {
    output.removeAll(keepingCapacity: true)
    switch self {
    case .percent: Self.unescape(text, marker: "%", into: &output, Self.percentEscape)
    case .form:
      var rest = text
      while !rest.isEmpty {
        if !output.isEmpty { output.append(UInt8(ascii: " ")) }
        let word = rest.take(until: UInt8(ascii: "+"))
        Self.unescape(word, marker: "%", into: &output, Self.percentEscape)
      }
    case .base64: Base64.decode(text) { output.append($0) }
    case .jsonEscapes: Self.unescape(text, marker: "\\", into: &output, Self.jsonEscape)
    case .xmlEntities: Self.unescape(text, marker: "&", into: &output, Self.xmlEntity)
    }
  }

  static func hasPercentEscape(_ text: Reader) -> Bool {
    var rest = text
    while let marker = rest.firstIndex(of: UInt8(ascii: "%")) {
      rest = rest.dropFirst(marker + 1)
      if rest[0]?.hexDigitValue != nil && rest[1]?.hexDigitValue != nil { return true }
    }
    return false
  }

  /// `escape` writes what follows a marker and gives its length, or nil if it is no escape.
  @inline(always)
  private static func unescape(
    _ text: Reader, marker: Unicode.Scalar, into output: inout [UInt8],
    _ escape: (Reader, inout [UInt8]) -> Int?
  ) {
    var rest = text
    while let offset = rest.firstIndex(of: UInt8(ascii: marker)) {
      output.append(rest.prefix(offset))
      rest = rest.dropFirst(offset + 1)
      if let length = escape(rest, &output) {
        rest = rest.dropFirst(length)
      } else {
        output.append(UInt8(ascii: marker))
      }
    }
    output.append(rest)
  }

  private static func percentEscape(_ text: Reader, output: inout [UInt8]) -> Int? {
    guard let high = text[0]?.hexDigitValue, let low = text[1]?.hexDigitValue else { return nil }
    output.append(high << 4 | low)
    return 2
  }

  /// RFC 8259, section 7.
  private static func jsonEscape(_ text: Reader, output: inout [UInt8]) -> Int? {
    guard let letter = text[0] else { return nil }
    guard letter == UInt8(ascii: "u") else {
      let control = Reader(literal: "btnfr").firstIndex(of: letter)
      output.append(control.flatMap { Reader(literal: "\u{8}\t\n\u{C}\r")[$0] } ?? letter)
      return 1
    }
    guard text.count >= 5, let unit = text.dropFirst().prefix(4).number(radix: 16) else {
      return nil
    }
    if 0xD800..<0xDC00 ~= unit, text.dropFirst(5).hasPrefix("\\u"),
      let low = text.dropFirst(7).prefix(4).number(radix: 16), 0xDC00..<0xE000 ~= low
    {
      append(scalar: 0x10000 + (unit - 0xD800) << 10 + (low - 0xDC00), to: &output)
      return 11
    }
    append(scalar: unit, to: &output)
    return 5
  }

  private static func xmlEntity(_ text: Reader, output: inout [UInt8]) -> Int? {
    guard let length = text.prefix(10).firstIndex(of: UInt8(ascii: ";")) else { return nil }
    var name = text.prefix(length)
    if name.consume("#") {
      let radix = name.consume("x") ? 16 : 10
      guard let scalar = name.number(radix: radix) else { return nil }
      append(scalar: scalar, to: &output)
    } else {
      guard let entity = entities.first(where: { name.matches($0.name) }) else { return nil }
      output.append(UInt8(ascii: entity.character))
    }
    return length + 1
  }

  private static let entities: [(name: StaticString, character: Unicode.Scalar)] = [
    ("amp", "&"), ("lt", "<"), ("gt", ">"), ("quot", "\""), ("apos", "'"),
  ]

  private static func append(scalar value: Int, to output: inout [UInt8]) {
    let scalar = UInt32(exactly: value).flatMap { Unicode.Scalar($0) } ?? "\u{FFFD}"
    UTF8.encode(scalar) { output.append($0) }
  }
}
