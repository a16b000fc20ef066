import ATSCapCorrelator
import ATSCapFacts

/// A finding as a `result` (section 3.27).
struct SARIFResult: Encodable {
  private struct Suppression: Encodable {
    let kind = "external"
    let status = "accepted"
    let justification: String
  }

  private struct Properties: Encodable {
    let host: String?
    let sdk: String?
    let mastg: [MASTGTest]
  }

  private let ruleId: String
  private let level: Finding.Severity
  private let message: SARIFMessage
  private let locations: [Location]
  private var relatedLocations: [Location]?
  private let partialFingerprints: Fingerprints
  private let baselineState: String?
  /// Empty, rather than absent, says that waivers were looked at.
  private var suppressions: [Suppression] = []
  private var properties: Properties?

  init(_ finding: Finding, in report: Report, newHosts: Set<String>) {
    let location = Location(of: finding, in: report)
    let member = finding.location?.pathInArchive == nil ? nil : finding.location?.phrase
    ruleId = finding.rule.rawValue
    level = finding.severity
    message = SARIFMessage(finding.message + (member.map { " See \($0)." } ?? ""))
    locations = [location]
    relatedLocations = finding.evidence.map {
      [Location(file: $0.capture, message: SARIFMessage(report.describe($0)))]
    }
    partialFingerprints = Fingerprints(id: finding.id)
    // A waiver hides whether the baseline had the finding, unless the baseline lacked its host.
    let isNew = finding.status == .new || finding.host.map(newHosts.contains) == true
    baselineState =
      report.changes == nil ? nil : isNew && finding.status != .known ? "new" : "unchanged"
    suppressions = finding.waiver.map { [Suppression(justification: $0.sentence.printable)] } ?? []
    properties = Properties(
      host: finding.host?.printable, sdk: finding.sdk?.printable,
      mastg: MASTGTest.all(for: finding.rule).filter { $0.concerns(finding) })
  }

  init(inconclusive report: Report) {
    let reasons = report.warnings.filter { $0.kind == .noAppTraffic }.map(\.message)
    ruleId = SARIFRule.inconclusive.id
    level = .error
    message = SARIFMessage(([Report.noTrafficSentence] + reasons).joined(separator: " "))
    locations = [Location(of: nil, in: report)]
    partialFingerprints = Fingerprints(id: ruleId)
    baselineState = report.changes == nil ? nil : "new"
  }
}

private struct Fingerprints: Encodable {
  private enum CodingKeys: String, CodingKey {
    case id = "atscapFindingId/v1"
    case primaryLocationLineHash
  }

  private let id: String
  /// The one that GitHub reads. Left to itself it would hash the line, which findings share.
  private let primaryLocationLineHash: String

  init(id: String) {
    // FNV-1a, because `Hasher` differs from run to run.
    let hash = id.utf8.reduce(0xCBF2_9CE4_8422_2325 as UInt64) {
      ($0 ^ UInt64($1)) &* 0x100_0000_01B3
    }
    self.id = id.printable
    primaryLocationLineHash = String(hash, radix: 16, width: 16) + ":1"
  }
}

private struct Location: Encodable {
  private struct Physical: Encodable {
    struct Artifact: Encodable {
      let uri: String
    }

    struct Region: Encodable {
      let startLine: Int
    }

    let artifactLocation: Artifact
    let region: Region
  }

  private let physicalLocation: Physical
  private let message: SARIFMessage?

  /// GitHub wants a line even of a binary file.
  init(file: String, line: Int? = nil, message: SARIFMessage? = nil) {
    physicalLocation = Physical(
      artifactLocation: Physical.Artifact(uri: Self.uri(of: file)),
      region: Physical.Region(startLine: max(1, line ?? 1)))
    self.message = message
  }

  /// The Info.plist wherever there is one: GitHub tells alerts apart by path, and a capture's
  /// name tends to change with every run.
  init(of finding: Finding?, in report: Report) {
    if let place = finding?.location {
      self.init(file: place.file, line: place.pathInArchive == nil ? place.line : nil)
    } else if let app = report.policy.bundles.first {
      self.init(file: app.file, line: app.pathInArchive == nil ? app.line : nil)
    } else {
      self.init(file: finding?.evidence?.capture ?? report.captures.first?.name ?? "")
    }
  }

  /// An absolute path becomes a `file:` URI, which GitHub makes relative to the checkout.
  private static func uri(of path: String) -> String {
    let segments = path.utf8.split(separator: UInt8(ascii: "/")).map { segment in
      segment.map { byte in
        let character = Character(Unicode.Scalar(byte))
        let isUnreserved =
          character.isASCII
          && (character.isLetter || character.isNumber || "-._~".contains(character))
        return isUnreserved ? String(character) : "%" + [byte].hex.uppercased()
      }.joined()
    }
    let relative = segments.filter { $0 != "." }.joined(separator: "/")
    if path.utf8.first == UInt8(ascii: "/") { return "file:///" + relative }
    return relative.isEmpty ? "." : relative
  }
}
