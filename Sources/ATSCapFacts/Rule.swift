/// The kinds of finding, gravest first. The raw values stand in reports and waivers.
/// All else about a rule is in its `descriptor`.
package enum Rule: String, CaseIterable, Ranked {
  case refusedOnDevice = "refused-on-device"
  case blocked
  case bypassesATS = "bypasses-ats"
  case badCertificate = "bad-certificate"
  case leak
  case forbiddenKey = "forbidden-key"
  case notFullyRead = "not-fully-read"
  case missingException = "missing-exception"
  case insecureSDK = "insecure-sdk"
  case broadException = "broad-exception"
  case policyProblem = "policy-problem"
  case handshakeFailed = "handshake-failed"
  case certificateTransparency = "certificate-transparency"
  case trackingDomain = "tracking-domain"
  case privacyManifest = "privacy-manifest"
  case lostCoverage = "lost-coverage"
  case newSDK = "new-sdk"
  case httpsAvailable = "https-available"
  case unusedException = "unused-exception"
  case hardCodedURL = "hard-coded-url"
  case needsJustification = "needs-justification"
  case undeclaredData = "undeclared-data"
  case disclosure
}
