import ATSCapFacts
import ATSCapWire
import CATSCapCrypto
import CATSCapPsl

/// Owns one of libcrypto's certificates, and reads its facts.
///
/// Sendable because nothing changes it once `init` has made libcrypto cache its extensions.
final class X509Certificate: @unchecked Sendable {
  let handle: OpaquePointer
  let facts: Certificate
  let extensions: [X509Extension]
  /// Whether its basic constraints say CA:TRUE.
  let isAuthority: Bool

  convenience init?(der: Reader) {
    let parsed = der.withUnsafeBytes { bytes in
      var cursor = bytes.bytePointer
      return d2i_X509(nil, &cursor, bytes.count)
    }
    ERR_clear_error()
    guard let parsed else { return nil }
    self.init(owning: parsed, digest: Digest.sha256.hash(der).hex)
  }

  convenience init(owning handle: OpaquePointer) {
    self.init(owning: handle, digest: Self.sha256 { i2d_X509(handle, $0) })
  }

  private init(owning handle: OpaquePointer, digest: String) {
    self.handle = handle
    let extensions = (0..<max(0, X509_get_ext_count(handle))).map {
      X509Extension(of: handle, at: $0)
    }
    let isAuthority = X509_get_extension_flags(handle) & UInt32(EXFLAG_CA) != 0
    (self.extensions, self.isAuthority) = (extensions, isAuthority)
    var facts = Certificate(digest: digest)
    let (subject, issuer) = (X509_get_subject_name(handle), X509_get_issuer_name(handle))
    facts.keyDigest = Self.sha256 { i2d_X509_PUBKEY(X509_get_X509_PUBKEY(handle), $0) }
    facts.commonName = Self.text(NID_commonName, in: subject)
    facts.subject = Self.label(of: subject)
    facts.issuer = Self.label(of: issuer)
    facts.issuerOrganization = Self.text(NID_organizationName, in: issuer)
    // A date that cannot be read makes the certificate never valid.
    facts.notBefore =
      Self.time { ASN1_TIME_to_tm(X509_get0_notBefore(handle), $0) }
      ?? Timestamp(seconds: .max)
    facts.notAfter =
      Self.time { ASN1_TIME_to_tm(X509_get0_notAfter(handle), $0) }
      ?? Timestamp(seconds: .min)
    facts.key = Self.key(of: handle)
    facts.signature = Self.signature(of: handle)
    facts.isSelfSigned = X509_self_signed(handle, 0) == 1
    facts.usage = Self.usage(of: handle)
    let hasCriticalNames = extensions.contains { $0.nid == NID_subject_alt_name && $0.isCritical }
    facts.lacksSubject =
      X509_NAME_entry_count(subject) == 0 && (isAuthority || !hasCriticalNames)
    facts.authorityKeyIdentifier = atscap_authority_key_id(handle).map { Self.bytes(of: $0).hex }
    facts.hasIssuerURL = atscap_has_issuer_url(handle) != 0
    facts.embeddedSCTLogs = Int(atscap_embedded_sct_logs(handle))
    Self.readAlternativeNames(of: handle, into: &facts)
    facts.suffixWildcards = facts.dnsNames.filter(Self.isSuffixWildcard)
    self.facts = facts
    ERR_clear_error()
  }

  deinit {
    X509_free(handle)
  }

  /// By name and key identifier. Whether the signature holds is for `PathBuilder` to check.
  func claimsIssuer(_ issuer: X509Certificate) -> Bool {
    guard X509_NAME_cmp(X509_get_issuer_name(handle), X509_get_subject_name(issuer.handle)) == 0
    else { return false }
    guard let wanted = X509_get0_authority_key_id(handle),
      let offered = X509_get0_subject_key_id(issuer.handle)
    else { return true }
    return ASN1_OCTET_STRING_cmp(wanted, offered) == 0
  }

  private static func readAlternativeNames(of handle: OpaquePointer, into facts: inout Certificate)
  {
    guard let names = atscap_alternative_names(handle) else { return }
    defer { GENERAL_NAMES_free(names) }
    for index in 0..<max(0, atscap_names_count(names)) {
      var type: Int32 = 0
      guard let value = GENERAL_NAME_get0_value(atscap_names_at(names, index), &type),
        type == GEN_DNS || type == GEN_IPADD
      else { continue }
      let content = bytes(of: value)
      var input = Reader(content)
      if type == GEN_DNS {
        facts.dnsNames.append(input.text.asciiLowercased)
      } else if input.count == 4, let address = try? input.u32() {
        facts.addresses.append(IPAddress(v4: address))
      } else if input.count == 16, let high = try? input.u64(), let low = try? input.u64() {
        facts.addresses.append(IPAddress(high: high, low: low))
      }
    }
  }

