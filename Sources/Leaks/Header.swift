import Wire

/// How a header is searched.
enum Header {
  /// Written by the HTTP stack, or an id of the request: it can hold only known values.
  case routine
  case userAgent
  case authorization
  case cookie, setCookie
  /// Holds a URL that was made for this user.
  case link
  case other

  /// This runs for every header, so names are told apart by their length first.
  init(name: Reader) {
    @inline(__always) func named(_ lowercase: StaticString) -> Bool { name.isName(lowercase) }
    self =
      switch name.count {
      case 3 where named("age") || named("via"): .routine
      case 4 where named("host") || named("date") || named("etag") || named("vary"): .routine
      case 5 where named("range"): .routine
      case 6 where named("accept") || named("server") || named("pragma"): .routine
      case 6 where named("cookie"): .cookie
      case 7 where named("expires"): .routine
      case 7 where named("referer"): .link
      case 8 where named("location"): .link
      case 10 where named("connection") || named("keep-alive"): .routine
      case 10 where named("user-agent"): .userAgent
      case 10 where named("set-cookie"): .setCookie
      case 12 where named("content-type") || named("x-request-id"): .routine
      case 13 where named("cache-control") || named("last-modified"): .routine
      case 13 where named("if-none-match") || named("accept-ranges"): .routine
      case 13 where named("authorization"): .authorization
      case 14 where named("content-length"): .routine
      case 15 where named("accept-language") || named("accept-encoding"): .routine
      case 16 where named("content-encoding") || named("www-authenticate"): .routine
      case 17 where named("transfer-encoding") || named("if-modified-since"): .routine
      case 19 where named("proxy-authorization"): .authorization
      default: .other
      }
  }
}

extension Reader {
  /// `matches` for names of up to 24 letters and dashes, in words that may overlap. The lengths
  /// must be equal.
  @inline(__always)
  fileprivate func isName(_ lowercase: StaticString) -> Bool {
    let name = Reader(literal: lowercase)
    if name.count < 4 { return matches(lowercase) }
    if name.count < 8 {
      return agrees(with: name, UInt32.self, at: 0)
        && agrees(with: name, UInt32.self, at: name.count - 4)
    }
    return agrees(with: name, UInt64.self, at: 0)
      && agrees(with: name, UInt64.self, at: name.count - 8)
      && (name.count <= 16 || agrees(with: name, UInt64.self, at: 8))
  }

  @inline(__always)
  private func agrees<Word: FixedWidthInteger & BitwiseCopyable>(
    with name: Reader, _ type: Word.Type, at offset: Int
  ) -> Bool {
    guard let ours = try? load(type, at: offset), let theirs = try? name.load(type, at: offset)
    else { return false }
    return ours | Word(truncatingIfNeeded: 0x2020_2020_2020_2020 as UInt64) == theirs
  }
}
