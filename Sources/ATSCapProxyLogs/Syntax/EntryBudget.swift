/// Bounds the memory that one entry takes, while keeping enough of any entry to name its host.
struct EntryBudget {
  /// Four times what is searched of a body, which leaves room for any way of writing it as text.
  static let textLimit = 4 << 20
  /// Beyond this, long texts and long lists are cut short.
  static let entryLimit = 32 << 20
  /// Nothing that is read lies deeper. Call stacks in a browser's HAR file do, and are passed over.
  static let depthLimit = 12

  /// What may be spent beyond `entryLimit` on short values, since the URL may come last.
  private static let reserve = 4 << 20
  private static let shortText = 8192
  private static let shortList = 128
  /// Roughly what a value takes besides its text.
  private static let valueSize = 96

  private(set) var spent = 0

  private var isExceeded: Bool { spent > Self.entryLimit }

  /// How many bytes of the next text to keep.
  var textRoom: Int { isExceeded ? Self.shortText : Self.textLimit }

  /// Whether to keep another value in a list or an object that has `count` of them.
  func hasRoom(after count: Int) -> Bool {
    !isExceeded || (count < Self.shortList && spent < Self.entryLimit + Self.reserve)
  }

  mutating func spend(onValueOf byteCount: Int) {
    spent += Self.valueSize + byteCount
  }
}
