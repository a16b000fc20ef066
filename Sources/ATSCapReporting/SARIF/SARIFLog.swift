import ATSCapFacts
import ATSCapFindings

/// A SARIF 2.1.0 log, with what GitHub's "SARIF support for code scanning" asks for.
///
/// Fixed and waived findings are left out: GitHub ignores `suppressions`, and closes an alert only
/// when its result is missing.
struct SARIFLog: Encodable {
  /// GitHub refuses a run with more. The gravest are kept.
  static let resultLimit = 25_000

  private enum CodingKeys: String, CodingKey {
    case schema = "$schema"
    case version, runs
  }

  private let schema = "https://json.schemastore.org/sarif-2.1.0.json"
  private let version = "2.1.0"
  let runs: [Run]

  init(_ report: Report) {

    let results =
      (report.lacksTraffic ? [SARIFResult(inconclusive: report)] : [])
      + report.findings.filter { $0.status != .waived }.map { SARIFResult($0, in: report) }
    var notices = report.notices
    if results.count > Self.resultLimit {
      notices.append(
        "Only the gravest \(Self.resultLimit) of \(results.count) results are here, since GitHub takes no more. The JSON report has all."
      )
    }
    let invocation = Invocation(
      executionSuccessful: report.outcome != .inconclusive,
      toolExecutionNotifications: notices.map { Notification(message: SARIFMessage($0)) })
    runs = [
      Run(
        tool: Tool(report), invocations: [invocation],
        results: Array(results.prefix(Self.resultLimit)),
        properties: Run.Properties(
          outcome: report.outcome, probedChecks: Run.Probed.all(in: report)))
    ]
  }

  struct Run: Encodable {
    struct Properties: Encodable {
      let outcome: Report.Outcome
      let probedChecks: [Probed]?
    }

    /// A check that passed gives no result, so those that rest on a probe are listed here.
    struct Probed: Encodable {
      let host: String
      let checks: [String]
      let probedOn: String?

      static func all(in report: Report) -> [Probed]? {
        let all = report.hosts.filter { !$0.probedChecks.isEmpty }.map {
          Probed(
            host: $0.name.printable, checks: $0.probedChecks.map(\.rawValue),
            probedOn: $0.probe?.time?.day)
        }
        return all.isEmpty ? nil : all
      }
    }

    let tool: Tool
    let invocations: [Invocation]
    let results: [SARIFResult]
    let properties: Properties
  }

  struct Tool: Encodable {
    struct Driver: Encodable {
      let name = "atscap"
      let semanticVersion = toolVersion
      let rules: [SARIFRule]
    }

    let driver: Driver

    init(_ report: Report) {
      let rules = Set(Rule.allCases.map(Open.known) + report.findings.map(\.rule)).sorted()
      driver = Driver(rules: rules.map(SARIFRule.init) + [.inconclusive])
    }
  }

  struct Invocation: Encodable {
    let executionSuccessful: Bool
    let toolExecutionNotifications: [Notification]
  }

  struct Notification: Encodable {
    let level = "warning"
    let message: SARIFMessage
  }
}

/// Plain text, in which braces would be placeholders and brackets links (sections 3.11.5, 3.11.6).
struct SARIFMessage: Encodable {
  private var text = ""

  init(_ content: String) {
    for scalar in content.printable.unicodeScalars {
      switch scalar {
      case "{", "}": text.unicodeScalars.append(scalar)
      case "[", "]", "\\": text += "\\"
      default: break
      }
      text.unicodeScalars.append(scalar)
    }
  }
}
