import ATSCapFacts
import ATSCapWire

/// What the text before an opening quote says of the URL after it.
extension Reader {
  /// How far back a key or the start of a comment is looked for.
  private static let reach = 160
  /// Attributes and keys whose values are identifiers, or links for a person to follow.
  private static let inertKeys: Set = [
    "href", "xmlns", "namespace", "namespaceuri", "targetnamespace", "schemalocation", "itemtype",
    "about", "resource", "$schema", "$id", "$ref", "@context", "@id", "@type", "homepage",
    "license",
  ]

  /// True after an operator, a bracket or a key. False after a word, as in prose or a DOCTYPE.
  var opensValue: Bool {
    let near = dropFirst(count - Self.reach)
    var lead = near
    lead.dropLast { $0 == UInt8(ascii: "\\") }
    lead.dropLast(while: \.isASCIISpace)
    guard !near.endsInComment else { return false }
    guard let last = lead[lead.count - 1] else { return true }
    guard last.isOne(of: "=:") else {
      return last.isOne(of: "([{,+?|&>") || lead.dropFirst(lead.count - 6).matches("return")
    }
    lead = lead.prefix(lead.count - 1)
    lead.dropLast { $0.isASCIISpace || $0.isQuote || $0 == UInt8(ascii: "\\") }
    var beforeKey = lead
    beforeKey.dropLast { $0.isASCIILetter || $0.isASCIIDigit || $0.isOne(of: "$@:_-") }
    // Either part of a qualified name may tell: `xmlns:dc`, `xlink:href`.
    return !lead.dropFirst(beforeKey.count).text.asciiLowercased.split(separator: ":")
      .contains { Self.inertKeys.contains(String($0)) }
  }

  /// Whether the last line starts as the line of a comment does.
  private var endsInComment: Bool {
    var earlierLines = self
    earlierLines.dropLast { $0 != UInt8(ascii: "\n") }
    guard !earlierLines.isEmpty || count < Self.reach else { return false }
    let line = dropFirst(earlierLines.count).trimmed()
    return line.hasPrefix("//") || line.hasPrefix("* ")
      || (line.hasPrefix("/*") && !line.contains("*/"))
      || (line.hasPrefix("<!--") && !line.contains("-->"))
  }

  private mutating func dropLast(while isDropped: (UInt8) -> Bool) {
    var end = count
    while let byte = self[end - 1], isDropped(byte) { end -= 1 }
    self = prefix(end)
  }
}
