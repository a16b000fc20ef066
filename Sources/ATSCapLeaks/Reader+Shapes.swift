import ATSCapWire

/// What a whole value looks like.
extension Reader {
  /// Stands for "no value": a literal, a flag, a row of stars, or a macro that nobody expanded.
  var isPlaceholder: Bool {
    if allSatisfy({ $0.isOne(of: "*xX-._ ") }) { return true }
    let isWrapped =
      switch (self[0].map(Unicode.Scalar.init), self[count - 1].map(Unicode.Scalar.init)) {
      case ("{", "}"), ("$", "}"), ("[", "]"), ("<", ">"), ("(", ")"), ("%", "%"), ("_", "_"): true
      default: false
      }
    return isWrapped || startsMatching("your_") || startsMatching("your-")
      || isOne(
        of: """
          null nil none undefined unknown empty unset missing n/a na true false yes no on off 0 1 \
          -1 redacted hidden masked filtered required optional anonymous "" '' enabled disabled \
          denied granted authorized restricted notdetermined
          """)
  }

  /// A word that is sent while there is no session or id. It may still be someone's password.
  var isStandIn: Bool {
    isOne(
      of: """
        dummy fake default guest invalid expired deleted placeholder notset not_set not-set \
        nosession no-session loggedout logged_out logout unavailable $null
        """)
  }

  var isAllZeros: Bool { allSatisfy { $0.isOne(of: "0-") } }

  var isHexadecimal: Bool { allSatisfy { $0.hexDigitValue != nil } }

  /// The hexadecimal form of an MD5, SHA-1 or SHA-256.
  var isDigest: Bool { (count == 32 || count == 40 || count == 64) && isHexadecimal }

  /// An MD5 whose bytes were written without their leading zeros.
  var isMD5WithoutZeros: Bool { 26..<32 ~= count && isHexadecimal }

  /// With its dashes.
  var isUUID: Bool {
    count == 36
      && (0..<count).allSatisfy { offset in
        let isDash = offset == 8 || offset == 13 || offset == 18 || offset == 23
        return isDash ? self[offset] == UInt8(ascii: "-") : self[offset]?.hexDigitValue != nil
      }
  }

  /// Made by a machine: no spaces, and digits in it or too long for a word.
  var isToken: Bool {
    count >= 8 && allSatisfy { $0 > 0x20 && $0 < 0x7F }
      && firstIndex(of: Reader(literal: "://")) == nil
      && (count >= 24 || count(where: \.isASCIIDigit) > 0)
  }

  /// RFC 7519: a header that starts `{"`, a payload and a signature, which may be empty.
  var isJWT: Bool {
    hasPrefix("eyJ") && count >= 24 && count(where: { $0 == UInt8(ascii: ".") }) >= 2
  }

  /// 7 to 15 digits (E.164) with the usual punctuation, and neither a date nor a Unix time.
  var isPhoneNumber: Bool {
    guard count <= 24, allSatisfy({ $0.isASCIIDigit || $0.isOne(of: "+-(). ") }) else {
      return false
    }
    let digits = count(where: \.isASCIIDigit)
    let dots = count { $0 == UInt8(ascii: ".") }
    // No national number of these lengths starts with 1, and all times from 2001 to 2033 do.
    let isTime = digits == count && (digits == 10 || digits == 13) && starts(with: "1")
    let isDate = count == 10 && self[4] == UInt8(ascii: "-") && self[7] == UInt8(ascii: "-")
    let isFiller = count { $0.isASCIIDigit && $0 != self[count - 1] } <= 1
    // Other than in 415.555.0123 and 06.12.34.56.78, dots make a fraction, version or address.
    let isDotted = dots >= 4 || dots == 2 && self[count - 5] == UInt8(ascii: ".") && digits == 10
    return 7...15 ~= digits && (dots == 0 || isDotted) && !isTime && !isDate && !isFiller
      && !starts(with: "-")
  }

  /// A number with its country code, which passes for a phone's with no key to say so.
  var isInternationalPhoneNumber: Bool {
    guard starts(with: "+"), self[1] != UInt8(ascii: "0"), isPhoneNumber else { return false }
    let digits = count(where: \.isASCIIDigit)
    // Country code 1 has eleven digits; with ten or thirteen it is a signed Unix time.
    return self[1] == UInt8(ascii: "1") ? digits == 11 : 10...13 ~= digits
  }
}
