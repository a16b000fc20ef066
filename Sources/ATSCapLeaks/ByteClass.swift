import ATSCapWire

/// A set of kinds of byte. The kinds in a value tell which searches it can be spared.
struct ByteClass: OptionSet {
  let rawValue: UInt32

  /// A control character that text does not hold.
  static var binary: Self { kind("b") }
  static var lineEnd: Self { kind("n") }
  static var space: Self { kind("w") }
  static var digit: Self { kind("d") }
  static var letter: Self { kind("l") }
  static var ampersand: Self { kind("a") }
  static var at: Self { kind("m") }
  static var backslash: Self { kind("y") }
  static var colon: Self { kind("k") }
  static var comma: Self { kind("c") }
  static var equals: Self { kind("e") }
  static var greaterThan: Self { kind("g") }
  static var lessThan: Self { kind("t") }
  static var percent: Self { kind("p") }
  static var question: Self { kind("u") }
  static var quote: Self { kind("q") }
  static var slash: Self { kind("h") }
  /// `{` and `[`.
  static var opening: Self { kind("j") }
  /// `}` and `]`.
  static var closing: Self { kind("z") }
  /// `+`, `-` and `_`.
  static var joiner: Self { kind("x") }
  /// The other marks that end a word: `'`, `(`, `)`, `;` and `|`.
  static var punctuation: Self { kind("s") }
  static var other: Self { kind("o") }

  /// Both alphabets, with padding and line ends.
  static var base64: Self { .letter + .digit + .joiner + .slash + .equals + .lineEnd }
  static var word: Self {
    .letter + .digit + .joiner + .slash + .at + .percent + .question + .other
  }
  /// Signs of an encoding, an address, a field or a document.
  static var marks: Self { .percent + .at + .equals + .colon + .opening + .lessThan }
  static var urlEnd: Self { .binary + .lineEnd + .space + .quote + .lessThan + .greaterThan }
  static var jsonScalarEnd: Self { .lineEnd + .space + .quote + .comma + .opening + .closing }

  var inverted: Self { Self(rawValue: ~rawValue) }

  /// An array literal would be a union too, but is not always folded into a constant.
  static func + (left: Self, right: Self) -> Self { Self(rawValue: left.rawValue | right.rawValue) }

  func containsAny(of others: Self) -> Bool { rawValue & others.rawValue != 0 }

  private static func kind(_ letter: Unicode.Scalar) -> Self {
    Self(rawValue: 1 &<< letter.value)
  }
}

extension ByteClass {
  /// The table is a literal, because a global array costs an atomic retain at each use.
  @inline(always)
  init(of byte: UInt8) {
    // The kinds of the 32 control characters, and then of:
    //  !"#$%&'()*+,-./0123456789:;<=>?
    // @ABCDEFGHIJKLMNOPQRSTUVWXYZ[\]^_
    // `abcdefghijklmnopqrstuvwxyz{|}~
    // and of the bytes beyond ASCII, which spare a test for being listed.
    let kinds: StaticString = """
      bbbbbbbbbwnwwnbbbbbbbbbbbbbbbbbb\
      woqoopasssoxcxohddddddddddkstegu\
      mlllllllllllllllllllllllllljyzox\
      olllllllllllllllllllllllllljszoo\
      oooooooooooooooooooooooooooooooooooooooooooooooooooooooooooooooo\
      oooooooooooooooooooooooooooooooooooooooooooooooooooooooooooooooo
      """
    self = Reader(literal: kinds)[Int(byte)].map { Self.kind(Unicode.Scalar($0)) } ?? .other
  }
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
    self = rest.take(before: ByteClass(rawValue: 0))
  }
}

extension Reader {
  /// The bytes before the first that is in any of the classes `stop`, which is not consumed.
  @inline(always) @_lifetime(copy self)
  mutating func take(before stop: ByteClass) -> Run {
    var seen: UInt32 = 0
    let bytes = take { byte in
      let classes = ByteClass(of: byte)
      if classes.containsAny(of: stop) { return false }
      seen |= classes.rawValue
      return true
    }
    return Run(bytes, classes: ByteClass(rawValue: seen))
  }
}
