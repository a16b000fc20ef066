import ATSCapFacts
import ATSCapWire

/// URLs, and the forms that share the grammar of their queries.
extension MessageScan {
  mutating func scan(url: Reader) {
    let parts = URLParts(url)
    if !parts.userInfo.isEmpty {
      descend(into: "user info") { $0.scan(userInfo: parts.userInfo) }
    }
    descend(into: "path") { $0.scan(path: parts.path) }
    if !parts.query.isEmpty {
      descend(into: "query") { $0.scan(form: parts.query, sentTo: parts.path) }
    }
    // OAuth's implicit flow returns its token in the fragment, written as a query.
    if !parts.fragment.isEmpty { descend(into: "fragment") { $0.scan(form: parts.fragment) } }
  }

  /// A URL inside a value. Those in a response's body are links to other things.
  mutating func scan(nestedURL url: Reader) {
    let outer = subject
    if role == .response && subject == .unknown { subject = .other }
    scan(url: url)
    subject = outer
  }

  mutating func scan(form: Reader, sentTo path: Reader = Reader()) {
    var rest = form
    let first = findings.mark
    var needsSiblings = false
    var isAdRequest: Bool?
    while !rest.isEmpty {
      let start = rest
      let mark = findings.mark
      let key = rest.take(before: .equals + .ampersand)
      let hasValue = rest.consume("=")
      let value = rest.take(before: .ampersand)
      if hasValue && !value.bytes.isEmpty && !value.bytes.starts(with: "=") {
        let meaning = scan(escaped: value, underKey: key)
        if meaning.involvesSiblings {
          // An escaped value cannot be told as it is, and the second reading decodes it.
          needsSiblings =
            needsSiblings || value.classes.contains(.percent)
            || meaning.needsSiblings(for: value.bytes)
        } else if meaning == .session {
          isAdRequest = isAdRequest ?? Self.isAdRequest(form, path: path)
          if isAdRequest == false { scan(sessionID: value.bytes, key: key.bytes) }
        }
      } else {
        // A bare value, which may end in the padding of base64.
        let depth = depth
        trail?.leave(depth: depth)
        scan(escaped: Run(start.prefix(start.count - rest.count)), under: .none)
      }
      label(since: mark, among: first)
      rest = rest.dropFirst()
    }
    if needsSiblings { judge(siblings: Sibling.all(inForm: form), among: first) }
    findKnownValues(in: form, since: first)
  }

  /// Gives the key's meaning.
  @inline(always)
  private mutating func scan(escaped value: Run, underKey key: Run) -> Meaning {
    guard key.classes.contains(.percent) else { return scan(escaped: value, underPlainKey: key) }
    var meaning = Meaning.none
    let depth = depth
    trail?.leave(depth: depth)
    decode(key.bytes, from: .percent) { meaning = $0.scan(escaped: value, underPlainKey: Run($1)) }
    return meaning
  }

  private mutating func scan(escaped value: Run, underPlainKey key: Run) -> Meaning {
    let mark = findings.mark
    let meaning = scan(key: key)
    scan(escaped: value, under: meaning)
    label(since: mark, key: key.bytes, among: mark)
    return meaning
  }

  @inline(never)
  private mutating func scan(sessionID value: Reader, key: Reader) {
    let mark = findings.mark
    decode(value, from: .percent) { $0.judge(sessionID: $1) }
    var name: [UInt8] = []
    TextEncoding.percent.decode(key, into: &name)
    label(since: mark, key: Reader(name), among: mark)
  }

  /// The session of a request for an advertisement opens no account.
  @inline(never)
  private static func isAdRequest(_ form: Reader, path: Reader) -> Bool {
    var segments = path
    while !segments.isEmpty {
      var segment = segments.take(until: UInt8(ascii: "/"))
      let name = segment.take(until: UInt8(ascii: "."))
      if name.isOne(of: "ad getad getads adrequest adserver adserve vast") { return true }
    }
    return Sibling.all(inForm: form).contains { $0.meaning == .advertising }
  }

  /// A value that its format percent-encodes, so that this is not a layer worth naming.
  @inline(always)
  mutating func scan(escaped value: Run, under meaning: Meaning) {
    guard value.classes.contains(.percent) else { return scan(value: value, under: meaning) }
    let isDocument = value.bytes.prefix(3).isOne(of: "%7b %5b %3c")
    decode(value.bytes, from: isDocument ? .form : .percent) {
      $0.scan(value: Run($1), under: meaning)
    }
  }

  private mutating func scan(userInfo: Reader) {
    // A name alone in a link is public, as is the key in a crash reporter's address.
    if layers == 1 || userInfo.firstIndex(of: UInt8(ascii: ":")) != nil {
      decode(userInfo, from: .percent) { $0.scan(userAndPassword: $1) }
    }
  }

  /// `user:password`. An API key may stand in for the user, with no password.
  mutating func scan(userAndPassword text: Reader, detail: String? = nil) {
    var password = text
    let user = password.take(until: UInt8(ascii: ":"))
    if !password.isPlaceholder {
      addCredential(text, detail: detail ?? Leak.password)
    } else if !user.isPlaceholder {
      addCredential(text, detail: detail, doubt: .appKey)
    }
    findEmailAddress(in: user, under: .email)
  }

  /// A segment may be the key of the next, as in `/idfa/…`.
  private mutating func scan(path: Reader) {
    var rest = path
    var previous = path.prefix(0)
    let first = findings.mark
    while !rest.isEmpty {
      let start = rest
      let mark = findings.mark
      let segment = rest.take(before: .slash)
      var meaning = Meaning.none
      if segment.classes.contains(.digit) {
        meaning = Meaning(of: previous)
        if segment.classes.contains(.other) { judgeCoordinates(startingPath: start) }
      }
      scan(escaped: segment, under: meaning.inPath)
      label(since: mark, among: first)
      previous = segment.bytes
      rest = rest.dropFirst()
    }
    findKnownValues(in: path, since: first)
  }
}

extension Meaning {
  /// What follows `/password/` or `/auth/` is usually an action or a file, and what follows
  /// `/email/` a message's id.
  fileprivate var inPath: Meaning {
    switch self {
    case .password, .possiblePassword, .possibleSecret, .possibleIDFA, .email, .birthDate: .none
    case .secret, .appKey: .possibleSecret
    default: self
    }
  }
}

extension Sibling {
  fileprivate static func all(inForm form: Reader) -> [Sibling] {
    var siblings: [Sibling] = []
    var rest = form
    while !rest.isEmpty {
      var value = rest.take(until: UInt8(ascii: "&"))
      var key: [UInt8] = []
      TextEncoding.percent.decode(value.take(until: UInt8(ascii: "=")), into: &key)
      siblings.append(Sibling(key: Reader(key), value: value, encoding: .percent))
    }
    return siblings
  }
}
