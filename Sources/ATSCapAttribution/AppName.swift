/// The name of an app or a program, by its words, so that the builds of one app can be recognised.
struct AppName {
  /// What teams put before or after the name to tell their builds apart.
  private static let flavours = Set(
    """
    adhoc alpha beta canary debug dev develop development dogfood enterprise internal local nightly \
    preprod preview prod production qa release sandbox stage staging stg test testing uat
    """.split(separator: " ").map(String.init))

  /// In lower case.
  private let words: [String]
  /// The kernel may have cut it.
  private let mayBeCut: Bool

  /// A word ends at a mark, before a capital that follows a small letter, and around digits. In a
  /// script without case, each character counts as one.
  init(_ name: String) {
    var words: [String] = []
    var previous: Character?
    for character in name.prefix(256) {
      defer { previous = character }
      guard character.isLetter || character.isNumber else { continue }
      let goesOn =
        previous.map {
          character.isNumber
            ? $0.isNumber : character.isLowercase ? $0.isCased : $0.isUppercase && character.isCased
        } ?? false
      if !goesOn { words.append("") }
      words[words.count - 1] += character.lowercased()
    }
    self.words = words
    mayBeCut = name.utf8.count >= 15
  }

  /// `Shop Staging`, `ShopPro` and `Beta Shop` extend `Shop`. `Shopify` does not.
  func extends(_ app: AppName) -> Bool {
    let stem = app.stem
    return isFlavour(of: app)
      || readings.contains { words in words.indices.contains { words[...$0].joined() == stem } }
  }

  /// `Shop`, `Shop Staging`, `shopdev` or `Shop Helper (GPU)` for `Shop`, but not `ShopPro`.
  func isFlavour(of app: AppName) -> Bool {
    let stem = app.stem
    return readings.map { $0.joined() }.contains { name in
      guard !stem.isEmpty, name.hasPrefix(stem) else { return false }
      let rest = String(name.dropFirst(stem.count))
      return rest.isEmpty || rest.hasPrefix("helper") || Self.flavours.contains(rest)
        || (mayBeCut && Self.flavours.union(["helper"]).contains { $0.hasPrefix(rest) })
    }
  }

  /// Without a flavour at its end, so that the name of a debug build matches that of a release.
  private var stem: String {
    guard words.count > 1, let last = words.last, Self.flavours.contains(last) else {
      return words.joined()
    }
    return words.dropLast().joined()
  }

  /// With and without a flavour before it.
  private var readings: [ArraySlice<String>] {
    [words[...], words.drop(while: Self.flavours.contains)]
  }
}
