/// A fast hash for tables that compare their keys afterwards.
///
/// The seed is random, so that no capture can be built to collide. Nothing may depend on the order
/// that it gives.
@usableFromInline
package struct FoldHash: Sendable {
  @usableFromInline let seed = UInt64.random(in: .min ... .max)
  @usableFromInline let mask = UInt64.random(in: .min ... .max)

  package init() {}

  @inlinable @inline(always)
  package func mix(_ first: UInt64, _ second: UInt64, into state: UInt64 = 0) -> UInt64 {
    let product = (first ^ seed).multipliedFullWidth(by: second ^ mask ^ state)
    return product.high ^ product.low
  }

  @inlinable package func hash(_ bytes: Reader) -> UInt64 {
    var rest = bytes
    var state = UInt64(bytes.count)
    while rest.count >= 16, let first = try? rest.u64(.little), let second = try? rest.u64(.little)
    {
      state = mix(first, second, into: state)
    }
    var tail = rest.count >= 8 ? ((try? rest.u64(.little)) ?? 0, UInt64(0)) : (0, 0)
    while let byte = try? rest.u8() { tail.1 = tail.1 << 8 | UInt64(byte) }
    return mix(tail.0, tail.1, into: state)
  }
}
