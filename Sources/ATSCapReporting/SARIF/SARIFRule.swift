import ATSCapFacts
import ATSCapFindings
import ATSCapPolicy

/// A `reportingDescriptor` (section 3.49).
struct SARIFRule: Encodable {
  /// Not a rule of atscap's, but a log without results would read as a pass.
  static let inconclusive = SARIFRule(
    id: "inconclusive", title: "The capture holds none of the app's traffic",
    description: Report.noTrafficSentence,
    remedy:
      "Record while the app is in use, and check that `--app` or `--process` names its executable.",
    level: .error, tests: [], score: nil)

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

  init(_ rule: Open<Rule>) {
    let descriptor = rule.descriptor
    self.init(
      id: rule.rawValue, title: descriptor.title, description: descriptor.description,
      remedy: descriptor.remedy, level: descriptor.severity, tests: descriptor.references,
      score: descriptor.securityScore)
  }

  private init(
    id: String, title: String, description: String, remedy: String, level: Finding.Severity,
    tests: [MASTGTest], score: String?
  ) {
    let references = tests.map { "\($0.rawValue) (\($0.title))" }
    let paragraphs =
      [description, remedy] + (tests.isEmpty ? [] : ["OWASP: \(references.listed())."])
    self.id = id.printable
    shortDescription = SARIFMessage(title)
    fullDescription = SARIFMessage(description)
    self.help = Help(
      text: paragraphs.joined(separator: " "), markdown: paragraphs.joined(separator: "\n\n"))
    defaultConfiguration = Configuration(level: level)
    properties = Properties(
      tags: (score == nil ? [] : ["security"]) + tests.map(\.rawValue), score: score)
  }
}
