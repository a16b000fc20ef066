import ATSCapFacts
package import ATSCapPolicy

/// What ATS does with one described load, and why.
package struct Explanation: Equatable, Encodable, Sendable {
  package struct Problem: Equatable, Encodable, Sendable {
    package var defect: Defect
    package var verdict: Verdict
    package var seen: String
    package var decision: Decision
  }

  package var schemaVersion = Report.currentSchemaVersion
  package var verdict: Verdict
  package var host: String
  package var os: String
  package var via: Loader
  /// Which part of the policy applies, as a clause.
  package var scope: String
  package var defects: [Defect]
  package var checks: [Check: Cell]
  package var shortfalls: [Problem]
  /// The entry that would admit a blocked load.
  package var missingException: Relaxation?
  /// As sentences without their full stops.
  package var caveats: [String]

  package init(of load: Load, under policy: Policy) {
    let judgement = policy.judge(load)
    verdict = judgement.verdict
    host = load.host.description
    os = policy.os.description
    via = load.loader
    scope =
      switch judgement.scope {
      case .outside(let reason): reason
      case .entry(let entry) where entry.isBuiltIn:
        "the system's own entry for \(entry.domain) decides"
      case .entry(let entry): "the entry for \(entry.domain) alone decides"
      case .off(let setting): "\(setting.key) turns ATS off"
      case .defaults: "no entry matches, so ATS's defaults apply"
      }
    defects = Set(judgement.shortfalls.map(\.defect)).sorted()
    checks = judgement.cells
    shortfalls = judgement.shortfalls.map {
      Problem(defect: $0.defect, verdict: $0.verdict, seen: $0.seen, decision: $0.decision)
    }
    if judgement.shortfalls.contains(where: { $0.verdict == .blocked && $0.remedy != nil }) {
      missingException = Relaxation(
        covering: judgement.shortfalls.compactMap { $0.remedy ?? $0.reliesOn })
    }
    caveats =
      judgement.caveats.sorted().map(\.explanation)
      + Set(checks.values.compactMap(\.blindSpot)).sorted().map(\.explanation)
  }
}
