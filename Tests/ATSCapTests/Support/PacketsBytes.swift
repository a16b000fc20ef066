import ATSCapWire

/// Pieces from which tests spell out wire formats.
extension [UInt8] {
  static func text(_ text: String) -> Self { Array(text.utf8) }

  /// White space between the digits is ignored.
  static func hex(_ digits: String) -> Self {
    let bytes = digits.utf8.filter { !$0.isASCIISpace }
    return Reader(bytes).hexDecoded() ?? []
  }

  static func number(_ value: some BinaryInteger, size: Int, _ order: ByteOrder = .big) -> Self {
    let little = (0..<size).map { UInt8(truncatingIfNeeded: value >> (8 * $0)) }
    return order == .big ? little.reversed() : little
  }

  static func u16(_ value: some BinaryInteger, _ order: ByteOrder = .big) -> Self {
    number(value, size: 2, order)
  }

  static func u32(_ value: some BinaryInteger, _ order: ByteOrder = .big) -> Self {
    number(value, size: 4, order)
  }

  static func filler(_ count: Int, _ byte: UInt8 = 0) -> Self {
    Array(repeating: byte, count: count)
  }

  static func joining(_ parts: Self...) -> Self { parts.flatMap { $0 } }

  /// Behind its own length, which takes `size` bytes.
  func counted(_ size: Int) -> Self { .number(count, size: size) + self }

  func padded(to multiple: Int) -> Self { self + .filler((multiple - count % multiple) % multiple) }

  func pieces(of size: Int) -> [Self] {
    stride(from: 0, to: count, by: size).map { Array(self[$0...].prefix(size)) }
  }
}
