import ATSCapFacts
import ATSCapWire

extension MessageScan {
  /// Room for any key before a value in a User-Agent.
  private static let productNameLength = 64

  @inline(always)
  mutating func scan(header: HeaderName, name: Reader, value: Reader) {
    guard !header.isRoutine else { return }
    switch header {
    case .userAgent:
      // Some SDKs append fields. An address alone is that of a program's author.
      if value.firstIndex(of: UInt8(ascii: "=")) != nil { scan(value: Run(value)) }
      scanNamedUUIDs(in: value)
    case .authorization:
      scan(authorization: value.trimmed())
    case .cookie:
      var rest = value
      let start = findings.mark
      while !rest.isEmpty { scan(cookie: rest.take(until: UInt8(ascii: ";")), among: start) }
    case .setCookie:
      // HAR files join several with line ends.
      var lines = value
      let start = findings.mark
      while !lines.isEmpty {
        var attributes = lines.take(until: UInt8(ascii: "\n"))
        let cookie = attributes.take(until: UInt8(ascii: ";"))
        if !attributes.deletesCookie { scan(cookie: cookie, among: start) }
      }
    case .location, .referer:
      // A URL that was made for this user.
      subject = .user
      scan(url: value.trimmed())
    default:
      scan(value: Run(value), under: Meaning(of: name))
    }
  }

  /// `idfa/…` or `(IDFV: …)`. Found by the first dash, which most User-Agents do not have.
  private mutating func scanNamedUUIDs(in text: Reader) {
    var rest = text
    let first = findings.mark
    while let dash = rest.firstIndex(of: UInt8(ascii: "-")) {
      let start = max(0, dash - 8)
      let uuid = rest.dropFirst(start).prefix(36)
      guard uuid.isUUID else {
        rest = rest.dropFirst(dash + 1)
        continue
      }
      var before = text.prefix(text.count - rest.count + start).suffix(Self.productNameLength)
      var key = before.prefix(0)
      while !before.isEmpty {
        key = before.take { $0.isASCIIAlphanumeric || $0.isOne(of: "_-") }
        _ = before.take { !$0.isASCIIAlphanumeric }
      }
      let mark = findings.mark
      judge(uuid, as: Meaning(of: key))
      label(since: mark, key: key, among: first)
      rest = rest.dropFirst(start + uuid.count)
    }
  }

  /// RFC 9110, section 11.4. Many APIs leave out the scheme.
  private mutating func scan(authorization: Reader) {
    var rest = authorization
    let scheme = rest.take(until: UInt8(ascii: " "))
    let hasScheme = !rest.isEmpty || scheme.isOne(of: "basic bearer digest token negotiate ntlm")
    let credentials = hasScheme ? rest.trimmed() : scheme
    guard !credentials.isPlaceholder, !credentials.isStandIn else { return }
    if scheme.matches("basic") {
      let mark = findings.mark
      decode(credentials, from: .base64, as: "base64") { scan, decoded in
        scan.scan(userAndPassword: decoded, detail: Leak.basicAuthentication)
      }
      // A password must not hide behind a token in the same header.
      findings.distinguish(since: mark, as: Reader(literal: "basic"))
    } else {
      addCredential(credentials, detail: credentials.isJWT ? "JWT" : nil)
      scan(value: Run(credentials))
    }
  }

  private mutating func scan(cookie: Reader, among start: Findings.Mark) {
    var rest = cookie
    let name = rest.take(until: UInt8(ascii: "=")).trimmed()
    let value = rest.trimmed()
    guard !value.isEmpty, !value.isOne(of: "\"\" deleted null undefined") else { return }
    let mark = findings.mark
    let meaning = Meaning(of: name)
    let isSecret = meaning.isCredential
    let isLogin = (isSecret || name.suggestsLogin) && !value.isPlaceholder && !value.isStandIn
    if isLogin || !hasPlainCookie {
      report(
        .cookie, cookie.trimmed(), isMinor: !isLogin,
        doubt: isLogin && name.suggestsOnlySession ? .session : nil, ignoringKey: !isLogin)
      hasPlainCookie = hasPlainCookie || !isLogin
    }
    subject = .user
    // A login cookie is reported once, as a cookie. One of Google's is called `SSID`.
    scan(escaped: Run(value), under: isSecret || meaning == .wifi ? .none : meaning)
    label(since: mark, key: name, among: start)
  }
}

extension HeaderName {
  /// Whether it can hold only known values.
  var isRoutine: Bool {
    switch self {
    case .routine, .accept, .host, .contentType, .contentLength, .contentEncoding,
      .transferEncoding:
      true
    default: false
    }
  }
}

extension Reader {
  fileprivate var suggestsLogin: Bool {
    let isLogin = namesSession || namesAccount
    // Analytics have sessions too, and forms have tokens.
    return isLogin && !containsOne(of: "csrf xsrf verification author_ _hj _ga _uet _pk_ amplitude")
      && !containsOne(of: "time expir")
  }

  fileprivate var suggestsOnlySession: Bool { namesSession && !namesAccount }

  private var namesSession: Bool { containsOne(of: "sess") || suffix(3).matches("sid") }

  private var namesAccount: Bool {
    containsOne(of: "auth login logged token jwt remember passport identity") || isOne(of: "sso")
  }

  /// Of the attributes of a Set-Cookie header.
  fileprivate var deletesCookie: Bool {
    containsOne(of: "max-age=0 max-age=-") || containsMatch("1970 00:")
  }
}
