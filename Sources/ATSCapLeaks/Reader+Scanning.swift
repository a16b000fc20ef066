import ATSCapWire

/// Small steps that the lenient walkers share.
extension Reader {
  /// Consumes `character` if it comes next.
  @inline(always)
  mutating func consume(_ character: Unicode.Scalar) -> Bool {
    guard starts(with: character) else { return false }
    self = dropFirst()
    return true
  }

  @inline(always)
  func starts(with character: Unicode.Scalar) -> Bool { self[0] == UInt8(ascii: character) }

  @_lifetime(copy self)
  func suffix(_ length: Int) -> Reader { dropFirst(count - length) }

  func lastIndex(of character: Unicode.Scalar) -> Int? {
    (0..<count).last { self[$0] == UInt8(ascii: character) }
  }

  func count(where isWanted: (UInt8) -> Bool) -> Int {
    (0..<count).count { self[$0].map(isWanted) == true }
  }

  /// Whether this is, in any case, one of the lower-case `words`, which spaces separate.
  func isOne(of words: StaticString) -> Bool {
    var rest = Reader(literal: words)
    while !rest.isEmpty {
      let word = rest.take(until: UInt8(ascii: " "))
      if word.count == count && starts(withFolded: word) { return true }
    }
    return false
  }

  /// Whether this holds, in any case, one of the lower-case `words`, which spaces separate.
  func containsOne(of words: StaticString) -> Bool {
    var rest = Reader(literal: words)
    while !rest.isEmpty {
      let word = rest.take(until: UInt8(ascii: " "))
      if (0..<count).contains(where: { dropFirst($0).starts(withFolded: word) }) { return true }
    }
    return false
  }

  func starts(withFolded lowercase: Reader) -> Bool {
    (0..<lowercase.count).allSatisfy { self[$0]?.asciiLowercased == lowercase[$0] }
  }
}

extension UInt8 {
  var isASCIIAlphanumeric: Bool { isASCIILetter || isASCIIDigit }
}
