/// The kinds of finding, gravest first. The raw values stand in reports and waivers.
package enum Rule: String, CaseIterable, Codable, Ranked {
  case blocked
  case bypassesATS = "bypasses-ats"
  case badCertificate = "bad-certificate"
  case leak
  case missingException = "missing-exception"
  case insecureSDK = "insecure-sdk"
  case broadException = "broad-exception"
  case policyProblem = "policy-problem"
  case handshakeFailed = "handshake-failed"
  case certificateTransparency = "certificate-transparency"
  case trackingDomain = "tracking-domain"
  case privacyManifest = "privacy-manifest"
  case unusedException = "unused-exception"
  case needsJustification = "needs-justification"
  case disclosure
}
