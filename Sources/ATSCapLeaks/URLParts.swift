import ATSCapWire

/// A URL or a request's target, split as in RFC 3986, section 3, without the delimiters.
struct URLParts: ~Escapable {
  /// With its `://`.
  let scheme: Reader
  let userInfo: Reader
  let host: Reader
  let path: Reader
  let query: Reader
  let fragment: Reader

  @inline(always) @_lifetime(copy url)
  init(_ url: Reader) {
    var afterHash = url
    var afterQuestion = afterHash.take(until: UInt8(ascii: "#"))
    var rest = afterQuestion.take(until: UInt8(ascii: "?"))
    fragment = afterHash
    query = afterQuestion

    let slash = rest.starts(with: "/") ? 0 : rest.firstIndex(of: UInt8(ascii: "/")) ?? 0
    let hasScheme = slash > 0 && rest.dropFirst(slash - 1).hasPrefix("://")
    scheme = rest.take(upTo: hasScheme ? slash + 2 : 0)
    let authority = rest.take { hasScheme && $0 != UInt8(ascii: "/") }
    let at = authority.lastIndex(of: "@") ?? -1
    userInfo = authority.prefix(at)
    host = authority.dropFirst(at + 1)
    path = rest
  }
}
