import Wire

/// What a byte can be a sign of. The union over a value tells which searches it can be spared.
struct ByteClass: OptionSet {
  let rawValue: UInt16

  static let digit = Self(rawValue: 1 << 0)
  static let letter = Self(rawValue: 1 << 1)
  static let percent = Self(rawValue: 1 << 2)
  static let at = Self(rawValue: 1 << 3)
  /// Joins a key to its value.
  static let assignment = Self(rawValue: 1 << 4)
  /// Starts a JSON or XML document.
  static let opening = Self(rawValue: 1 << 5)
  /// Ends a word.
  static let separator = Self(rawValue: 1 << 6)
  /// Ends a URL inside other text.
  static let urlEnd = Self(rawValue: 1 << 7)
  /// In neither base64 alphabet, nor padding or a line end.
  static let notBase64 = Self(rawValue: 1 << 8)
  /// A control character that text does not hold.
  static let binary = Self(rawValue: 1 << 9)
  static let quote = Self(rawValue: 1 << 10)
  static let backslash = Self(rawValue: 1 << 11)
  static let ampersand = Self(rawValue: 1 << 12)
  static let slash = Self(rawValue: 1 << 13)
  static let question = Self(rawValue: 1 << 14)
  /// Ends a JSON number or literal.
  static let scalarEnd = Self(rawValue: 1 << 15)

  fileprivate static let table = (UInt8.min...UInt8.max).map { byte in
    let members: [(ByteClass, String)] = [
      (.percent, "%"), (.at, "@"), (.assignment, "=:"), (.opening, "{[<"), (.quote, "\""),
      (.backslash, "\\"), (.ampersand, "&"), (.slash, "/"), (.question, "?"),
      (.separator, " \t\r\n\"'<>=:,;&|(){}[]\\"), (.urlEnd, " \t\r\n\"<>"),
      (.scalarEnd, " \t\r\n\",{}[]"),
    ]
    var classes = ByteClass(members.filter { $1.utf8.contains(byte) }.map(\.0))
    if byte.isASCIIDigit { classes.insert(.digit) }
    if byte.isASCIILetter { classes.insert(.letter) }
    if classes.isDisjoint(with: [.digit, .letter]) && !"+/-_=\r\n".utf8.contains(byte) {
      classes.insert(.notBase64)
    }
    if byte < 0x20 && !byte.isASCIISpace { classes.formUnion([.binary, .separator, .urlEnd]) }
    return classes
  }

  @inline(__always)
  func containsAny(of others: ByteClass) -> Bool { rawValue & others.rawValue != 0 }
}

/// Some bytes and the union of their classes, which one pass gives together.
struct Run: ~Escapable {
  let bytes: Reader
  let classes: ByteClass

  @_lifetime(copy bytes)
  init(_ bytes: Reader, classes: ByteClass) {
    self.bytes = bytes
    self.classes = classes
  }

  @_lifetime(copy bytes)
  init(_ bytes: Reader) {
    var rest = bytes
    self = rest.take(before: [])
  }
}

extension Reader {
  /// The bytes before the first that is in any of the classes `stop`, which is not consumed.
  @inline(__always) @_lifetime(copy self)
  mutating func take(before stop: ByteClass) -> Run {
    let table = ByteClass.table
    var seen: UInt16 = 0
    var length = 0
    while let byte = self[length] {
      let classes = table[Int(byte)]
      if classes.containsAny(of: stop) { break }
      seen |= classes.rawValue
      length &+= 1
    }
    return Run(take(upTo: length), classes: ByteClass(rawValue: seen))
  }

  @inline(__always) @_lifetime(copy self)
  mutating func take(while isWanted: (UInt8) -> Bool) -> Reader {
    var length = 0
    while let byte = self[length], isWanted(byte) { length &+= 1 }
    return take(upTo: length)
  }

  /// Consumes `character` if it comes next.
  @inline(__always)
  mutating func consume(_ character: Unicode.Scalar) -> Bool {
    guard starts(with: character) else { return false }
    self = dropFirst()
    return true
  }

  @inline(__always)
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

  @inline(__always)
  func isOne(of characters: StaticString) -> Bool {
    Reader(literal: characters).firstIndex(of: self) != nil
  }
}
