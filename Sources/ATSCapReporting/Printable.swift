extension String {
  /// With each character that could steer a terminal, or hide or reorder text, spelt out as
  /// `\u{1b}`. Every format passes text from a capture or plist through this before its own escaping.
  package var printable: String {
    guard unicodeScalars.contains(where: \.isUnprintable) else { return self }
    return unicodeScalars.map {
      $0.isUnprintable ? "\\u{\(String($0.value, radix: 16))}" : String($0)
    }.joined()
  }
}

extension Unicode.Scalar {
  /// Controls, zero-width and direction marks, line separators, and what XML forbids.
  var isUnprintable: Bool {
    switch value {
    case 0x20..<0x7F: false
    case ..<0xA0, 0x061C, 0x200B...0x200F, 0x2028...0x202E, 0x2060...0x2069, 0xFEFF, 0xFFFE, 0xFFFF:
      true
    default: false
    }
  }
}
