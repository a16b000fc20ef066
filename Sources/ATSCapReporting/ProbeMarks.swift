import ATSCapAssessment
import ATSCapEvidence
import ATSCapFacts
import ATSCapFindings
import ATSCapPolicy

// How the formats say that a cell comes from a probe, and not from the recording.

extension Cell {
  static let probeMark = "^"

  var isFilledByProbe: Bool { isFromProbe && status != .unknown }

  /// What follows the cell's mark.
  var originMark: String { isFilledByProbe ? Self.probeMark : "" }
}

extension HostRow {
  var probedChecks: [Check] { Check.allCases.filter { cell($0).isFilledByProbe } }

  /// `Key size and Trust: from the probe of 2026-12-25 (probe.pcapng).`
  var probeSentence: String? {
    guard let source = [self].probeSources else { return nil }
    return "\(probedChecks.map(\.title).listed()): from \(source)."
  }
}

extension [HostRow] {
  /// Nil if a probe filled none of their cells.
  var probeLegend: String? { probeSources.map { "\(Cell.probeMark) = from \($0)" } }

  fileprivate var probeSources: String? {
    let probes = filter { !$0.probedChecks.isEmpty }.compactMap(\.probe)
    let names = Set(probes.map { "the probe of \($0.time?.day ?? "") (\($0.file))" })
    return names.isEmpty ? nil : names.sorted().listed(limit: 3)
  }
}
