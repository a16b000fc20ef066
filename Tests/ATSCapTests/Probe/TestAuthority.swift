import CATSCapCrypto
import Foundation

/// A root made for this run, so that its certificates are in date whenever the tests run.
final class TestAuthority: @unchecked Sendable {
  static let shared = TestAuthority(name: "Probe Test Root")

  /// A certificate and its key, which live as long as the process.
  struct Identity: @unchecked Sendable {
    let certificate: OpaquePointer?
    let key: OpaquePointer?

    var der: [UInt8] {
      var bytes: UnsafeMutablePointer<UInt8>?
      let count = i2d_X509(certificate, &bytes)
      defer { atscap_free(bytes) }
      return Array(UnsafeBufferPointer(start: bytes, count: Int(count)))
    }
  }

  private let root: Identity

  init(name: String) {
    root = Self.make(
      name, key: Self.newKey(isRSA: false), days: -90...400, issuer: nil,
      extensions: [NID_basic_constraints: "critical,CA:TRUE"])
  }

  var pem: [UInt8] {
    let memory = BIO_new(BIO_s_mem())
    defer { BIO_free(memory) }
    PEM_write_bio_X509(memory, root.certificate)
    return [UInt8](unsafeUninitializedCapacity: 4096) {
      $1 = Int(BIO_read(memory, $0.baseAddress, 4096))
    }
  }

  /// `names` is a subjectAltName, such as `DNS:a.example`. `days` count from today.
  func issue(for names: String, key: OpaquePointer?, days: ClosedRange<Int>) -> Identity {
    Self.make(
      "leaf", key: key, days: days, issuer: root,
      extensions: [NID_subject_alt_name: names, NID_ext_key_usage: "serverAuth"])
  }

  static func newKey(isRSA: Bool) -> OpaquePointer? {
    let context = EVP_PKEY_CTX_new_from_name(nil, isRSA ? "RSA" : "EC", nil)
    defer { EVP_PKEY_CTX_free(context) }
    var key: OpaquePointer?
    EVP_PKEY_keygen_init(context)
    if !isRSA { EVP_PKEY_CTX_set_group_name(context, "P-256") }
    EVP_PKEY_generate(context, &key)
    return key
  }

  private static func make(
    _ name: String, key: OpaquePointer?, days: ClosedRange<Int>, issuer: Identity?,
    extensions: [Int32: String]
  ) -> Identity {
    let certificate = X509_new()
    X509_set_version(certificate, 2)
    ASN1_INTEGER_set(X509_get_serialNumber(certificate), .random(in: 1...1 << 40))
    X509_NAME_add_entry_by_txt(
      X509_get_subject_name(certificate), "CN", MBSTRING_ASC, name, -1, -1, 0)
    X509_set_issuer_name(certificate, X509_get_subject_name(issuer?.certificate ?? certificate))
    X509_gmtime_adj(X509_getm_notBefore(certificate), days.lowerBound * 86_400)
    X509_gmtime_adj(X509_getm_notAfter(certificate), days.upperBound * 86_400)
    X509_set_pubkey(certificate, key)
    for (kind, value) in extensions {
      X509_add_ext(certificate, X509V3_EXT_conf_nid(nil, nil, kind, value), -1)
    }
    X509_sign(certificate, issuer?.key ?? key, EVP_sha256())
    return Identity(certificate: certificate, key: key)
  }
}
