import ATSCapFacts

/// What Apple's ClientHello lists besides versions and suites. No ATS key adds to these, so no offer
/// does: a server that needs more would otherwise seem to work.
enum AppleHello {
  typealias Entry = (number: UInt16, libsslName: String)

  static let groups: [Entry] = [(29, "X25519"), (23, "P-256"), (24, "P-384"), (25, "P-521")]

  /// The list of ALPN, as it is sent.
  static let protocols = ["h2", "http/1.1"].flatMap { [UInt8($0.utf8.count)] + $0.utf8 }

  static func signatureSchemes(of offer: TLSOffer) -> [Entry] {
    [
      (0x0403, "ecdsa_secp256r1_sha256"), (0x0804, "rsa_pss_rsae_sha256"),
      (0x0401, "rsa_pkcs1_sha256"), (0x0503, "ecdsa_secp384r1_sha384"),
      (0x0805, "rsa_pss_rsae_sha384"), (0x0501, "rsa_pkcs1_sha384"),
      (0x0806, "rsa_pss_rsae_sha512"), (0x0601, "rsa_pkcs1_sha512"),
    ] + (offer.acceptsSHA1Signatures ? [(0x0201, "rsa_pkcs1_sha1")] : [])
  }
}

extension HostName {
  /// RFC 6066, section 3, allows neither an address nor a trailing dot.
  var serverName: String? { address == nil ? withoutTrailingDot : nil }
}
