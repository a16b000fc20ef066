package import ATSCapWire

/// UTF-16 text as UTF-8, a piece at a time, which Foundation does only for a whole file.
final class UTF16Stream: ByteStream {
  private var input: ByteWindow
  private let order: ByteOrder

  /// Nil unless `input` is UTF-16.
  init?(_ input: inout ByteWindow) {
    guard let order = ByteOrder(ofUTF16: input.peek(), input.peek(1)) else { return nil }
    self.order = order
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

/// The text of `stream` in UTF-8, whether it was saved in that or in UTF-16. `start` is the first two
/// bytes that it will give.
package func utf8Stream(of stream: any ByteStream, startingWith start: [UInt8]) -> any ByteStream {
  guard ByteOrder(ofUTF16: start.first, start.dropFirst().first) != nil else { return stream }
  var input = ByteWindow(stream)
  return UTF16Stream(&input) ?? stream
}

extension ByteOrder {
  /// Nil unless text begins with a byte order mark, or with an ASCII character in two bytes.
  fileprivate init?(ofUTF16 first: UInt8?, _ second: UInt8?) {
    switch (first, second) {
    case (0xFF, 0xFE), (_, 0): self = .little
    case (0xFE, 0xFF), (0, _): self = .big
    default: return nil
    }
  }
}
