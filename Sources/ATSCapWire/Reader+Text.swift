#if canImport(Glibc)
  public import Glibc
#else
  public import Darwin
#endif

/// Searching and comparing, for the protocols that are made of text.
extension Reader {
  /// The bytes as UTF-8, with U+FFFD for those that are not.
  package var text: String {
    withUnsafeBytes { String(decoding: $0, as: UTF8.self) }
  }

  /// A fixed-size or C string: the text before the first NUL.
  package var textBeforeNUL: String {
    prefix(firstIndex(of: 0) ?? count).text
  }

  @inlinable @inline(always) package func firstIndex(of byte: UInt8) -> Int? {
    guard let hit = memchr(start, Int32(byte), count) else { return nil }
    return _assumeNonNegative(UnsafeRawPointer(hit) - start)
  }

  @inlinable package func firstIndex(of needle: Reader) -> Int? {
    guard let first = needle[0] else { return 0 }
    var offset = 0
    while let step = dropFirst(offset).firstIndex(of: first) {
      offset &+= step
      if dropFirst(offset).prefix(needle.count).equals(needle) { return offset }
      offset &+= 1
    }
    return nil
  }

  /// The bytes before `separator`, which is consumed too; all that is left if there is none.
  @inlinable @inline(always) @_lifetime(copy self)
  package mutating func take(until separator: UInt8) -> Reader {
    let head = take(upTo: firstIndex(of: separator) ?? count)
    self = dropFirst()
    return head
  }

  /// Without the spaces, tabs and line ends around it.
  @inlinable @inline(always) @_lifetime(copy self)
  package func trimmed() -> Reader {
    if self[0] ?? 0 > 0x20, self[count &- 1] ?? 0 > 0x20 { return self }
    var (first, end) = (0, count)
    while let byte = self[end &- 1], byte.isASCIISpace { end &-= 1 }
    while let byte = self[first], byte.isASCIISpace { first &+= 1 }
    return prefix(end).dropFirst(first)
  }

  @inlinable @inline(always) package func equals(_ other: Reader) -> Bool {
    count == other.count && memcmp(start, other.start, count) == 0
  }

  @inlinable @inline(always) package func hasPrefix(_ literal: StaticString) -> Bool {
    prefix(literal.utf8CodeUnitCount).equals(Reader(literal: literal))
  }

  /// Compares without regard to ASCII case. `lowercase` must be in lower case.
  @inlinable @inline(always) package func matches(_ lowercase: StaticString) -> Bool {
    count == lowercase.utf8CodeUnitCount && startsMatching(lowercase)
  }

  @inlinable @inline(always) package func startsMatching(_ lowercase: StaticString) -> Bool {
    let wanted = Reader(literal: lowercase)
    guard count >= wanted.count else { return false }
    var offset = 0
    while let byte = wanted[offset] {
      guard self[offset]?.asciiLowercased == byte else { return false }
      offset &+= 1
    }
    return true
  }

  @inlinable package func containsMatch(_ lowercase: StaticString) -> Bool {
    var rest = self
    while rest.count >= lowercase.utf8CodeUnitCount {
      if rest.startsMatching(lowercase) { return true }
      rest = rest.dropFirst()
    }
    return false
  }

  @inlinable package func allSatisfy(_ isWanted: (UInt8) -> Bool) -> Bool {
    var offset = 0
    while let byte = self[offset] {
      guard isWanted(byte) else { return false }
      offset &+= 1
    }
    return true
  }

  /// The whole reader as an unsigned number; nil if it holds anything else, or 2^56 or more.
  @inlinable @inline(always) package func number(radix: Int = 10) -> Int? {
    var value = 0
    let isNumber = allSatisfy { byte in
      guard let digit = byte.hexDigitValue, digit < radix else { return false }
      value = value &* radix &+ Int(digit)
      return value < 1 << 56
    }
    return isNumber && !isEmpty ? value : nil
  }

  /// The bytes that these hexadecimal digits spell; nil if they are anything else.
  package func hexDecoded() -> [UInt8]? {
    var bytes: [UInt8] = []
    bytes.reserveCapacity(count / 2)
    for offset in stride(from: 0, to: count, by: 2) {
      guard let high = self[offset]?.hexDigitValue, let low = self[offset + 1]?.hexDigitValue
      else { return nil }
      bytes.append(high << 4 | low)
    }
    return bytes
  }
}

extension [UInt8] {
  /// Without NUL, 0xFE and 0xFF, which UTF-8 text never holds. That turns ASCII saved as UTF-16
  /// into plain ASCII.
  package var narrowed: [UInt8] { filter { $0 != 0 && $0 < 0xFE } }
}

extension UInt8 {
  @inlinable package var isASCIISpace: Bool { self <= 0x20 && (self == 0x20 || self &- 0x09 < 5) }
  @inlinable package var isASCIIDigit: Bool { self &- 0x30 < 10 }
  @inlinable package var isASCIIUppercase: Bool { self &- 0x41 < 26 }
  @inlinable package var isASCIILetter: Bool { (self | 0x20) &- 0x61 < 26 }
  @inlinable package var asciiLowercased: UInt8 { isASCIIUppercase ? self | 0x20 : self }

  @inlinable @inline(always) package func isOne(of characters: StaticString) -> Bool {
    Reader(literal: characters).firstIndex(of: self) != nil
  }

  @inlinable package var hexDigitValue: UInt8? {
    if isASCIIDigit { return self &- 0x30 }
    let letter = (self | 0x20) &- 0x61
    return letter < 6 ? letter &+ 10 : nil
  }
}
