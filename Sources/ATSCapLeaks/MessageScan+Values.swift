import ATSCapWire

/// One value of any format, and the layers that may be inside it.
extension MessageScan {
  /// Nothing that is found without a key is shorter than `a@b.cc`.
  private static let shortestValue = 6
  /// Nor, if it has no marks, than a phone number with its country code.
  private static let shortestPlainValue = 11
  /// Base64 this long is decoded even if it does not start as text.
  private static let binaryBase64Length = 32
  /// Enough for two coordinates at full precision.
  static let positionLength = 96

  @inline(always)
  mutating func scan(value: Run, under meaning: Meaning = .none) {
    let bytes = value.bytes
    let mark = findings.mark
    if meaning.isSensitive { judge(bytes.trimmed(), as: meaning) }
    if Self.mayHoldMore(value) { look(inside: value, under: meaning) }
    if wantsEveryValue { finish(value: bytes, since: mark) }
  }

  /// Whether a value could tell something even under a key that tells nothing.
  @inline(always)
  static func mayHoldMore(_ value: Run) -> Bool {
    value.bytes.count
      >= (value.classes.containsAny(of: .marks) ? shortestValue : shortestPlainValue)
  }

  /// Gives its meaning. Keys can be data too, as in a map from address to account.
  @inline(always)
  mutating func scan(key: Run) -> Meaning {
    if key.classes.containsAny(of: .at + .opening) { look(inside: key, under: .none) }
    return (trail == nil ? nil : vendorMeaning(of: key.bytes)) ?? Meaning(of: key.bytes)
  }

  @inline(never)
  private mutating func look(inside value: Run, under meaning: Meaning) {
    let bytes = value.bytes.trimmed()
    if meaning == .harmless { return }
    if value.classes.contains(.binary) { return scan(binary: value.bytes) }
    if bytes.startsLikeXML { return descend(into: "xml") { $0.scan(xml: bytes) } }
    if !value.classes.contains(.letter) { judgeNumbers(bytes, under: meaning) }
    // Links to maps write a place as `@48.858,2.294,15z`.
    if bytes.starts(with: "@") { judge(bytes.dropFirst(), as: .position) }
    if value.classes.isSubset(of: .base64) && Base64.isWrapped(bytes) {
      scan(base64: bytes, under: meaning)
    } else {
      scan(words: bytes, under: meaning)
    }
  }

  /// Text of no known grammar: a token, a sentence, a log line, `os=17; idfa=…`.
  private mutating func scan(words text: Reader, under outerMeaning: Meaning) {
    var rest = text
    var key = text.prefix(0)
    var meaning = outerMeaning
    let first = findings.mark
    while !rest.isEmpty {
      let mark = findings.mark
      let start = rest
      let word = rest.take(before: .word.inverted)
      if start.startsLikeJSON {
        descend(into: "json") { $0.scanJSONValue(&rest, under: meaning) }
        if rest.count == start.count { return }
      } else if word.bytes.isEmpty {
        rest = rest.dropFirst()
        continue
      } else if word.startsURL(before: rest) {
        rest = start
        let url = rest.take(before: .urlEnd).bytes
        descend(into: nil) { $0.scan(nestedURL: url) }
      } else {
        if !key.isEmpty {
          judge(meaning == .position ? start.prefix(Self.positionLength) : word.bytes, as: meaning)
        }
        if word.classes.contains(.at),
          let network = text.accessPoint(endingIn: word.bytes, at: text.count - start.count)
        {
          if role == .request { report(.wifi, network) }
          (key, meaning) = (text.prefix(0), outerMeaning)
        } else {
          scan(word: word, under: meaning)
        }
      }
      // What looks like a key inside a credential is a part of it.
      label(since: mark, key: outerMeaning.isCredential ? text.prefix(0) : key, among: first)
      (key, meaning) = (text.prefix(0), outerMeaning)
      if let assigned = assignedMeaning(of: word.bytes, before: rest) {
        (key, meaning) = (word.bytes, assigned)
      }
    }
  }

