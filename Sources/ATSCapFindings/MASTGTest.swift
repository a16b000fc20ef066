import ATSCapFacts
import ATSCapPolicy

/// A test of OWASP's Mobile Application Security Testing Guide.
package enum MASTGTest: String, Sendable {
  case cleartextSeen = "MASTG-TEST-0236"
  case insecureTLSSeen = "MASTG-TEST-0348"
  case hardCodedURLs = "MASTG-TEST-0321"
  case cleartextAllowed = "MASTG-TEST-0322"
  case weakTLSAllowed = "MASTG-TEST-0342"
  case lowLevelAPIs = "MASTG-TEST-0323"

  package var title: String {
    switch self {
    case .cleartextSeen: "cleartext seen on the network"
    case .insecureTLSSeen: "an insecure TLS version seen on the network"
    case .hardCodedURLs: "hard-coded HTTP URLs"
    case .cleartextAllowed: "cleartext allowed by ATS settings"
    case .weakTLSAllowed: "weak TLS exceptions"
    case .lowLevelAPIs: "low-level networking APIs"
    }
  }

  package func concerns(_ finding: Finding) -> Bool {
    let key = finding.key ?? ""
    // By their ends, which the legacy names share.
    return switch self {
    case .cleartextSeen: finding.defect == .cleartext || finding.rule == .leak
    case .insecureTLSSeen: finding.defect == .tlsVersion
    case .cleartextAllowed:
      key.hasSuffix("InsecureHTTPLoads") || key.hasPrefix(ATSKey.arbitraryLoads.rawValue)
    case .weakTLSAllowed:
      key.hasSuffix("MinimumTLSVersion") || key.hasSuffix("ForwardSecrecy")
        || key == ATSKey.arbitraryLoads.rawValue
    case .hardCodedURLs, .lowLevelAPIs: true
    }
  }
}
