import ATSCapWire

/// Small steps through a line of text.
extension Reader {
  /// Moves past `literal` if it comes next.
  @inline(always) mutating func accept(_ literal: StaticString) -> Bool {
    guard hasPrefix(literal) else { return false }
    self = dropFirst(literal.utf8CodeUnitCount)
    return true
  }

  /// Moves past bytes of this shape, in which `0` stands for any digit.
  @inline(always) mutating func accept(shape: StaticString) -> Bool {
    let wanted = Reader(literal: shape)
    var offset = 0
    while let mark = wanted[offset] {
      guard let byte = self[offset], mark == UInt8(ascii: "0") ? byte.isASCIIDigit : byte == mark
      else { return false }
      offset &+= 1
    }
    self = dropFirst(offset)
    return true
  }

  /// Moves past any of `characters`, and returns how many there were.
  @discardableResult @inline(always) mutating func skip(anyOf characters: StaticString) -> Int {
    take { $0.isOne(of: characters) }.count
  }

  /// Moves past a run of spaces, and returns its length.
  @discardableResult @inline(always) mutating func skipSpaces() -> Int {
    take { $0 == UInt8(ascii: " ") }.count
  }

  /// Moves past a word and the spaces behind it.
  @_lifetime(copy self) @inline(always) mutating func word() -> Reader {
    let word = take { $0 != UInt8(ascii: " ") }
    skipSpaces()
    return word
  }

  /// Moves past a decimal number, which may be negative.
  mutating func signedNumber() -> Int? {
    let sign = accept("-") ? -1 : 1
    return take { $0.isASCIIDigit }.number().map { $0 * sign }
  }

  /// What follows the first `literal`.
  @_lifetime(copy self) @inline(always) func after(_ literal: StaticString) -> Reader? {
    guard let offset = firstIndex(of: Reader(literal: literal)) else { return nil }
    return dropFirst(offset + literal.utf8CodeUnitCount)
  }

  /// What follows the first `literal`, or failing that the first `other`.
  @_lifetime(copy self) func after(_ literal: StaticString, or other: StaticString) -> Reader? {
    contains(literal) ? after(literal) : after(other)
  }

  /// What precedes the first `literal`.
  @_lifetime(copy self) func before(_ literal: StaticString) -> Reader? {
    guard let offset = firstIndex(of: Reader(literal: literal)) else { return nil }
    return prefix(offset)
  }

  @inline(always) func contains(_ literal: StaticString) -> Bool {
    firstIndex(of: Reader(literal: literal)) != nil
  }

  /// The number that directly follows the first `literal`.
  func number(after literal: StaticString) -> Int? {
    guard var rest = after(literal) else { return nil }
    return rest.signedNumber()
  }
}
