import ATSCapWire

/// Finds the meaning of a key, whatever its case and punctuation.
///
/// The last words of a key say what it holds, so this is a trie that is walked from the end. Most
/// keys leave it within three letters.
enum Vocabulary {
  /// A step back by one symbol, and the name that it completes, if any.
  private struct Edge {
    /// The node that it leads to, or 0.
    var next: UInt16 = 0
    var meaning = Meaning.none
    var endsLongerKeys = false
  }

  /// Digits, then letters.
  private static let alphabetSize = 36
  /// Names this long are not the end of other words, as `lat` is of `flat`.
  private static let unmistakableLength = 8
  /// Room for any name and its punctuation.
  private static let longestName = 64

  private static let edges = ConstantTable(makeEdges())

  /// That of the longest name that matches.
  @inline(always)
  fileprivate static func meaning(of wholeKey: Reader) -> Meaning {
    let key = wholeKey.suffix(longestName)
    let edges = edges
    var meaning = Meaning.none
    var node = 0
    var offset = key.count
    while let byte = key[offset &- 1] {
      offset &-= 1
      guard let symbol = Self.symbol(byte) else { continue }
      guard let edge = edges[node &* alphabetSize &+ symbol], edge.next != 0 else { break }
      node = Int(edge.next)
      guard edge.meaning != .none else { continue }
      // The one name in which punctuation matters: in two words, it is an advertisement's id.
      if edge.meaning == .possibleIDFA && key.dropFirst(offset).isOne(of: "ad_id ad-id ad.id") {
        continue
      }
      guard let before = key[offset &- 1] else { return edge.meaning }
      let startsWord = !before.isASCIILetter || byte.isASCIIUppercase && !before.isASCIIUppercase
      if edge.endsLongerKeys && (startsWord || key.count &- offset >= unmistakableLength) {
        meaning = edge.meaning
      }
    }
    return meaning
  }

  private static func symbol(_ byte: UInt8) -> Int? {
    if byte.isASCIILetter { return Int((byte | 0x20) &- UInt8(ascii: "a")) &+ 10 }
    return byte.isASCIIDigit ? Int(byte &- UInt8(ascii: "0")) : nil
  }

  private static func makeEdges() -> [Edge] {
    var edges = [Edge](repeating: Edge(), count: alphabetSize)
    for meaning in Meaning.allCases {
      for name in meaning.names.utf8.split(whereSeparator: \.isASCIISpace) {
        insert(name, meaning: meaning, into: &edges)
      }
    }
    return edges
  }

  private static func insert(_ name: Substring.UTF8View, meaning: Meaning, into edges: inout [Edge])
  {
    var node = 0
    var last = 0
    for symbol in name.reversed().compactMap(Self.symbol) {
      last = node * alphabetSize + symbol
      if edges[last].next == 0 {
        edges[last].next = UInt16(edges.count / alphabetSize)
        edges += repeatElement(Edge(), count: alphabetSize)
      }
      node = Int(edges[last].next)
    }
    edges[last].meaning = meaning
    edges[last].endsLongerKeys = name.first == UInt8(ascii: "*")
  }
}

extension Meaning {
  @inline(never)
  init(of key: Reader) {
    self = Vocabulary.meaning(of: key)
  }
}
