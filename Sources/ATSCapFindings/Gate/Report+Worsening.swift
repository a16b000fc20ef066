import ATSCapAssessment
import ATSCapFacts
import ATSCapPolicy

extension Report {
  /// The ids of findings that are graver than before although their id and severity are the same:
  /// an older version of TLS, a leak in a new place, or a location that became precise.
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
      return !new.exposures(of: finding).worsenings(since: old.exposures(of: finding)).isEmpty
    }
    return Set(worse.map(\.id))
  }
}

extension Report {
  /// Says which places made each leak that the baseline knows worse.
  mutating func namePlaces(newSince baseline: Report) {
    let (before, now) = (baseline.rowsByHost, assessment.rowsByHost)
    for (index, finding) in findings.enumerated() where finding.leak != nil {
      guard let host = finding.host.map(HostName.init), let old = before[host], let new = now[host]
      else { continue }
      let places = new.exposures(of: finding).worsenings(since: old.exposures(of: finding))
      guard !places.isEmpty else { continue }
      findings[index].message +=
        " Worse than in the baseline: \(places.map(\.place).listed(limit: 3))."
    }
  }
}

extension [LeakEvidence] {
  /// The places of one kind that are new, or no longer mild.
  fileprivate func worsenings(since old: [LeakEvidence]) -> [LeakEvidence] {
    guard let gravest = first, !old.isEmpty else { return [] }
    // A report of release 1.0 has one place of each kind, and says nothing of the others.
    guard (self + old).allSatisfy({ $0.placeID != nil }) else {
      return old.allSatisfy(\.isMild) && !gravest.isMild ? [gravest] : []
    }
    return filter { leak in
      // A plain cookie does not make an error of a login cookie that is known.
      guard gravest.isMinor || !leak.isMinor else { return false }
      return old.first { $0.placeID == leak.placeID }.map { $0.isMild && !leak.isMild } ?? true
    }
  }
}

extension HostRow {
  fileprivate func exposures(of finding: Finding) -> [LeakEvidence] {
    let all = finding.rule == .leak ? leaks : finding.rule == .disclosure ? disclosures : []
    return all.filter { $0.kind == finding.leak }
  }

  fileprivate var oldestVersion: TLSVersion? {
    shortfalls.compactMap { if case .version(let version) = $0.seen { version } else { nil } }.min()
  }
}
