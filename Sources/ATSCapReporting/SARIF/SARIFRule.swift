import ATSCapCorrelator
import ATSCapFacts
import ATSCapPolicy

/// A `reportingDescriptor` (section 3.49).
struct SARIFRule: Encodable {
  /// Not a rule of atscap's, but a log without results would read as a pass.
  static let inconclusive = SARIFRule(
    id: "inconclusive",
    help: RuleHelp(
      title: "The capture holds none of the app's traffic",
      description: Report.noTrafficSentence,
      remedy:
        "Record while the app is in use, and check that `--app` or `--process` names its executable."
    ), level: .error, tests: [], score: nil)

  private struct Help: Encodable {
    let text: String
    let markdown: String
  }

  private struct Configuration: Encodable {
    let level: Finding.Severity
  }

  private struct Properties: Encodable {
    enum CodingKeys: String, CodingKey {
      case tags
      case score = "security-severity"
    }

    let tags: [String]
    let score: String?
  }

  let id: String
  private let shortDescription: SARIFMessage
  private let fullDescription: SARIFMessage
  private let help: Help
  private let defaultConfiguration: Configuration
  private let properties: Properties

  init(_ rule: Rule) {
    self.init(
      id: rule.rawValue, help: rule.help, level: rule.severity, tests: MASTGTest.all(for: rule),
      score: rule.securityScore)
  }

  private init(
    id: String, help: RuleHelp, level: Finding.Severity, tests: [MASTGTest], score: String?
  ) {
    let references = tests.map { "\($0.rawValue) (\($0.subject))" }
    let paragraphs =
      [help.description, help.remedy] + (tests.isEmpty ? [] : ["OWASP: \(references.listed())."])
    self.id = id
    shortDescription = SARIFMessage(help.title)
    fullDescription = SARIFMessage(help.description)
    self.help = Help(
      text: paragraphs.joined(separator: " "), markdown: paragraphs.joined(separator: "\n\n"))
    defaultConfiguration = Configuration(level: level)
    properties = Properties(
      tags: (score == nil ? [] : ["security"]) + tests.map(\.rawValue), score: score)
  }
}

extension Rule {
  /// GitHub shows 7 and up as high, 4 and up as medium. A rule without a score keeps its level.
  fileprivate var securityScore: String? {
    switch self {
    case .blocked, .bypassesATS, .badCertificate, .leak: "7.5"
    case .insecureSDK, .broadException: "5.0"
    case .missingException, .policyProblem, .handshakeFailed, .certificateTransparency,
      .trackingDomain, .privacyManifest, .unusedException, .needsJustification, .disclosure:
      nil
    }
  }
}

/// A test of OWASP's Mobile Application Security Testing Guide.
enum MASTGTest: String, Encodable {
  case cleartextSeen = "MASTG-TEST-0236"
  case insecureTLSSeen = "MASTG-TEST-0348"
  case cleartextAllowed = "MASTG-TEST-0322"
  case weakTLSAllowed = "MASTG-TEST-0342"
  case lowLevelAPIs = "MASTG-TEST-0323"

  fileprivate var subject: String {
    switch self {
    case .cleartextSeen: "cleartext seen on the network"
    case .insecureTLSSeen: "insecure TLS seen on the network"
    case .cleartextAllowed: "cleartext allowed by ATS settings"
    case .weakTLSAllowed: "weak TLS exceptions"
    case .lowLevelAPIs: "low-level networking APIs"
    }
  }

  /// The tests on which findings of this rule may bear.
  static func all(for rule: Rule) -> [MASTGTest] {
    switch rule {
    case .blocked, .missingException, .insecureSDK: [.cleartextSeen, .insecureTLSSeen]
    case .bypassesATS: [.cleartextSeen, .insecureTLSSeen, .lowLevelAPIs]
    case .leak: [.cleartextSeen]
    case .broadException, .unusedException, .needsJustification:
      [.cleartextAllowed, .weakTLSAllowed]
    case .badCertificate, .policyProblem, .handshakeFailed, .certificateTransparency,
      .trackingDomain, .privacyManifest, .disclosure:
      []
    }
  }

  func concerns(_ finding: Finding) -> Bool {
    let key = finding.key ?? ""
    // By their ends, which the legacy names share.
    return switch self {
    case .cleartextSeen: finding.defect == .cleartext || finding.rule == .leak
    case .insecureTLSSeen: [.tlsVersion, .forwardSecrecy, .cipherSuite].contains(finding.defect)
    case .cleartextAllowed:
      key.hasSuffix("InsecureHTTPLoads") || key.hasPrefix(ATSKey.arbitraryLoads.rawValue)
    case .weakTLSAllowed: key.hasSuffix("MinimumTLSVersion") || key.hasSuffix("ForwardSecrecy")
    case .lowLevelAPIs: true
    }
  }
}
