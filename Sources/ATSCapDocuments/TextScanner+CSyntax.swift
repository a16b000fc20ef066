import ATSCapWire

/// The comments, lists and escapes that JSON and OpenStep both take from C.
extension TextScanner {
  mutating func skipSpaceAndComments() throws(DocumentError) {
    skipSpace()
    while next == "/" {
      if accept("/*") {
        try text(through: "*/")
      } else if accept("//") {
        _ = text { $0 != 0x0A && $0 != 0x0D }
      } else {
        return
      }
      skipSpace()
    }
  }

  mutating func hasMore(before bracket: Unicode.Scalar) throws(DocumentError) -> Bool {
    try skipSpaceAndComments()
    return !isAtEnd && next != bracket
  }

  mutating func acceptComma() throws(DocumentError) -> Bool {
    try skipSpaceAndComments()
    return accept(",")
  }

  /// A run of `\uXXXX`, from its first `u`. It is decoded as one, since a character may take two.
  mutating func utf16Escapes() throws(DocumentError) -> String {
    var units: [UInt16] = []
    repeat {
      advance()
      guard rest.count >= 4, let unit = rest.prefix(4).number(radix: 16) else {
        throw unexpected(wanted: "four hexadecimal digits")
      }
      units.append(UInt16(truncatingIfNeeded: unit))
      advance(4)
    } while rest.startsMatching("\\u") && accept("\\")
    return String(decoding: units, as: UTF16.self)
  }
}

extension Unicode.Scalar {
  /// The control character that this letter stands for after a backslash.
  var control: Unicode.Scalar? {
    switch self {
    case "b": "\u{8}"
    case "f": "\u{C}"
    case "n": "\n"
    case "r": "\r"
    case "t": "\t"
    default: nil
    }
  }
}
