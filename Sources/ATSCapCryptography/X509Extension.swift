import ATSCapWire
import CATSCapCrypto

/// What the checks of a path need to know about one extension of a certificate.
struct X509Extension {
  /// In dotted numbers.
  let identifier: String
  /// libcrypto's number for it, or `NID_undef`.
  let nid: Int32
  let isCritical: Bool
  /// Whether it is critical and cannot be parsed.
  let isUnreadable: Bool

  init(of certificate: OpaquePointer, at index: Int32) {
    let handle = X509_get_ext(certificate, index)
    identifier = objectText(X509_EXTENSION_get_object(handle), asNumbers: true)
    nid = OBJ_obj2nid(X509_EXTENSION_get_object(handle))
    isCritical = X509_EXTENSION_get_critical(handle) == 1
    isUnreadable = isCritical && atscap_extension_parses(certificate, index) == 0
  }

  /// Whether it may be critical, because SecCertificate.c has a parser for it or exempts it.
  var isKnownToApple: Bool {
    Self.parsed.contains(nid) || Self.others.contains(identifier)
      || [6, 11, 12, 13, 15].contains { identifier.hasPrefix("1.2.840.113635.100.\($0).") }
  }

  private static let parsed: Set = [
    NID_subject_key_identifier, NID_authority_key_identifier, NID_key_usage, NID_ext_key_usage,
    NID_private_key_usage_period, NID_subject_alt_name, NID_issuer_alt_name, NID_basic_constraints,
    NID_name_constraints, NID_crl_distribution_points, NID_certificate_policies,
    NID_policy_mappings, NID_policy_constraints, NID_inhibit_any_policy, NID_info_access,
    NID_sinfo_access, NID_qcStatements, NID_netscape_cert_type, NID_id_pkix_OCSP_noCheck,
  ]

  /// Entrust's version information, and three of the Car Connectivity Consortium.
  private static let others: Set = [
    "1.2.840.113533.7.65.0", "1.3.6.1.4.1.41577.5.1", "1.3.6.1.4.1.41577.5.8",
    "1.3.6.1.4.1.41577.5.9",
  ]
}

/// An object identifier's long name, or its dotted numbers if it has no name.
func objectText(_ object: OpaquePointer?, asNumbers: Bool) -> String {
  var text = [CChar](repeating: 0, count: 256)
  OBJ_obj2txt(&text, Int32(text.count), object, asNumbers ? 1 : 0)
  return text.withUnsafeBytes { Reader(lent: $0).textBeforeNUL }
}
