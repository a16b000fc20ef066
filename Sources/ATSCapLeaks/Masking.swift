package import ATSCapFacts
import ATSCapWire

/// Makes text safe for a report. A search reports only what it is sure of; this hides all that it
/// is not sure of as well.
extension LeakScanner {
  static let mask = "***"
  /// Longer keys, and those with more digits, are more likely data than names.
  private static let keyLengthLimit = 48
  private static let keyDigitLimit = 4

  /// Hides the user info, the query's values, the fragment, and each path segment that could be
  /// sensitive.
  package func masked(url: String) -> String {
    let bytes = withoutKnownValues(url)
    let parts = URLParts(Reader(bytes))
    var result = parts.scheme.text + (parts.userInfo.isEmpty ? "" : Self.mask + "@")
    result += parts.host.text + masked(pieces: parts.path, separators: "/")
    if !parts.query.isEmpty { result += "?" + masked(query: parts.query) }
    if !parts.fragment.isEmpty { result += "#" + Self.mask }
    return result
  }

  /// Hides each word of a header's text that could be sensitive.
  package func masked(text: String) -> String {
    let bytes = withoutKnownValues(text)
    return masked(pieces: Reader(bytes), separators: " \t/;()")
  }

  /// A key as it may appear in a place.
  func masked(key: Reader) -> String {
    let isName =
      key.count <= Self.keyLengthLimit && key.count(where: \.isASCIIDigit) <= Self.keyDigitLimit
      && key.allSatisfy { $0.isASCIIAlphanumeric || $0.isOne(of: "_-.:$[]") }
    return isName && !knownValues.occur(in: key) && !key.looksLikeData ? key.text : Self.mask
  }

  private func masked(query: Reader) -> String {
    var items: [String] = []
    var rest = query
    while !rest.isEmpty {
      var value = rest.take(until: UInt8(ascii: "&"))
      var key: [UInt8] = []
      TextEncoding.percent.decode(value.take(until: UInt8(ascii: "=")), into: &key)
      let isBare = value.isEmpty || value.starts(with: "=")
      items.append(isBare ? Self.mask : masked(key: Reader(key)) + "=" + Self.mask)
    }
    return items.joined(separator: "&")
  }

  private func masked(pieces text: Reader, separators: StaticString) -> String {
    var result = ""
    var rest = text
    var scan = MessageScan(self, role: .request)
    var previous = Meaning.none
    var isAfterScheme = false
    while !rest.isEmpty {
      if rest.consumeSpreadNumbers() { result += Self.mask }
      let piece = rest.take { !$0.isOne(of: separators) }
      scan.reset()
      scan.scan(webSocketText: piece)
      var decoded: [UInt8] = []
      TextEncoding.percent.decode(piece, into: &decoded)
      let plain = Reader(decoded)
      let isSensitive =
        !scan.leaks.isEmpty || scan.wasIncomplete || plain.looksLikeData
        || isAfterScheme || plain.couldBeValue(of: previous)
      result += isSensitive && !piece.isEmpty ? Self.mask : piece.text
      result += rest.take { $0.isOne(of: separators) }.text
      if !plain.isOne(of: "= :") { previous = Meaning(of: plain) }
      isAfterScheme = plain.isOne(of: "bearer") || piece.text == "Basic"
    }
    return result
  }

  /// Comes first, because a known value may span several pieces.
  private func withoutKnownValues(_ text: String) -> [UInt8] {
    let bytes = Array(text.utf8)
    var result: [UInt8] = []
    var copied = 0
    knownValues.search(Reader(bytes)) { _, range in
      if range.lowerBound >= copied { result += bytes[copied..<range.lowerBound] + Self.mask.utf8 }
      copied = max(copied, range.upperBound)
    }
    return result + bytes[copied...]
  }
}

extension Leak {
  /// Enough to recognise a test value by, and nothing at all of a credential or a location.
  package var maskedValue: String {
    let mask = LeakScanner.mask
    let bytes = Array(value.utf8)
    switch kind {
    case .idfa where Reader(bytes).isUUID, .idfv where Reader(bytes).isUUID:
      return value.prefix(4) + mask
    case .email where bytes.contains(UInt8(ascii: "@")) && bytes.first?.isASCIILetter == true:
      return value.prefix(1) + mask + "@" + mask
    default:
      return mask
    }
  }
}
