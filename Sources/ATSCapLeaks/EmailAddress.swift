import ATSCapWire

/// An e-mail address inside other text.
struct EmailAddress: ~Escapable {
  /// RFC 5321, section 4.5.3.1. They also keep the search linear.
  private static let localLimit = 64
  private static let domainLimit = 255

  let bytes: Reader
  private let local: Reader
  private let topLevelDomain: Reader

  /// The address around the at sign at `offset`. Nil for `icon@2x.png` and `package@1.2.3`.
  @_lifetime(copy text)
  init?(in text: Reader, around offset: Int) {
    var start = offset
    while let byte = text[start - 1], byte.isASCIIAlphanumeric || byte.isOne(of: "._+-") {
      start -= 1
      if offset - start > Self.localLimit { return nil }
    }
    var rest = text.dropFirst(offset + 1).prefix(Self.domainLimit)
    var domain = rest.take { $0.isASCIIAlphanumeric || $0.isOne(of: ".-") }
    // The full stop of a sentence.
    while domain.suffix(1).starts(with: ".") { domain = domain.prefix(domain.count - 1) }
    guard start < offset, domain[0]?.isASCIIAlphanumeric == true, !rest.starts(with: "_"),
      let dot = domain.lastIndex(of: ".")
    else { return nil }
    let ending = domain.dropFirst(dot + 1)
    guard ending.count >= 2, ending.allSatisfy(\.isASCIILetter), !Self.isFileExtension(ending),
      !Self.isScaleOrVersion(domain.prefix(dot)),
      !Self.namesNoPerson(text.prefix(offset).dropFirst(start), at: domain)
    else { return nil }
    bytes = text.prefix(offset + 1 + domain.count).dropFirst(start)
    local = text.prefix(offset).dropFirst(start)
    topLevelDomain = ending
  }

  /// Whether it is an organisation's address, such as one for support.
  var isRole: Bool {
    local.isOne(
      of: """
        abuse admin billing careers contact feedback git hello help hostmaster info jobs legal \
        mail marketing no-reply noreply donotreply office postmaster press privacy root sales \
        security service support team webmaster
        """)
  }

  /// Whether it passes for an address with no key to say so, unlike `user@host.local` or
  /// `handler@com.example.Module`.
  var isUnmistakable: Bool {
    let isCommon = topLevelDomain.isOne(
      of: """
        com net org edu gov mil int biz info name pro app dev xyz email online site tech cloud \
        store shop live club example test invalid
        """)
    return (isCommon || topLevelDomain.count == 2) && local.count > 1 && !isRole
  }

  /// SSH names its algorithms `name@domain` (RFC 4251, section 6), error reporters their keys,
  /// and Google its service accounts and calendars.
  private static func namesNoPerson(_ local: Reader, at domain: Reader) -> Bool {
    domain.isOne(of: "openssh.com libssh.org lysator.liu.se ssh.com tartarus.org")
      || domain.containsOne(of: ".gserviceaccount.com .calendar.google.com")
      || local.isUUID || local.isDigest
  }

  private static func isFileExtension(_ ending: Reader) -> Bool {
    ending.isOne(
      of: """
        png jpg jpeg gif webp svg heic avif ico pdf js mjs ts css json xml html htm php txt map \
        gz zip plist woff ttf otf mov wav caf
        """)
  }

  /// `2x`, `1.5x`, `1.2.3` and `1.2.3-beta`, but not the `163` of `163.com`.
  private static func isScaleOrVersion(_ labels: Reader) -> Bool {
    var rest = labels
    guard !rest.take(while: \.isASCIIDigit).isEmpty else { return false }
    return rest.matches("x") || rest.starts(with: ".") && rest[1]?.isASCIIDigit == true
  }
}
