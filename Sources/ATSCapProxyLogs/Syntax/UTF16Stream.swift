import ATSCapWire

/// UTF-16 text as UTF-8, a piece at a time, which Foundation does only for a whole file.
final class UTF16Stream: ByteStream {
  private var input: ByteWindow
  private let order: ByteOrder

  /// Nil unless `input` begins with a byte order mark, or with an ASCII character in two bytes.
  init?(_ input: inout ByteWindow) {
    switch (input.peek(), input.peek(1)) {
    case (0xFF, 0xFE), (_, 0): order = .little
    case (0xFE, 0xFF), (0, _): order = .big
    default: return nil
    }
    self.input = input
  }

  var failure: String? { input.stream.failure }

  func read(into buffer: UnsafeMutableRawBufferPointer) -> Int {
    // A unit becomes at most three bytes, and one more unit is taken to complete a pair.
    var units = take(units: buffer.count / 3 - 1)
    if units.last.map(UTF16.isLeadSurrogate) == true { units += take(units: 1) }
    let text = String(decoding: units, as: UTF16.self).utf8
    buffer.copyBytes(from: text)
    return text.count
  }

  private func take(units count: Int) -> [UInt16] {
    let bytes = input.take(2 * count)
    var rest = Reader(bytes)
    var units: [UInt16] = []
    while let unit = try? rest.u16(order) { units.append(unit) }
    return units
  }
}
