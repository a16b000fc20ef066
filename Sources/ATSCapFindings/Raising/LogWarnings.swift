package import ATSCapAssessment
import ATSCapAttribution
import ATSCapEvidence
package import ATSCapFacts

extension Warning {
  /// What a reader should know about a log before believing its silence.
  package static func about(
    _ log: DeviceLog, of app: AppUnderTest, assessedAs assessment: Assessment
  ) -> [Warning] {
    guard assessment.unreadRecordings.isEmpty else { return [] }
    var sentences: [String] = []
    if !assessment.hasAppLog {
      let wanted = app.ownership.wantedNames
      let whose = wanted.isEmpty ? "any app" : wanted.listed(limit: 3, conjunction: "or")
      let others = log.processes.sorted().listed(limit: 20)
      sentences.append(
        "holds no line of \(whose)."
          + (others.isEmpty ? "" : " Its processes are \(others). Name one with --process."))
    } else if assessment.refusals.isEmpty {
      sentences.append("shows no refused load of the app's. A log never proves a pass.")
    }
    if case let others = app.setAsideRefusals(in: log), !others.isEmpty {
      let names = Set(others.compactMap(\.process)).sorted().listed(limit: 5)
      sentences.append(
        "set aside \(String(count: others.map(\.count).total, "refused load")) of \(names).")
    }
    return sentences.enumerated().map {
      Warning(.deviceLog, about: "\(log.name) \(log.lineCount) \($0)", "\(log.name): \($1)")
    }
  }
}
