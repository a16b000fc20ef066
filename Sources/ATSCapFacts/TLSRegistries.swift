// Numbers that IANA assigns. Those that every hello compares are inlinable, and not
// `RawRepresentable`, whose generic `==` is never specialised across modules.

@usableFromInline
package struct TLSVersion: Hashable, Comparable, Sendable {
  @usableFromInline package let rawValue: UInt16

  @inlinable package init(rawValue: UInt16) {
    self.rawValue = rawValue
  }

  @inlinable package static var ssl3: Self { Self(rawValue: 0x0300) }
  @inlinable package static var tls10: Self { Self(rawValue: 0x0301) }
  @inlinable package static var tls11: Self { Self(rawValue: 0x0302) }
  @inlinable package static var tls12: Self { Self(rawValue: 0x0303) }
  @inlinable package static var tls13: Self { Self(rawValue: 0x0304) }

  /// The IETF's drafts of TLS 1.3 begin with 7F, and Meta's variants of them with FB.
  @inlinable package var isDraft: Bool { rawValue >> 8 == 0x7F || rawValue >> 8 == 0xFB }

  /// A draft counts as the version that it became.
  @inlinable package var released: Self { isDraft ? .tls13 : self }

  /// The inverse of `name`.
  package init?(name: String) {
    let number = name.split(separator: "0x").last.flatMap { UInt16($0, radix: 16) }
    let values = [0x0002, 0x0300, 0x0301, 0x0302, 0x0303, 0x0304, number ?? 0]
    guard let version = values.map(Self.init).first(where: { $0.name == name }) else { return nil }
    self = version
  }

  /// As `NSExceptionMinimumTLSVersion` spells it.
  package var name: String {
    switch rawValue {
    case 0x0002: "SSLv2"
    case 0x0300: "SSLv3"
    case 0x0301...0x0304: "TLSv1.\(rawValue - 0x0301)"
    default: (isDraft ? "TLSv1.3 draft 0x" : "0x") + String(rawValue, radix: 16, width: 4)
    }
  }

  @inlinable package static func < (left: Self, right: Self) -> Bool {
    left.rawValue < right.rawValue
  }

  @inlinable package static func == (left: Self, right: Self) -> Bool {
    left.rawValue == right.rawValue
  }
}

@usableFromInline
package struct CipherSuite: Hashable, Sendable, ExpressibleByIntegerLiteral {
  @usableFromInline package let rawValue: UInt16

  @inlinable package init(rawValue: UInt16) {
    self.rawValue = rawValue
  }

  @inlinable package init(integerLiteral value: UInt16) {
    rawValue = value
  }

  /// An IANA name in either case, with or without `TLS_`, or a number such as `0xC02F`.
  package init?(name: String) {
    let wanted = name.uppercased()
    let listed = Self.names.first { $0.value == wanted || $0.value == "TLS_" + wanted }?.key
    let number = wanted.hasPrefix("0X") ? UInt16(wanted.dropFirst(2), radix: 16) : nil
    guard let value = listed ?? number else { return nil }
    rawValue = value
  }

  package static var allNames: [String] { names.values.sorted() }

  package var name: String { Self.names[rawValue] ?? "0x" + String(rawValue, radix: 16, width: 4) }

  @inlinable package var isForTLS13: Bool { rawValue >> 8 == 0x13 }

  @inlinable package static func == (left: Self, right: Self) -> Bool {
    left.rawValue == right.rawValue
  }
}

@usableFromInline
package struct TLSExtension: Hashable, Sendable {
  @usableFromInline package let rawValue: UInt16

  @inlinable package init(rawValue: UInt16) {
    self.rawValue = rawValue
  }

  @inlinable package static var serverName: Self { Self(rawValue: 0) }
  @inlinable package static var statusRequest: Self { Self(rawValue: 5) }
  @inlinable package static var signatureAlgorithms: Self { Self(rawValue: 13) }
  @inlinable package static var alpn: Self { Self(rawValue: 16) }
  @inlinable package static var certificateTimestamps: Self { Self(rawValue: 18) }
  @inlinable package static var encryptThenMAC: Self { Self(rawValue: 22) }
  @inlinable package static var extendedMasterSecret: Self { Self(rawValue: 23) }
  @inlinable package static var compressCertificate: Self { Self(rawValue: 27) }
  @inlinable package static var preSharedKey: Self { Self(rawValue: 41) }
  @inlinable package static var supportedVersions: Self { Self(rawValue: 43) }
  @inlinable package static var applicationSettings: Self { Self(rawValue: 17613) }
  @inlinable package static var oldApplicationSettings: Self { Self(rawValue: 17513) }
  @inlinable package static var encryptedClientHello: Self { Self(rawValue: 0xFE0D) }

  @inlinable package static func == (left: Self, right: Self) -> Bool {
    left.rawValue == right.rawValue
  }
}

/// RFC 8446, section 6.
package struct AlertDescription: RawRepresentable, Hashable, Sendable {
  package let rawValue: UInt8

  package init(rawValue: UInt8) {
    self.rawValue = rawValue
  }

  package var name: String { Self.names[rawValue] ?? "alert \(rawValue)" }

  private static let names: [UInt8: String] = [
    0: "close_notify", 10: "unexpected_message", 20: "bad_record_mac", 22: "record_overflow",
    40: "handshake_failure", 42: "bad_certificate", 43: "unsupported_certificate",
    44: "certificate_revoked", 45: "certificate_expired", 46: "certificate_unknown",
    47: "illegal_parameter", 48: "unknown_ca", 49: "access_denied", 50: "decode_error",
    51: "decrypt_error", 70: "protocol_version", 71: "insufficient_security",
    80: "internal_error", 86: "inappropriate_fallback", 90: "user_canceled",
    109: "missing_extension", 110: "unsupported_extension", 112: "unrecognized_name",
    113: "bad_certificate_status_response", 115: "unknown_psk_identity",
    116: "certificate_required", 120: "no_application_protocol", 121: "ech_required",
  ]
}

extension UInt16 {
  /// A value that clients send only to keep servers tolerant (RFC 8701).
  @inlinable package var isGREASE: Bool { self & 0x0F0F == 0x0A0A && self >> 8 == self & 0xFF }
}
