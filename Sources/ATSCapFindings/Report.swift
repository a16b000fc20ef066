package import ATSCapAssessment
import ATSCapAttribution
package import ATSCapConfiguration
package import ATSCapEvidence
import ATSCapFacts
import ATSCapPolicy

/// The result of a run: an assessment, the findings that follow from it, and the outcome.
@dynamicMemberLookup
package struct Report: Equatable, Sendable {

  package enum Outcome: String, Codable, Sendable {
    case pass, fail, inconclusive
  }

  /// The least severity that fails a run.
  package enum Threshold: String, CaseIterable, Codable, Sendable {
    case error, warning, never
  }

  package var assessment = Assessment()
  package var outcome = Outcome.pass
  package var failOn = Threshold.error
  package var settings = GateSettings()

  package var warnings: [Warning] = []
  /// Gravest first.
  package var findings: [Finding] = []

  /// Against the baseline, if there was one.
  package var changes: Changes?

  /// The words of this run's command line that a probe of its recordings needs too. They are not saved.
  package var probeOptions: [String] = []

  package init() {}

  package subscript<Value>(dynamicMember path: KeyPath<Assessment, Value>) -> Value {
    assessment[keyPath: path]
  }

  package func fails(on finding: Finding) -> Bool {
    switch failOn {
    case .error: finding.status == .new && finding.severity == .error
    case .warning: finding.status == .new && finding.severity != .note
    case .never: false
    }
  }

  /// The warnings that no finding repeats.
  package var notices: [String] { warnings.filter { !$0.repeatsFinding }.map(\.message) }

  /// Where to look, in words: `frame 31`, and with several captures `frame 31 of run.pcap`.
  package func describe(_ citation: Citation) -> String {
    let file = citation.file.split(separator: "/").last.map(String.init) ?? citation.file
    let day = citation.time.map { ", probed on \($0.day)" } ?? ""
    guard let position = citation.position else { return file + day }
    let isOnlyFile = assessment.captures.count == 1 && assessment.captures[0].name == citation.file
    return "\(citation.origin.unit.one) \(position)" + (isOnlyFile ? "" : " of \(file)") + day
  }
}
