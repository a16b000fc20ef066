import ATSCapWire

/// RFC 4648, with both alphabets at once.
enum Base64 {
  /// Shorter text is too short for anything that is searched for.
  static let minimumLength = 12

  private static let alphabets = ["+/", "-_"].map {
    Array(("ABCDEFGHIJKLMNOPQRSTUVWXYZabcdefghijklmnopqrstuvwxyz0123456789" + $0).utf8)
  }
  private static let values: [UInt8?] = (UInt8.min...UInt8.max).map { byte in
    alphabets.compactMap { $0.firstIndex(of: byte) }.first.map { UInt8($0) }
  }

  /// Passes over padding, line ends and all else that is in neither alphabet.
  @inline(always)
  static func decode(_ text: Reader, emit: (UInt8) -> Void) {
    let values = values
    var bits: UInt32 = 0
    var bitCount: UInt32 = 0
    for offset in 0..<text.count {
      guard let byte = text[offset], let value = values[Int(byte)] else { continue }
      bits = bits << 6 | UInt32(value)
      bitCount &+= 6
      if bitCount >= 8 {
        bitCount &-= 8
        emit(UInt8(truncatingIfNeeded: bits &>> bitCount))
      }
    }
  }

  /// Whether the first bytes decode to ASCII text, which those of few words and ids do.
  static func startsAsText(_ text: Reader) -> Bool {
    var isText = true
    decode(text.prefix(minimumLength)) { isText = isText && ($0 &- 0x20 < 0x5F || $0.isASCIISpace) }
    return isText
  }

  /// Whether the first line is as long as PEM and MIME make it, and not the last.
  static func isWrapped(_ text: Reader) -> Bool {
    var rest = text
    let line = rest.take(before: .lineEnd + .equals).bytes
    return 60...76 ~= line.count && rest[0]?.isASCIISpace == true
  }

  /// The characters that `bytes` alone decide, at each of the three alignments that they can have
  /// in a longer text, in each alphabet.
  static func cores(of bytes: [UInt8]) -> [[UInt8]] {
    let bitCount = bytes.count * 8
    func sixBits(from start: Int) -> Int {
      let pair = bytes[(start / 8)...].prefix(2) + [0]
      let word = pair.prefix(2).reduce(0) { (word: Int, byte) in word << 8 | Int(byte) }
      return word >> (10 - start % 8) & 0x3F
    }
    return [0, 2, 4].flatMap { firstBit in
      let values = stride(from: firstBit, through: bitCount - 6, by: 6).map(sixBits)
      return alphabets.map { alphabet in values.map { alphabet[$0] } }
    }
  }
}
