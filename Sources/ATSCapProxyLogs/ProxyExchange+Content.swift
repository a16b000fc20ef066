import ATSCapFacts
import ATSCapWire

#if canImport(FoundationEssentials)
  import FoundationEssentials
#else
  import Foundation
#endif

extension ProxyExchange.Content {
  /// For a log that may have decompressed the body. `size` is what it says of the body's length.
  init(fields: [ProxyExchange.Field], stored body: ProxyExchange.Body, size: Int? = nil) {
    self.init(fields: fields, body: body)
    let length = fields["content-length"].flatMap { Int($0) }
    let coding = fields["content-encoding"]?.asciiLowercased
    if body.bytes.isEmpty {
      let isChunked = fields["transfer-encoding"] != nil && size != 0
      if length ?? 0 > 0 || size ?? 0 > 0 || isChunked { self.body.isWhole = false }
    } else if coding == nil, body.bytes.count < length ?? 0 {
      self.body.isWhole = false
    }
    // These show by their first bytes whether they still apply. Others can only be tried.
    if coding == "gzip" || coding == "x-gzip" || coding == "zstd" {
      self.fields.removeAll { $0.isNamed("content-encoding") }
    }
  }
}

extension ProxyExchange.Body {
  /// One that the log says there was, and does not hold.
  static var lost: Self { Self(isWhole: false) }

  init(raw value: LogValue) {
    self.init(bytes: value.bytes ?? [])
    isWhole = value.isAbsent || value.bytes?.count ?? .max < EntryBudget.textLimit
  }

  init(base64 value: LogValue) {
    self.init(raw: value)
    var digits = bytes.filter { !$0.isASCIISpace && $0 != UInt8(ascii: "=") }
    if !isWhole { digits.removeLast(digits.count & 3) }
    digits += repeatElement(UInt8(ascii: "="), count: -digits.count & 3)
    // Exporters also mark plain text, or a note of their own, as Base64. That is searched as it is.
    guard let decoded = Data(base64Encoded: Data(digits)) else {
      isWhole = false
      return
    }
    bytes = Array(decoded)
  }

  /// A body that the log wrote as text, whether or not it was text.
  init(text value: LogValue) {
    self.init(raw: value)
    guard bytes.contains(where: { $0 >= 0x80 }) else { return }
    // The replacement character stands where a byte was thrown away.
    if Reader(bytes).firstIndex(of: Reader(literal: "\u{FFFD}")) != nil { isWhole = false }
    // mitmproxy reads a body of unknown charset as Latin-1, which makes a character of each byte.
    // True Latin-1 text has no control characters, and is hardly ever valid as UTF-8.
    guard let text = String(validating: bytes, as: UTF8.self) else { return }
    guard text.unicodeScalars.allSatisfy({ $0.value <= 0xFF }) else {
      // No text has C1 controls or gzip's first byte, so this is binary data in another charset.
      let isBinary = text.unicodeScalars.contains { (0x80...0x9F).contains($0.value) }
      if isBinary || bytes.first == 0x1F { isWhole = false }
      return
    }
    let original = text.unicodeScalars.map { UInt8(truncatingIfNeeded: $0.value) }
    let isBinary = original.contains { $0 & 0x7F < 0x20 && !$0.isASCIISpace }
    if isBinary || String(validating: original, as: UTF8.self) != nil { bytes = original }
  }
}

extension ProxyExchange.Field {
  init(_ name: String, _ value: [UInt8]) {
    self.init(name: Array(name.utf8), value: value)
  }

  init?(name: LogValue, value: LogValue) {
    guard let name = name.bytes, let value = value.bytes else { return nil }
    self.init(name: name, value: value)
  }

  /// From an object with a `name` and a `value`.
  init?(pair: LogValue) {
    self.init(name: pair["name"], value: pair["value"])
  }

  fileprivate func isNamed(_ lowercase: StaticString) -> Bool {
    let name = name
    return Reader(name).trimmed().matches(lowercase)
  }
}

extension [ProxyExchange.Field] {
  /// The value of the first field of this name.
  subscript(lowercase: StaticString) -> String? {
    guard let value = first(where: { $0.isNamed(lowercase) })?.value else { return nil }
    return Reader(value).trimmed().text
  }
}
