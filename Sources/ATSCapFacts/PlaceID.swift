/// What tells one place of a leak from another, in every run of the same app.
///
/// It is a digest of the direction, the part of the message and the keys around the value, so it
/// holds no text of the capture. Saved reports keep it: the way that it is made must never change.
package struct PlaceID: Hashable, Comparable, Sendable, CustomStringConvertible {
  private static let responseBit: UInt32 = 1 << 31

  /// 32-bit FNV-1a, starting from its offset basis.
  private var bits: UInt32 = 0x811C_9DC5

  package init() {}

  /// Reads a `description`.
  package init?(_ text: String) {
    guard let bits = UInt32(text, radix: 16) else { return nil }
    self.bits = bits
  }

  package mutating func add(_ byte: UInt8) {
    bits = (bits ^ UInt32(byte)) &* 0x0100_0193
  }

  /// Comes last. It sorts requests first, so that responses never crowd them out.
  package mutating func finish(isInResponse: Bool) {
    bits = isInResponse ? bits | Self.responseBit : bits & ~Self.responseBit
  }

  package var description: String { String(bits, radix: 16, width: 8) }

  package static func < (left: Self, right: Self) -> Bool { left.bits < right.bits }
}
