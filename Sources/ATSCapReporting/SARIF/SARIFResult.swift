import ATSCapFacts
import ATSCapFindings

#if canImport(FoundationEssentials)
  import FoundationEssentials
#else
  import Foundation
#endif

/// A finding as a `result` (section 3.27).
struct SARIFResult: Encodable {

  private struct Properties: Encodable {
    let host: String?
    let sdk: String?
    let mastg: [String]
  }

  private let ruleId: String
  private let level: Finding.Severity
  private let message: SARIFMessage
  private let locations: [Location]
  private var relatedLocations: [Location]?
  private let partialFingerprints: Fingerprints
  private let baselineState: String?

  private var properties: Properties?

  init(_ finding: Finding, in report: Report) {
    let location = Location(of: finding, in: report)
    let member = finding.location?.pathInArchive == nil ? nil : finding.location?.phrase
    ruleId = finding.rule.rawValue.printable
    level = finding.severity
    message = SARIFMessage(finding.message + (member.map { " See \($0)." } ?? ""))
    locations = [location]
    relatedLocations = finding.evidence.map {
      [Location(file: $0.file, message: SARIFMessage(report.describe($0)))]
    }
    partialFingerprints = Fingerprints(id: finding.id.printable)
    baselineState = report.changes == nil ? nil : finding.status == .new ? "new" : "unchanged"

    properties = Properties(
      host: finding.host?.printable, sdk: finding.sdk?.printable,
      mastg: finding.rule.descriptor.references.filter { $0.concerns(finding) }.map(\.rawValue))
  }

  init(inconclusive report: Report) {
    let reasons = report.warnings.filter { $0.kind == .noAppTraffic }.map(\.message)
    ruleId = SARIFRule.inconclusive.id
    level = .error
    message = SARIFMessage(([report.noTrafficReason] + reasons).joined(separator: " "))
    locations = [Location(of: nil, in: report)]
    partialFingerprints = Fingerprints(id: ruleId)
    baselineState = report.changes == nil ? nil : "new"
  }
}

/// `primaryLocationLineHash` is left to GitHub's uploader, which warns of any value but its own.
private struct Fingerprints: Encodable {
  private enum CodingKeys: String, CodingKey {
    case id = "atscapFindingId/v1"
  }

  let id: String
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
      self.init(file: finding?.evidence?.file ?? report.captures.first?.name ?? "")
    }
  }

  /// An absolute path becomes a `file:` URI, which GitHub makes relative to the checkout.
  private static func uri(of path: String) -> String {
    // A colon in the first segment would read as a scheme.
    let relative = URL(
      filePath: "/" + path.split(separator: "/").filter { $0 != "." }.joined(separator: "/"),
      directoryHint: .notDirectory
    ).path(percentEncoded: true).dropFirst().replacing(":", with: "%3A")
    if path.utf8.first == UInt8(ascii: "/") { return "file:///" + relative }
    return relative.isEmpty ? "." : String(relative)
  }
}
