import ATSCapWire

/// How the keys around a value go into its place.
extension LeakScanner {
  /// Longer keys, and those with more digits, are more likely data than names.
  private static let keyLengthLimit = 48
  private static let keyDigitLimit = 4

  /// A key as it may be shown.
  func shown(key: Reader) -> String {
    // A list of all fields holds the keys of maps too, which may be tokens.
    let digitLimit = listsFields && key.count > 8 ? 0 : Self.keyDigitLimit
    return key.count(where: \.isASCIIDigit) <= digitLimit && isName(key) ? key.text : Masker.mask
  }

  /// What of a key is the same in every run: its letters in lower case, without the words that may
  /// be an index or an id, as in `items[12][email]` or `row_a41c`. Empty for a key that is data.
  func stableName(of key: Reader) -> [UInt8] {
    var name: [UInt8] = []
    var rest = isName(key) ? key : key.prefix(0)
    while !rest.isEmpty {
      var word = rest.take(while: \.isASCIIAlphanumeric)
      rest = rest.dropFirst()
      guard word.allSatisfy(\.isASCIILetter) || Meaning(of: word) != .none else { continue }
      while let byte = try? word.u8() {
        if byte.isASCIILetter { name.append(byte.asciiLowercased) }
      }
    }
    return name
  }

  private func isName(_ key: Reader) -> Bool {
    key.count <= Self.keyLengthLimit
      && key.allSatisfy { $0.isASCIIAlphanumeric || $0.isOne(of: "_-.:$[]") }
      && !knownValues.occur(in: key) && !key.looksLikeData
  }
}
