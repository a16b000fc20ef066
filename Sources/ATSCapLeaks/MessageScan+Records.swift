import ATSCapWire

/// A short cut through the lists of records that fill most JSON responses.
extension MessageScan {
  /// How much of `elements` is flat objects of known, harmless keys and short values, as the records
  /// of a list often are. This loop makes no call, so it keeps all its state in registers.
  @inline(never)
  mutating func lengthOfDullObjects(_ elements: Reader, under outer: Meaning) -> Int {
    guard trail == nil, outer == .none || outer == .other, !wantsEveryValue else { return 0 }
    var rest = elements
    var length = 0
    while rest.consume("{") {
      repeat {
        _ = rest.consume(" ")
        guard rest.consume("\""), let key = recentKeys.lengthOfDullKey(starting: rest)
        else { return length }
        rest = rest.dropFirst(key &+ 2)
        _ = rest.consume(" ")
        if rest.consume("\"") {
          let string = rest.take(before: .quote + .backslash)
          guard rest.consume("\""), !Self.mayHoldMore(string) else { return length }
        } else {
          let word = rest.take(while: \.isASCIIAlphanumeric)
          guard !Self.mayHoldMore(Run(word, classes: .digit)) else { return length }
        }
      } while rest.consume(",")
      guard rest.consume("}") else { return length }
      _ = rest.consume(",") && rest.consume(" ")
      length = elements.count &- rest.count
    }
    return length
  }
}
