/// Small pieces of text that every layer needs.
extension String {
  /// A number padded with leading zeros.
  package init(_ value: some BinaryInteger, radix: Int = 10, width: Int) {
    let digits = String(value, radix: radix)
    let padding = width - digits.utf8.count
    self = padding > 0 ? String(repeating: "0", count: padding) + digits : digits
  }

  /// `1 flow`, `2 flows`.
  package init(count: Int, _ noun: String, plural: String? = nil) {
    self = "\(count) " + (count == 1 ? noun : plural ?? noun + "s")
  }

  /// Host names and header values fold ASCII case only.
  package var asciiLowercased: String {
    var text = self
    guard text.withUTF8({ $0.contains { $0 &- 0x41 < 26 } }) else { return self }
    return String(decoding: utf8.map { $0 &- 0x41 < 26 ? $0 | 0x20 : $0 }, as: UTF8.self)
  }

}

extension Sequence<UInt8> {
  package var hex: String {
    func digit(_ nibble: UInt8) -> UInt8 { nibble + (nibble < 10 ? 0x30 : 0x57) }
    let bytes = Array(self)
    return String(unsafeUninitializedCapacity: 2 * bytes.count) { text in
      for (index, byte) in bytes.enumerated() {
        (text[2 * index], text[2 * index + 1]) = (digit(byte >> 4), digit(byte & 0x0F))
      }
      return 2 * bytes.count
    }
  }
}

extension Collection<String> {
  /// `a`, `a and b`, `a, b and c`; beyond `limit`, `a, b and 3 more`.
  package func listed(limit: Int = .max, conjunction: String = "and") -> String {
    let items = count > limit ? prefix(limit) + ["\(count - limit) more"] : Array(self)
    guard let last = items.last, items.count > 1 else { return items.first ?? "" }
    return items.dropLast().joined(separator: ", ") + " \(conjunction) " + last
  }
}
