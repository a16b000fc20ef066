package import ATSCapConfiguration
package import ATSCapFacts

/// Decides which findings count against a run, and so its outcome.
package struct Gate: Sendable {
  package var threshold = Report.Threshold.error
  package var waivers: [Waiver] = []
  package var baseline: (name: String, report: Report)?
  /// The one place where the result depends on the clock.
  package var today = Timestamp.now

  package init() {}

  /// `sources` are the saved reports that `report` was merged from. Where this gate has no
  /// baseline or waivers of its own, what theirs decided stands.
  package func apply(to report: inout Report, mergedFrom sources: [Report] = []) {
    let earlier = Dictionary(sources.flatMap(\.findings).map { ($0.id, $0) }) {
      $1.status < $0.status ? $1 : $0
    }
    // A waived finding is not known, or a waiver's expiry would change nothing.
    let accepted = (baseline?.report.findings ?? []).filter { $0.status != .waived }
    let known = Dictionary(accepted.map { ($0.id, $0.severity) }, uniquingKeysWith: min)
    let worsened = baseline.map { report.findingsWorse(than: $0.report) } ?? []
    if let baseline { report.namePlaces(newSince: baseline.report) }
    func wasKnown(_ finding: Finding) -> Bool {
      guard baseline != nil else { return earlier[finding.id]?.status == .known }
      guard let severity = known[finding.id] else { return false }
      return severity <= finding.severity && !worsened.contains(finding.id)
    }

    for index in report.findings.indices {
      var finding = report.findings[index]
      finding.waiver =
        waivers.isEmpty ? earlier[finding.id]?.waiver.flatMap(ifStillValid) : waiver(for: finding)
      finding.status = finding.waiver != nil ? .waived : wasKnown(finding) ? .known : .new
      report.findings[index] = finding
    }
    if !waivers.isEmpty {
      report.warnings =
        report.warnings.filter { $0.kind != .staleWaiver } + staleWaivers(in: report)
    }
    report.changes =
      baseline.map { Changes(from: $0.report, named: $0.name, to: report) }
      ?? Changes(merging: sources.compactMap(\.changes), into: report)
    report.failOn = threshold
    report.outcome = outcome(of: report)
  }

  private func outcome(of report: Report) -> Report.Outcome {
    if report.findings.contains(where: report.fails(on:)) { return .fail }
    return report.lacksTraffic || !report.unreadRecordings.isEmpty ? .inconclusive : .pass
  }

  private func waiver(for finding: Finding) -> Finding.Waiver? {
    waivers.first { $0.covers(finding) && !$0.hasExpired(on: today) }.map {
      Finding.Waiver(reason: $0.reason, expires: $0.expires?.day)
    }
  }

  private func ifStillValid(_ waiver: Finding.Waiver) -> Finding.Waiver? {
    guard let lastDay = waiver.expires else { return waiver }
    return lastDay >= today.day ? waiver : nil
  }

  private func staleWaivers(in report: Report) -> [Warning] {
    waivers.compactMap { waiver in
      let subject = "\(waiver.rule.rawValue) \(waiver.host ?? "")"
      let name = "The waiver of \(waiver.rule.rawValue)" + (waiver.host.map { " for \($0)" } ?? "")
      if waiver.hasExpired(on: today) {
        return Warning(
          .staleWaiver, about: subject,
          "\(name) expired on \(waiver.expires?.day ?? ""). Renew or remove it.")
      }
      // Without traffic, a waiver of a finding about traffic has had no chance to apply.
      let couldApply = waiver.rule.descriptor.recheck == .build || !report.isLint
      guard couldApply, !report.findings.contains(where: waiver.covers) else { return nil }
      return Warning(
        .staleWaiver, about: subject, "\(name) is stale: it matches no finding of this run.")
    }
  }
}

extension Waiver {
  fileprivate func covers(_ finding: Finding) -> Bool {
    finding.rule.known.map { covers(rule: $0, host: finding.host.map(HostName.init)) } ?? false
  }
}
