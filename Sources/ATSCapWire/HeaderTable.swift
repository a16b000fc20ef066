/// Finds a `HeaderName` by its bytes, in any case. It runs for every line of every head, so it compares
/// whole words and builds no string.
@usableFromInline
package struct HeaderTable: Sendable {
  /// A name of 3 to 24 bytes, as words that overlap where it is shorter than they are.
  @usableFromInline
  struct Key: Equatable, Sendable {
    @usableFromInline let count: Int
    @usableFromInline let first: UInt64
    @usableFromInline let middle: UInt64
    @usableFromInline let last: UInt64

    @inlinable @inline(always)
    init?(_ name: Reader) {
      guard (3...24).contains(name.count) else { return nil }
      count = name.count
      let lengthOfWord = count >= 8 ? 8 : count >= 4 ? 4 : 2
      first = Self.word(of: name, length: lengthOfWord)
      last = Self.word(of: name.dropFirst(count &- lengthOfWord), length: lengthOfWord)
      middle = count > 16 ? Self.word(of: name.dropFirst(8), length: 8) : 0
    }

    @inlinable @inline(always)
    static func == (one: Self, other: Self) -> Bool {
      (one.count, one.first, one.middle, one.last)
        == (other.count, other.first, other.middle, other.last)
    }

    @inlinable @inline(always)
    var home: UInt8 { UInt8(((first &+ last &* 3) &* 0x9E37_79B9_7F4A_7C15) >> 56) }

    /// In lower case. Of the other bytes that this changes, none becomes a letter or a dash.
    @inlinable @inline(always)
    static func word(of bytes: Reader, length: Int) -> UInt64 {
      let word =
        switch length {
        case 8: try? bytes.load(UInt64.self)
        case 4: try? UInt64(bytes.load(UInt32.self))
        default: try? UInt64(bytes.load(UInt16.self))
        }
      return word.map { $0 | ($0 & 0x4040_4040_4040_4040) >> 1 } ?? 0
    }
  }

  @usableFromInline typealias Entry = (key: Key, header: HeaderName)

  /// Open addressing, and mostly empty.
  private static let sharedSlots = ConstantTable(makeSlots())
  /// A copy of the reference, since each use of a global first asks whether it is ready.
  @usableFromInline let slots = sharedSlots

  package init() {}

  @inlinable package subscript(name: Reader) -> HeaderName {
    @inline(always) get {
      guard let key = Key(name) else { return .other }
      var slot = key.home
      while case let entry?? = slots[Int(slot)] {
        if entry.key == key { return entry.header }
        slot &+= 1
      }
      return .other
    }
  }

  private static func makeSlots() -> [Entry?] {
    var slots = [Entry?](repeating: nil, count: 256)
    for header in HeaderName.allCases {
      for name in header.names.utf8.split(whereSeparator: \.isASCIISpace).map(Array.init) {
        guard let key = Key(Reader(name)) else { continue }
        var slot = key.home
        while slots[Int(slot)] != nil { slot &+= 1 }
        slots[Int(slot)] = (key, header)
      }
    }
    return slots
  }
}