  /// Apple's list of registry suffixes is private. It admits `*.googleapis.com`, so the ICANN
  /// section of the Public Suffix List stands in for it.
  private static func isSuffixWildcard(_ name: String) -> Bool {
    name.hasPrefix("*.")
      && psl_is_public_suffix2(
        psl_builtin(), String(name.dropFirst(2)), PSL_TYPE_ICANN | PSL_TYPE_NO_STAR_RULE) == 1
  }

  private static func usage(of handle: OpaquePointer) -> Certificate.Usage? {
    guard X509_get_extension_flags(handle) & UInt32(EXFLAG_XKUSAGE) != 0 else { return nil }
    let usages: [(flag: Int32, usage: Certificate.Usage)] = [
      (XKU_SSL_SERVER, .server), (XKU_ANYEKU, .any), (XKU_SGC, .serverGatedCrypto),
    ]
    let flags = X509_get_extended_key_usage(handle)
    return usages.first { flags & UInt32($0.flag) != 0 }?.usage ?? .other
  }

  private static func key(of handle: OpaquePointer) -> Certificate.PublicKey {
    guard let key = X509_get0_pubkey(handle) else {
      return Certificate.PublicKey(algorithm: .other("unreadable"), bits: 0)
    }
    var algorithm = algorithm(EVP_PKEY_get_base_id(key))
    // Apple reads RSA keys only under the plain identifier, and only NIST's prime curves.
    if algorithm == .rsaPSS { algorithm = .other("RSASSA-PSS") }
    if algorithm == .ellipticCurve {
      var name = [CChar](repeating: 0, count: 64)
      EVP_PKEY_get_group_name(key, &name, name.count, nil)
      let curve = OBJ_sn2nid(name)
      let isNIST = EC_curve_nid2nist(curve).map { String(cString: $0).hasPrefix("P-") } == true
      if !isNIST {
        algorithm = curve == NID_undef ? .other("unnamed curve") : Self.algorithm(curve)
      }
    }
    return Certificate.PublicKey(algorithm: algorithm, bits: Int(EVP_PKEY_get_bits(key)))
  }

  private static func signature(of handle: OpaquePointer) -> Certificate.Signature {
    var (digest, key) = (NID_undef, NID_undef)
    X509_get_signature_info(handle, &digest, &key, nil, nil)
    let hashes: [Int32: Certificate.Hash] = [
      NID_md2: .md2, NID_md4: .md4, NID_md5: .md5, NID_sha1: .sha1, NID_sha224: .sha224,
      NID_sha256: .sha256, NID_sha384: .sha384, NID_sha512: .sha512,
    ]
    let name = objectText(atscap_signature_algorithm(handle), asNumbers: false)
    return Certificate.Signature(
      name: name, algorithm: key == NID_undef ? .other(name) : algorithm(key), hash: hashes[digest])
  }

  private static func algorithm(_ nid: Int32) -> Certificate.Algorithm {
    switch nid {
    case NID_rsaEncryption, NID_rsa: .rsa
    case NID_rsassaPss: .rsaPSS
    case NID_X9_62_id_ecPublicKey: .ellipticCurve
    default: .other(OBJ_nid2sn(nid).map(String.init(cString:)) ?? "unknown")
    }
  }

  private static func label(of name: OpaquePointer?) -> String {
    text(NID_commonName, in: name) ?? text(NID_organizationName, in: name) ?? "(no name)"
  }

  private static func text(_ nid: Int32, in name: OpaquePointer?) -> String? {
    let index = X509_NAME_get_index_by_NID(name, nid, -1)
    guard index >= 0, let value = X509_NAME_ENTRY_get_data(X509_NAME_get_entry(name, index))
    else { return nil }
    return allocated { ASN1_STRING_to_UTF8($0, value) }.map {
      String(decoding: $0.prefix(256), as: UTF8.self)
    }
  }

  private static func time(_ read: (UnsafeMutablePointer<tm>) -> Int32) -> Timestamp? {
    var parts = tm()
    return read(&parts) == 1 ? Timestamp(seconds: timegm(&parts)) : nil
  }

  /// The content of an `ASN1_STRING`. Swift cannot name that type, which OpenSSL 4 made opaque.
  private static func bytes(of string: UnsafeRawPointer) -> [UInt8] {
    Array(
      UnsafeBufferPointer(
        start: atscap_string_data(string), count: Int(atscap_string_length(string))))
  }

  private typealias Writer = (UnsafeMutablePointer<UnsafeMutablePointer<UInt8>?>) -> Int32

  /// The bytes from a function that allocates its own output.
  private static func allocated(by write: Writer) -> [UInt8]? {
    var output: UnsafeMutablePointer<UInt8>?
    let count = write(&output)
    defer { atscap_free(output) }
    return count < 0 ? nil : Array(UnsafeBufferPointer(start: output, count: Int(count)))
  }

  private static func sha256(of write: Writer) -> String {
    let encoded = allocated(by: write) ?? []
    return Digest.sha256.hash(Reader(encoded)).hex
  }
}
