import ATSCapWire

/// The meanings of some short JSON keys, since the objects of an array repeat theirs.
struct RecentKeys {
  /// A slot has the bytes of a key, and its meaning in the top byte.
  private static var keyBits: UInt64 { 56 }

  private var slots = SIMD8<UInt64>()

  /// Of the key that `text` begins with, if it is remembered and a quote and a colon follow it.
  @inline(always)
  mutating func meaning(ofKeyStarting text: Reader) -> Meaning? {
    entry(starting: text).flatMap { Meaning(rawValue: $0.meaning) }
  }

  /// The same key's length, if it says nothing of its value or its neighbours. An `id` does only
  /// in the record of a user or a device.
  @inline(always)
  mutating func lengthOfDullKey(starting text: Reader) -> Int? {
    guard let (length, meaning) = entry(starting: text) else { return nil }
    return meaning == Meaning.none.rawValue || meaning == Meaning.fieldID.rawValue ? length : nil
  }

  /// `text` is the key and what follows it, which lets one load take the whole key.
  @inline(always)
  mutating func remember(_ meaning: Meaning, of key: Run, starting text: Reader) {
    guard key.bytes.count < 8, !key.classes.containsAny(of: .marks + .backslash),
      let word = try? text.load(UInt64.self)
    else { return }
    let (bytes, index) = Self.place(of: word, length: key.bytes.count)
    slots[index] = bytes | UInt64(meaning.rawValue) << Self.keyBits
  }

  @inline(always)
  private mutating func entry(starting text: Reader) -> (length: Int, meaning: UInt8)? {
    guard let word = try? text.load(UInt64.self), let length = Self.indexOfQuote(in: word),
      text[length &+ 1] == UInt8(ascii: ":")
    else { return nil }
    let (bytes, index) = Self.place(of: word, length: length)
    // The vector's own subscript copies all of it to the stack.
    let slot = withUnsafeBytes(of: &slots) {
      (try? Reader(lent: $0).load(UInt64.self, at: 8 &* index)) ?? 0
    }
    guard slot & (1 << Self.keyBits - 1) == bytes else { return nil }
    return (length, UInt8(truncatingIfNeeded: slot >> Self.keyBits))
  }

  /// Only a zero byte borrows when one is taken from each, so the lowest mark is exact.
  @inline(always)
  private static func indexOfQuote(in word: UInt64) -> Int? {
    let differences = word.littleEndian ^ 0x2222_2222_2222_2222
    let marks = (differences &- 0x0101_0101_0101_0101) & ~differences & 0x8080_8080_8080_8080
    return marks == 0 ? nil : marks.trailingZeroBitCount >> 3
  }

  @inline(always)
  private static func place(of word: UInt64, length: Int) -> (bytes: UInt64, index: Int) {
    let bytes = word.littleEndian & (1 &<< UInt64(truncatingIfNeeded: 8 &* length) &- 1)
    return (bytes, Int(truncatingIfNeeded: (bytes &* 0x9E37_79B9_7F4A_7C15) >> 61))
  }
}
