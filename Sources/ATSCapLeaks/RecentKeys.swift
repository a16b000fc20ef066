import ATSCapWire

/// The meanings of some short keys, since the objects of an array repeat theirs.
struct RecentKeys {
  /// A slot has the bytes of a key, and its meaning in the top byte.
  private static var keyBits: UInt64 { 56 }

  private var slots = SIMD8<UInt64>()

  /// `text` is the key and what follows it, which lets one load take the whole key.
  @inline(always)
  mutating func meaning(of key: Reader, starting text: Reader) -> Meaning {
    guard key.count < 8, let word = try? text.load(UInt64.self) else { return Meaning(of: key) }
    let bytes = word.littleEndian & (1 &<< UInt64(truncatingIfNeeded: 8 &* key.count) &- 1)
    let index = Int(truncatingIfNeeded: (bytes &* 0x9E37_79B9_7F4A_7C15) >> 61)
    let slot = slots[index]
    if slot & (1 << Self.keyBits - 1) == bytes,
      let meaning = Meaning(rawValue: UInt8(truncatingIfNeeded: slot >> Self.keyBits))
    {
      return meaning
    }
    let meaning = Meaning(of: key)
    slots[index] = bytes | UInt64(meaning.rawValue) << Self.keyBits
    return meaning
  }
}
