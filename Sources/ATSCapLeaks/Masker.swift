package import ATSCapFacts
package import ATSCapWire

/// Makes text safe for a report. A search reports only what it is sure of; this hides all that it
/// is not sure of as well, and every value that was found anywhere in the run.
package struct Masker: Sendable {
  static let mask = "***"
  /// Ends a text whose rest was not kept.
  static let cutMark = "…"

  /// Judges each piece of text. It is not the run's own, whose found values must stay as they are.
  private let judge = LeakScanner(knownValues: [:])
  private let values: KnownValues
  /// Those too short to be searched for, which are hidden where they are a whole piece.
  private let shortValues: Set<[UInt8]>
  private let forgottenLength: Int

  /// Knows the values that `scanner` has found so far, so make it once everything is read.
  package init(_ scanner: LeakScanner) {
    let found = scanner.foundValues.contents
    values = KnownValues(
      scanner.knownValues.spellings + found.values.flatMap(Spelling.all(ofFound:)))
    shortValues = found.values.filter { $0.count < Spelling.minimumLength }
    forgottenLength = found.forgottenLength
  }

  /// Hides the user info, the query's values, the fragment, and each path segment that could be
  /// sensitive.
  package func masked(url: String) -> String {
    let bytes = withoutValues(url)
    let parts = URLParts(Reader(bytes))
    var result = parts.scheme.text + (parts.userInfo.isEmpty ? "" : Self.mask + "@")
    result += parts.host.text + masked(pieces: parts.path, separators: "/")
    if !parts.query.isEmpty { result += "?" + masked(query: parts.query) }
    if !parts.fragment.isEmpty { result += "#" + Self.mask }
    return result
  }

  /// Hides each word of a header's text that could be sensitive.
  package func masked(text: String) -> String {
    let bytes = withoutValues(text)
    return masked(pieces: Reader(bytes), separators: " \t/;()")
  }

  /// Hides values alone, in text whose shape says nothing, such as a process's name or a version.
  package func masked(name: String) -> String {
    let bytes = withoutValues(name)
    return holdsValue(Reader(bytes)) ? Self.mask : Reader(bytes).text
  }

  /// Hides values and URLs in a sentence that was worded before it could be masked.
  package func masked(sentence: String) -> String {
    String(decoding: withoutValues(sentence), as: UTF8.self)
      .split(separator: " ", omittingEmptySubsequences: false).map { word in
        word.contains("://") ? masked(url: String(word)) : String(word)
      }.joined(separator: " ")
  }

  /// Hides the keys of a leak's place that are values elsewhere. A key that atscap knows stays,
  /// since to hide `password` would give that password away.
  package func masked(place: String) -> String {
    let bytes = Array(place.utf8)
    var (rest, result) = (Reader(bytes), "")
    while !rest.isEmpty {
      let key = rest.take { !$0.isOne(of: " .") }
      result += values.occur(in: key) && Meaning(of: key) == .none ? Self.mask : key.text
      result += rest.take { $0.isOne(of: " .") }.text
    }
    return result
  }

  private func masked(query: Reader) -> String {
    var items: [String] = []
    var rest = query
    while !rest.isEmpty {
      var value = rest.take(until: UInt8(ascii: "&"))
      var key: [UInt8] = []
      TextEncoding.percent.decode(value.take(until: UInt8(ascii: "=")), into: &key)
      let isBare = value.isEmpty || value.starts(with: "=")
      let shown = values.occur(in: Reader(key)) ? Self.mask : judge.shown(key: Reader(key))
      items.append(isBare ? Self.mask : shown + "=" + Self.mask)
    }
    return items.joined(separator: "&")
  }

  private func masked(pieces text: Reader, separators: StaticString) -> String {
    var result = ""
    var rest = text
    var scan = MessageScan(judge, role: .request)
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
        !scan.leaks.isEmpty || scan.wasIncomplete || plain.looksLikeData || holdsValue(plain)
        || isAfterScheme || plain.couldBeValue(of: previous) || piece.isCut
        // What is left around a hidden value may no longer have the shape that it had.
        || piece.containsMatch("***")
      result += isSensitive && !piece.isEmpty ? Self.mask : piece.text
      result += rest.take { $0.isOne(of: separators) }.text
      if !plain.isOne(of: "= :") { previous = Meaning(of: plain) }
      isAfterScheme = plain.isOne(of: "bearer") || piece.text == "Basic"
    }
    return result
  }

  private func holdsValue(_ piece: Reader) -> Bool {
    piece.count >= forgottenLength || values.occur(in: piece)
      || piece.count < Spelling.minimumLength && shortValues.contains([UInt8](piece))
  }

  /// Comes first, because a value may span several pieces.
  private func withoutValues(_ text: String) -> [UInt8] {
    let bytes = Array(text.utf8)
    let whole = Reader(bytes)
    var ranges: [Range<Int>] = []
    values.search(whole) { ranges.append($1) }
    // A capture or a log may also cut a text, and leaves no mark.
    let kept = whole.isCut ? whole.prefix(whole.count - Self.cutMark.utf8.count) : whole
    if let start = values.startOfCutValue(in: kept) { ranges.append(start..<bytes.count) }
    var result: [UInt8] = []
    var copied = 0
    for range in ranges.sorted(by: { $0.lowerBound < $1.lowerBound }) {
      if range.lowerBound >= copied { result += bytes[copied..<range.lowerBound] + Self.mask.utf8 }
      copied = max(copied, range.upperBound)
    }
    return result + bytes[copied...]
  }
}

extension Reader {
  /// The text of about the first `limit` bytes. A cut is marked, so that a `Masker` hides what is
  /// left of a value there.
  package func text(cutAt limit: Int) -> String {
    guard count > limit else { return text }
    var end = limit
    // The later bytes of a character in UTF-8 start with the bits 10.
    while end > limit - 3, let byte = self[end], byte >> 6 == 2 { end -= 1 }
    return prefix(end).text + Masker.cutMark
  }

  fileprivate var isCut: Bool { suffix(Masker.cutMark.utf8.count).text == Masker.cutMark }
}

extension Leak {
  /// Enough to recognise a test value by, and nothing at all of a credential or a location.
  /// A value that is masked already stays as it is.
  package var maskedValue: String {
    let mask = Masker.mask
    let bytes = Array(value.utf8)
    switch kind {
    case .idfa, .idfv:
      let isHint = value.dropFirst(4) == mask
      return Reader(bytes).isUUID || isHint ? value.prefix(4) + mask : mask
    case .email where bytes.contains(UInt8(ascii: "@")) && bytes.first?.isASCIILetter == true:
      return value.prefix(1) + mask + "@" + mask
    default:
      return mask
    }
  }
}
