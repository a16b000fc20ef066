import ATSCapAssessment
import ATSCapAttribution
import ATSCapConfiguration
import ATSCapFacts

extension Report {
  /// Gives each finding the severity that the team asks for, and drops those of rules that are off.
  mutating func rateFindings(by settings: GateSettings) {
    guard settings.isStrict || !settings.rules.isEmpty else { return }

    let rows = assessment.rowsByHost
    findings = findings.compactMap { finding in
      var finding = finding
      if let level = settings.rules[finding.rule] {
        guard let severity = Finding.Severity(rawValue: level.rawValue) else { return nil }
        finding.severity = severity
      } else if settings.isStrict {
        let row = finding.rule == .disclosure ? finding.host.flatMap { rows[HostName($0)] } : nil
        if finding.rule.descriptor.isStrictError || row?.tellsTracker(finding.leak) == true {
          finding.severity = .error
        }
      }
      return finding
    }
  }
}

extension HostRow {
  /// Whether this kind includes a password or a card number, and the host is that of an analytics or
  /// advertising SDK.
  fileprivate func tellsTracker(_ kind: LeakKind?) -> Bool {
    let trackers: [SDKCategory] = [.analytics, .advertising, .attribution]
    return trackers.contains { $0.rawValue == sdk?.category?.asciiLowercased }
      && disclosures.contains { $0.kind == kind && $0.isPasswordOrCard }
  }
}

extension GateSettings {
  /// These, and for whatever they leave open the strictest of `saved`.
  func over(_ saved: [GateSettings]) -> GateSettings {
    var settings = self
    settings.isStrict = isStrict || saved.contains(where: \.isStrict)
    for rule in Set(saved.flatMap(\.rules.keys)) where rules[rule] == nil {
      settings.rules[rule] = saved.compactMap { $0.level(of: rule) }.min()
    }
    if forbiddenKeys.isEmpty {
      settings.forbiddenKeys = saved.flatMap(\.forbiddenKeys).uniqued(by: \.self)
    }
    settings.minimumCoverage = minimumCoverage ?? saved.compactMap(\.minimumCoverage).max()
    if hostGroups.isEmpty { settings.hostGroups = saved.flatMap(\.hostGroups).uniqued(by: \.self) }
    return settings
  }

  private func level(of rule: Open<Rule>) -> Level? {
    rules[rule]
      ?? (isStrict && rule.descriptor.isStrictError
        ? .error : Level(rawValue: rule.descriptor.severity.rawValue))
  }
}
