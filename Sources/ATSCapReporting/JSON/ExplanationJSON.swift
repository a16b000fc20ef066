import ATSCapAdvice
import ATSCapPolicy
import ATSCapSavedReport

/// What `explain --format json` prints.
struct ExplanationJSON: Encodable {
  private struct Item: Encodable {
    let defect: Defect
    let verdict: Verdict
    let seen: String
    let decision: SavedDecision
  }

  private let schemaVersion = SavedReport.currentSchemaVersion
  private let verdict: Verdict
  private let host: String
  private let os: String
  private let via: Loader
  private let scope: String
  private let defects: [Defect]
  private let checks: SavedChecks
  private let shortfalls: [Item]
  private let missingException: Relaxation?
  private let caveats: [String]

  init(_ explanation: Explanation) {
    let judgement = explanation.judgement
    verdict = judgement.verdict
    host = explanation.load.host.description
    os = explanation.os.description
    via = explanation.load.loader
    scope = explanation.scope
    defects = Set(judgement.shortfalls.map(\.defect)).sorted()
    checks = SavedChecks(judgement.cells)
    shortfalls = judgement.shortfalls.map {
      Item(
        defect: $0.defect, verdict: $0.verdict, seen: $0.seen.description,
        decision: SavedDecision($0.decision))
    }
    missingException = explanation.missingException
    caveats = explanation.caveats
  }
}
