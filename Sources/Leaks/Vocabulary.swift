import Wire

/// Finds the meaning of a key, whatever its case and punctuation.
///
/// The last words of a key say what it holds, so this is a trie that is walked from the end. Most
/// keys leave it within three letters.
struct Vocabulary {
  private struct Node {
    var meaning = Meaning.none
    var endsLongerKeys = false
  }

  /// Digits, then letters.
  private static let alphabetSize = 36
  /// Names this long are not the end of other words, as `lat` is of `flat`.
  private static let unmistakableLength = 8

  private var nodes = [Node()]
  /// For each node and symbol, the next node or 0.
  private var edges = [UInt16](repeating: 0, count: alphabetSize)

  init() {
    for meaning in Meaning.allCases {
      for name in meaning.names.utf8.split(whereSeparator: \.isASCIISpace) {
        let node = name.reversed().compactMap(Self.symbol).reduce(0) { child(of: $0, for: $1) }
        nodes[node] = Node(meaning: meaning, endsLongerKeys: name.first == UInt8(ascii: "*"))
      }
    }
  }

  /// That of the longest name that matches.
  func meaning(of key: Reader) -> Meaning {
    var meaning = Meaning.none
    var node = 0
    var offset = key.count
    while let byte = key[offset &- 1] {
      offset &-= 1
      guard let symbol = Self.symbol(byte) else { continue }
      node = Int(edges[node &* Self.alphabetSize &+ symbol])
      if node == 0 { break }
      let name = nodes[node]
      guard name.meaning != .none else { continue }
      guard let before = key[offset &- 1] else { return name.meaning }
      let startsWord = !before.isASCIILetter || byte.isASCIIUppercase && !before.isASCIIUppercase
      if name.endsLongerKeys && (startsWord || key.count &- offset >= Self.unmistakableLength) {
        meaning = name.meaning
      }
    }
    return meaning
  }

  private static func symbol(_ byte: UInt8) -> Int? {
    if byte.isASCIILetter { return Int((byte | 0x20) &- UInt8(ascii: "a")) &+ 10 }
    return byte.isASCIIDigit ? Int(byte &- UInt8(ascii: "0")) : nil
  }

  private mutating func child(of node: Int, for symbol: Int) -> Int {
    let edge = node * Self.alphabetSize + symbol
    if edges[edge] == 0 {
      edges[edge] = UInt16(nodes.count)
      nodes.append(Node())
      edges += repeatElement(0, count: Self.alphabetSize)
    }
    return Int(edges[edge])
  }
}
