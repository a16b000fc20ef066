package import ATSCapAssessment
import ATSCapFacts
import ATSCapPolicy

/// A kind of fault that a vendor is told of, with the standards that name it and its fix.
package enum VendorConcern: CaseIterable {
  case cleartext, secret, weakTLS, certificate, disclosure, undeclaredData

  package func holds(for row: HostRow, in report: Report) -> Bool {
    switch self {
    case .cleartext, .weakTLS, .certificate: row.defects.contains { Self($0) == self }
    case .secret:
      row.leaks.contains { $0.kind == .credential || $0.isPasswordOrCard }
        || row.disclosures.contains(where: \.isPasswordOrCard)
    case .disclosure: !row.disclosures.isEmpty
    case .undeclaredData:
      report.findings.contains { $0.rule == .undeclaredData && $0.host == row.host.description }
    }
  }

  private init(_ defect: Defect) {
    self =
      switch defect {
      case .cleartext: .cleartext
      case .tlsVersion, .forwardSecrecy, .cipherSuite, .weakKey, .weakSignature, .niap: .weakTLS
      case .expired, .notYetValid, .nameMismatch, .untrusted, .certificateProfile, .pinMismatch:
        .certificate
      }
  }

  package var title: String {
    switch self {
    case .cleartext: "Traffic in cleartext"
    case .secret: "A credential or card number"
    case .undeclaredData: "Data that is sent but not declared"
    case .weakTLS: "Weak TLS"
    case .certificate: "A certificate that a device refuses"
    case .disclosure: "Personal data sent under TLS"
    }
  }

  /// From OWASP's testing guide and verification standard for mobile apps, and MITRE's list of
  /// weaknesses.
  package var references: (mastg: String, masvs: String, cwe: String) {
    switch self {
    case .cleartext: (MASTGTest.cleartextSeen.rawValue, "MASVS-NETWORK-1", "CWE-319")
    case .weakTLS: (MASTGTest.insecureTLSSeen.rawValue, "MASVS-NETWORK-1", "CWE-326")
    case .certificate: ("MASTG-TEST-0067", "MASVS-NETWORK-1", "CWE-295")
    case .secret, .disclosure, .undeclaredData:
      ("MASTG-TEST-0206 (written for Android)", "MASVS-PRIVACY-1", "CWE-359")
    }
  }

  package var fix: String {
    switch self {
    case .cleartext:
      "Serve these endpoints over HTTPS, and release an SDK that uses only that. Until then anyone on the network path can read and change this traffic, and each app needs an exception from App Transport Security for it."
    case .secret:
      "Unless the service needs it, stop collecting it and delete what you hold. Whatever crossed the network in cleartext must be replaced."
    case .undeclaredData:
      "If you keep this data, add it to NSPrivacyCollectedDataTypes in the SDK's privacy manifest. If not, say so to the app's team."
    case .weakTLS:
      "Offer TLS 1.2 or later with an ECDHE suite, and a certificate with a key of at least RSA-2048 or P-256 that is signed with SHA-256 or better."
    case .certificate:
      "Serve a certificate that names the host, is in date, and comes with its whole chain to a root that Apple trusts. Do not override trust evaluation in the SDK."
    case .disclosure:
      "Send only what the SDK needs, and declare each kind of data that you keep in the SDK's privacy manifest, under NSPrivacyCollectedDataTypes."
    }
  }
}
