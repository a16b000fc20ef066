import ATSCapWire

/// What a Content-Type says. Clients often get it wrong, so content has the last word.
enum MediaType {
  /// Whether a server sends such a body alike to everyone.
  static func isAsset(_ type: Reader) -> Bool {
    var rest = type
    let family = rest.take(until: UInt8(ascii: "/"))
    if rest.startsMatching("json") { return false }
    let subtype = rest.take(until: UInt8(ascii: ";"))
    return family.isOne(of: "image video audio font model")
      || subtype.containsOne(
        of: "script css font wasm pdf zip pkix ocsp x509 pkcs mpegurl dash+xml mp4 shockwave cab-")
        && !subtype.containsMatch("gzip")
  }

  /// Nil unless a byte order mark or the charset says that `content` is UTF-16.
  static func utf16Order(of content: Reader, type: Reader) -> ByteOrder? {
    if content[0] == 0xFF && content[1] == 0xFE { return .little }
    if content[0] == 0xFE && content[1] == 0xFF { return .big }
    let charset = parameter("charset", of: type)
    guard charset.startsMatching("utf-16") else { return nil }
    // With no order named, the first character tells, since it is nearly always ASCII.
    return charset.matches("utf-16be") || charset.matches("utf-16") && content[0] == 0
      ? .big : .little
  }

  /// The value of a parameter, such as `name` in `form-data; name="file"`.
  @_lifetime(copy header)
  static func parameter(_ name: StaticString, of header: Reader) -> Reader {
    var rest = header
    while !rest.isEmpty {
      var value = rest.take(until: UInt8(ascii: ";"))
      guard value.take(until: UInt8(ascii: "=")).trimmed().matches(name) else { continue }
      value = value.trimmed()
      return value.consume("\"") ? value.take(until: UInt8(ascii: "\"")) : value
    }
    return rest
  }
}

/// What content starts like.
extension Reader {
  var startsLikeJSON: Bool {
    guard starts(with: "{") || starts(with: "[") else { return false }
    var rest = dropFirst()
    _ = rest.take(while: \.isASCIISpace)
    return rest.starts(with: "\"") || starts(with: "[") && rest[0]?.isOne(of: "{[") == true
  }

  var startsLikeXML: Bool {
    starts(with: "<") && (self[1]?.isOne(of: "?!") == true || self[1]?.isASCIILetter == true)
      && prefix(256).firstIndex(of: UInt8(ascii: ">")).map { self[$0 + 1] != nil } != false
  }

  var startsLikeHTML: Bool {
    starts(with: "<") && prefix(512).containsOne(of: "<html <head> <body> <div <script <meta <p>")
      || startsMatching("<!doctype html")
  }

  /// `key=`, with no space or line end soon after.
  var startsLikeForm: Bool {
    var rest = prefix(256)
    let key = rest.take { $0.isASCIIAlphanumeric || $0.isOne(of: "_-.%[]$") }
    return !key.isEmpty && rest.starts(with: "=")
      && rest.allSatisfy { $0 > 0x20 && $0 != UInt8(ascii: ";") }
  }

  /// Whether the first bytes are free of control characters.
  var startsLikeText: Bool { !Run(prefix(512)).classes.contains(.binary) }
}
