import ATSCapAssessment
package import ATSCapConfiguration
package import ATSCapFacts

/// Decides which findings count against a run, and so its outcome.
package struct Gate: Sendable {
  package var threshold: Report.Threshold?
  package var settings = GateSettings()
  package var waivers: [Waiver] = []
  /// They count as one.
  package var baselines: [(name: String, report: Report)] = []
  /// The one place where the result depends on the clock.
  package var today = Timestamp.now

  package init() {}

  /// `sources` are the saved reports that `report` was merged from. Where this gate has no
  /// threshold, settings, baseline or waivers of its own, theirs stand.
  package func apply(to report: inout Report, mergedFrom sources: [Report] = []) {
    let saved = sources.map(\.failOn)
    report.failOn = threshold ?? [.warning, .error, .never].first(where: saved.contains) ?? .error
    report.settings = settings.over(sources.map(\.settings))
    let groups = HostGroups(report.settings.hostGroups)
    let baseline = Baseline(baselines, groups: groups, settings: report.settings)

    let earlier = Dictionary(sources.flatMap(\.findings).map { ($0.id, $0) }) {
      $1.status < $0.status ? $1 : $0
    }
    let forbidden = report.forbiddenKeyFindings(alsoIn: sources.map(\.policy))
    let ids = Set(forbidden.map(\.id))
    report.findings.removeAll { ids.contains($0.id) }
    report.findings += forbidden
    report.changes =
      baseline.map { Changes(from: $0, to: report) }
      ?? Changes(merging: sources.compactMap(\.changes), into: report, groups: groups)
    // A report from before these rules opens with the findings that it was saved with.
    let isAskedAnew = baseline != nil || settings != GateSettings()
    report.findings += report.comparisonFindings(groups: groups).filter {
      isAskedAnew || earlier[$0.id] != nil
    }
    report.rateFindings(by: report.settings)
    report.sortFindings()

    let known =
      baseline?.knownFindings(of: report)
      ?? Set(earlier.values.filter { $0.status == .known }.map(\.id))
    for index in report.findings.indices {
      let id = report.findings[index].id
      report.findings[index].status = known.contains(id) ? .known : .new
      guard waivers.isEmpty, let waiver = earlier[id]?.waiver,
        waiver.expires.map({ $0 >= today.day }) ?? true
      else {
        report.findings[index].waiver = nil
        continue
      }
      (report.findings[index].status, report.findings[index].waiver) = (.waived, waiver)
    }
    if !waivers.isEmpty { waive(in: &report) }
    if let baseline {
      report.namePlaces(newSince: baseline.withRows(for: report.hosts))
      report.warnings.removeAll { $0.kind == .otherBaseline || $0.kind == .rotatingHosts }
      report.warnings += baseline.warnings(about: report)
    }
    report.outcome = outcome(of: report)
  }

  private func outcome(of report: Report) -> Report.Outcome {
    if report.findings.contains(where: report.fails(on:)) { return .fail }
    return report.lacksTraffic || report.lacksAnswers || !report.unreadRecordings.isEmpty
      ? .inconclusive : .pass
  }

  private func waive(in report: inout Report) {
    let table = WaiverTable(waivers)
    var used: Set<Int> = []
    for (index, finding) in report.findings.enumerated() {
      guard let rule = finding.rule.known else { continue }
      let places = table.places(
        rule: rule, host: finding.host.map(HostName.init), sdk: finding.sdk, kind: finding.leak)
      used.formUnion(places)
      guard
        let waiver = places.lazy.map({ waivers[$0] }).first(where: { !$0.hasExpired(on: today) })
      else { continue }
      report.findings[index].status = .waived
      report.findings[index].waiver = Finding.Waiver(
        reason: waiver.reason, expires: waiver.expires?.day)
    }
    report.warnings.removeAll { $0.kind == .staleWaiver }
    let sdks = Dictionary(report.findings.map { ($0.rule, Set([$0.sdk].compactMap(\.self))) }) {
      $0.union($1)
    }.mapValues { $0.sorted() }
    report.warnings += waivers.enumerated().compactMap {
      warning(about: $1, isUsed: used.contains($0), sdks: sdks[.known($1.rule)], in: report)
    }
  }

  /// `sdks` are those of the findings under the waiver's rule, and nil if it has no findings.
  private func warning(about waiver: Waiver, isUsed: Bool, sdks: [String]?, in report: Report)
    -> Warning?
  {
    let scope = [waiver.host, waiver.sdk, waiver.kind?.rawValue].compactMap(\.self)
    let subject = ([waiver.rule.rawValue] + scope).joined(separator: " ")
    let name =
      "The waiver of \(waiver.rule.rawValue)" + (scope.isEmpty ? "" : " for \(scope.listed())")
    if waiver.hasExpired(on: today) {
      return Warning(
        .staleWaiver, about: subject,
        "\(name) expired on \(waiver.expires?.day ?? ""). Renew or remove it.")
    }
    // A waiver has had no chance to apply if its kind of evidence was not looked at.
    let recheck = waiver.rule.descriptor.recheck
    let couldApply =
      switch recheck {
      case .binaries: report.build != nil
      case .log: report.hasAppLog
      default: recheck == .build || !report.isLint
      }
    guard !isUsed, couldApply else { return nil }
    var hint = scope.isEmpty && sdks != nil ? " Give it a host, an sdk or a kind." : ""
    // Reports show an SDK with its version, which a waiver leaves out.
    if let given = waiver.sdk, let sdks, !sdks.contains(given),
      let meant = sdks.first(where: given.hasPrefix) ?? given.closest(in: sdks)
    {
      hint = " Did you mean \(meant)?"
    }
    return Warning(
      .staleWaiver, about: subject, "\(name) is stale: it matches no finding of this run.\(hint)")
  }
}
