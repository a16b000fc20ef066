import ATSCapAssessment
import ATSCapEvidence
package import ATSCapFacts

extension Report {
  /// One for each host or file, and each way in which it was not read.
  var gapFindings: [Finding] {
    let ofHosts = assessment.hostGaps.map { gap in
      var finding = Finding(
        .notFullyRead, host: gap.host.description, details: [gap.gap.rawValue],
        message:
          "\(String(count: gap.flowCount, "flow")) to \(gap.host) \(gap.gap.clause) (\(describe(gap.first)))."
      )
      finding.evidence = gap.first
      return finding
    }
    let ofFiles = assessment.fileGaps.grouped { [$0.file, $0.extent.rawValue] }.map { key, gaps in
      Finding(
        .notFullyRead, host: nil, details: key,
        message: gaps.map(\.sentence).uniqued(by: \.self).joined(separator: " "))
    }
    return ofHosts + ofFiles
  }
}

extension Warning {
  /// Programs that were written before `not-fully-read` look for these.
  package init(_ gap: FileGap) {
    let kind: Kind =
      switch gap.extent {
      case .whole, .rest, .entries: .damagedInput
      case .frames: .undecodedFrames
      case .flows: .limitReached
      }
    self.init(kind, about: "\(gap.file) \(gap.extent) \(gap.count ?? 0)", gap.sentence)
    repeatsFinding = true
  }
}
