import ATSCapAttribution
import ATSCapFacts
import ATSCapFindings
import ATSCapPolicy
import ATSCapReporting

/// What an `Analysis` found. Its description is the table that `atscap analyze` prints.
///
/// Rules, defects and kinds of leak are the strings of the JSON report, so that later releases can
/// add to them.
public struct AnalysisResult: CustomStringConvertible, Sendable {
  /// How a run ends.
  public enum Outcome: String, Sendable {
    /// No new finding reaches the threshold.
    case pass
    /// A new finding does.
    case fail
    /// The captures hold none of the app's traffic.
    case inconclusive
  }

  /// What the policy says of a host's traffic.
  public enum Verdict: String, Sendable {
    /// ATS would refuse it.
    case blocked
    /// Allowed only because of a key in the Info.plist.
    case excepted
    /// ATS does not govern this destination.
    case exempt
    /// Nothing wrong was seen, but something that ATS checks was not visible.
    case unverified
    /// Every check was seen and met.
    case pass
  }

  /// One row of the matrix.
  public struct Host: Sendable {
    /// In lower case, without a port.
    public let name: String
    /// The worst that its traffic showed.
    public let verdict: Verdict
    /// How it falls short, whether or not the policy excuses that: `cleartext`, `tls-version`.
    public let defects: [String]
    /// The kinds of sensitive value seen in cleartext: `idfa`, `email`.
    public let leaks: [String]
    /// The SDK behind it, if one is known.
    public let sdk: String?
  }

  /// One thing to act on.
  public struct Finding: Sendable {
    /// The same in every recording of the same problem.
    public let id: String
    /// Such as `blocked` or `leak`.
    public let rule: String
    /// `error`, `warning` or `note`.
    public let severity: String
    /// False if it is in the baseline, or waived.
    public let isNew: Bool
    /// The host that it concerns, if any.
    public let host: String?
    /// What was seen, where, and which key decided.
    public let message: String
  }

  /// How the run ended.
  public let outcome: Outcome
  /// Worst first.
  public let hosts: [Host]
  /// Gravest first.
  public let findings: [Finding]
  /// What to know about the captures themselves, such as that one is cut short.
  public let warnings: [String]

  private let report: Report

  init(_ report: Report) {
    self.report = report
    outcome = Outcome(rawValue: report.outcome.rawValue) ?? .fail
    hosts = report.hosts.map {
      Host(
        name: $0.host.description, verdict: Verdict(rawValue: $0.verdict.rawValue) ?? .blocked,
        defects: $0.defects.map(\.rawValue),
        leaks: $0.leaks.kinds.map(\.rawValue), sdk: $0.sdk?.name)
    }
    findings = report.findings.map {
      Finding(
        id: $0.id, rule: $0.rule.rawValue, severity: $0.severity.rawValue, isNew: $0.status == .new,
        host: $0.host, message: $0.message)
    }
    warnings = report.warnings.map(\.message)
  }

  /// The row for `name`, or nil if the app never contacted that host.
  public func host(_ name: String) -> Host? {
    let wanted = HostName(name).description
    return hosts.first { $0.name == wanted }
  }

  /// The JSON report, which can serve as a later run's baseline.
  public var json: String { ReportFormat.json.render(report) }

  /// The matrix and the findings, as a table.
  public var description: String { ReportFormat.table.render(report) }
}