  /// Nil unless the word is a key and a value follows it.
  private func assignedMeaning(of word: Reader, before text: Reader) -> Meaning? {
    var rest = text
    _ = rest.consume("\"") || rest.consume("'")
    let gap = rest.take { $0.isOne(of: " =:") }
    let isQuoted = rest.consume("\"") || rest.consume("'")
    guard !gap.trimmed().isEmpty, let next = rest[0], !next.isOne(of: "&;,\"'\r\n") else {
      return nil
    }
    let meaning = Meaning(of: word)
    // Neither "Wrong password: try again" nor `password={password}` gives one away.
    let isProse = !isQuoted && gap.count > 1 && !(role == .request && rest.startsWithLoneToken)
    if meaning.isCredential && (isProse || next.isOne(of: "{[(<$/?")) { return nil }
    // Prose in a response is an article or a notice.
    return isProse && role == .response ? nil : meaning
  }

  private mutating func scan(word: Run, under meaning: Meaning) {
    let bytes = word.bytes
    guard bytes.count >= Self.shortestValue else { return }
    if word.classes.contains(.percent) && TextEncoding.hasPercentEscape(bytes) {
      decode(bytes, from: .percent, as: "percent") { $0.scan(value: Run($1), under: meaning) }
    } else if word.classes.contains(.at) {
      findEmailAddress(in: bytes, under: meaning)
    } else if bytes.isJWT {
      scan(jwt: bytes, under: meaning)
    } else if word.classes.isSubset(of: .base64) {
      sample(identifier: bytes, under: meaning)
      scan(base64: bytes, under: meaning)
    }
  }

  /// Bytes that a binary format holds apart from text: a string, a raw id or a further document.
  mutating func scan(data: Reader, under meaning: Meaning) {
    guard !data.startsLikeText else { return scan(value: Run(data), under: meaning) }
    let mark = findings.mark
    // A UUID has 16 bytes, and a digest or a token of Apple's push service has 32.
    if meaning.isSensitive && (data.count == 16 || data.count == 32) {
      var digits = Array([UInt8](data).hex.utf8)
      for dash in [8, 13, 18, 23] where data.count == 16 {
        digits.insert(UInt8(ascii: "-"), at: dash)
      }
      judge(Reader(digits), as: meaning)
    }
    descend(into: nil) { $0.scan(content: data) }
    findKnownValues(in: data, since: mark)
  }

  private mutating func scan(jwt: Reader, under meaning: Meaning) {
    // Cursors and CSRF tokens are signed in the same way.
    if meaning != .other { addCredential(jwt, detail: "JWT") }
    var rest = jwt
    _ = rest.take(until: UInt8(ascii: "."))
    decode(rest.take(until: UInt8(ascii: ".")), from: .base64, as: "JWT") { scan, claims in
      scan.scan(content: claims)
    }
  }

  private mutating func scan(base64 text: Reader, under meaning: Meaning) {
    guard text.count >= Base64.minimumLength else { return }
    if Base64.startsAsText(text) {
      decode(text, from: .base64, as: "base64") { scan, decoded in
        scan.scan(value: Run(decoded), under: meaning)
      }
    } else if text.count >= Self.binaryBase64Length && !text.isUUID && !text.isHexadecimal {
      decode(text, from: .base64, as: "base64") { $0.scan(content: $1) }
    }
  }
}

extension Run {
  /// Whether this word is a scheme, or a path with the first key of its query.
  fileprivate func startsURL(before rest: Reader) -> Bool {
    rest.hasPrefix("://")
      || classes.contains(.question) && !bytes.suffix(1).starts(with: "?") && rest.starts(with: "=")
  }
}

extension Reader {
  /// Whether one token fills the rest of the line, as in YAML or a pasted header.
  fileprivate var startsWithLoneToken: Bool {
    var rest = prefix(512)
    return rest.take(before: .lineEnd).bytes.isToken
  }
  /// `BSSID@SSID`, as some SDKs write a Wi-Fi network, if `word` at `offset` holds its at sign.
  @_lifetime(copy self)
  fileprivate func accessPoint(endingIn word: Reader, at offset: Int) -> Reader? {
    let length = "00:00:00:00:00:00".utf8.count
    let sign = offset + (word.firstIndex(of: UInt8(ascii: "@")) ?? 0)
    guard sign >= length, prefix(sign).suffix(length).isMACAddress else { return nil }
    return prefix(offset + word.count).dropFirst(sign - length)
  }
}
