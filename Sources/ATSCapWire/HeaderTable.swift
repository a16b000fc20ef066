/// Finds a `HeaderName` by its bytes, in any case. It runs for every line of every head, so it compares
/// whole words and builds no string.
@usableFromInline
enum HeaderTable {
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
  @usableFromInline static let slots = ConstantTable(makeSlots())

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

extension HeaderName {
  @inlinable @inline(always)
  package init(_ name: Reader) {
    self = .other
    guard let key = HeaderTable.Key(name) else { return }
    var slot = key.home
    while case let entry?? = HeaderTable.slots[Int(slot)] {
      guard entry.key != key else {
        self = entry.header
        return
      }
      slot &+= 1
    }
  }
}
