import ATSCapWire

/// What data about a person looks like.
extension Reader {
  /// An address or a URL under such a key is reported for what it is.
  var isUserID: Bool {
    count <= 256 && !isStandIn && allSatisfy { $0 > 0x20 && !$0.isOne(of: "@{[<\"") }
      && firstIndex(of: Reader(literal: "://")) == nil
  }

  /// Letters of any script, and not the label of a form's field.
  var isPersonalName: Bool {
    2...96 ~= count && self[0].map { $0 >= 0x80 || $0.isASCIILetter } == true && !isStandIn
      && allSatisfy { $0 >= 0x80 || $0.isASCIILetter || $0.isOne(of: " +-'.,") }
      && !suffix(4).matches("name") && count(where: { $0 == UInt8(ascii: ".") }) <= 2
  }

  /// Two to four words, of which the first and the last are capitalised.
  var isFullName: Bool {
    guard self[0]?.isCapitalOrForeign == true, isPersonalName else { return false }
    let gaps = (0..<count).filter { self[$0]?.isOne(of: " +") == true }
    return 1...3 ~= gaps.count && gaps.last.flatMap { self[$0 + 1] }?.isCapitalOrForeign == true
  }

  /// A year, a date in any order or a time, but not a date picker's or a database's default.
  var isBirthDate: Bool {
    count <= 40 && count(where: \.isASCIIDigit) >= 4 && count(where: \.isASCIILetter) <= 12
      && count(where: { $0.isASCIIDigit && $0 != UInt8(ascii: "0") }) > 0
      && !prefix(10).isOne(of: "1970-01-01 1900-01-01 0001-01-01")
  }

  /// 13 to 19 digits that start as a card's do and pass Luhn's check (ISO/IEC 7812-1).
  var isCardNumber: Bool {
    guard 13...24 ~= count, self[0]?.isOne(of: "23456") == true,
      allSatisfy({ $0.isASCIIDigit || $0.isOne(of: " +-") })
    else { return false }
    let digits = [UInt8](self).filter(\.isASCIIDigit).map { Int($0 - UInt8(ascii: "0")) }
    let sum = digits.reversed().enumerated().reduce(0) { sum, digit in
      let weighted = digit.offset.isMultiple(of: 2) ? digit.element : digit.element * 2
      return sum + weighted / 10 + weighted % 10
    }
    return 13...19 ~= digits.count && sum.isMultiple(of: 10)
  }

  /// One random number in ten passes Luhn's check. So with no key to say so, it must be grouped as
  /// on a card, or be as repetitive as the numbers that payment services publish for tests.
  var isUnmistakableCardNumber: Bool {
    guard self[0]?.isOne(of: "3456") == true, isCardNumber else { return false }
    let groups = [UInt8](self).split { !$0.isASCIIDigit }.map(\.count)
    if groups == [4, 4, 4, 4] || groups == [4, 6, 5] { return true }
    return groups == [16] && Set([UInt8](self)).count <= 3
  }
}

extension UInt8 {
  fileprivate var isCapitalOrForeign: Bool { isASCIIUppercase || self >= 0x80 }
}
