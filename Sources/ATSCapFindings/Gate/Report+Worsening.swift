import ATSCapAssessment
import ATSCapFacts
import ATSCapPolicy

extension Report {
  /// The ids of findings that are graver than before although their id and severity are the same:
  /// an older version of TLS, or a location that became precise.
  func findingsWorse(than baseline: Report) -> Set<String> {
    let (before, now) = (baseline.rowsByHost, assessment.rowsByHost)
    let worse = findings.filter { finding in
      guard let host = finding.host.map(HostName.init), let old = before[host], let new = now[host]
      else {
        return false
      }
      if finding.defect == .tlsVersion, let was = old.oldestVersion, let current = new.oldestVersion
      {
        return current < was
      }
      func isMild(in row: HostRow) -> Bool? {
        (finding.rule == .leak ? row.leaks : row.disclosures).first { $0.kind == finding.leak }?
          .isMild
      }
      return isMild(in: old) == true && isMild(in: new) == false
    }
    return Set(worse.map(\.id))
  }
}

extension HostRow {
  fileprivate var oldestVersion: TLSVersion? {
    shortfalls.compactMap { if case .version(let version) = $0.seen { version } else { nil } }.min()
  }
}
