import ATSCapWire

/// Text as UTF-8 without a byte order mark, whether it was saved as UTF-8 or as UTF-16.
package func utf8Text(_ bytes: [UInt8]) -> [UInt8] {
  let mark: [UInt8] = [0xEF, 0xBB, 0xBF]
  let text = utf16Order(of: Reader(bytes)).map { utf8(fromUTF16: Reader(bytes), $0) } ?? bytes
  return text.starts(with: mark) ? Array(text.dropFirst(mark.count)) : text
}

/// Without a mark, UTF-16 shows by its zero bytes, since every format read here starts in ASCII.
private func utf16Order(of bytes: Reader) -> ByteOrder? {
  switch (bytes[0], bytes[1], bytes[2], bytes[3]) {
  case (0xFF, 0xFE, _, _), ((1...)?, 0, (1...)?, 0): .little
  case (0xFE, 0xFF, _, _), (0, (1...)?, 0, (1...)?): .big
  default: nil
  }
}

func utf8(fromUTF16 bytes: Reader, _ order: ByteOrder) -> [UInt8] {
  var rest = bytes
  var units: [UInt16] = []
  units.reserveCapacity(bytes.count / 2)
  while let unit = try? rest.u16(order) { units.append(unit) }
  return Array(String(decoding: units, as: UTF16.self).utf8)
}

/// Nil unless an XML declaration names ISO-8859-1, whose bytes are the first 256 code points.
func utf8(fromLatin1XML bytes: [UInt8]) -> [UInt8]? {
  var rest = Reader(bytes)
  guard rest.hasPrefix("<?xml") else { return nil }
  let declaration = rest.take(until: UInt8(ascii: ">"))
  let names: [StaticString] = ["iso-8859-1\"", "iso-8859-1'", "latin1"]
  guard names.contains(where: { declaration.containsMatch($0) }) else { return nil }
  return Array(String(decoding: bytes.map(UInt16.init), as: UTF16.self).utf8)
}
