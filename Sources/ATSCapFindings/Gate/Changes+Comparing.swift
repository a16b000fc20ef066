import ATSCapAssessment
import ATSCapAttribution
import ATSCapFacts
import ATSCapPolicy

extension Changes {
  init(from baseline: Baseline, to new: Report) {
    let (old, groups) = (baseline.report, baseline.groups)
    func hosts(of report: Report, notIn other: Report) -> [String] {
      let theirs = Set(other.hosts.map { groups.name(of: $0.host.description) })
      return report.hosts.map(\.host.description).filter { !theirs.contains(groups.name(of: $0)) }
        .sorted()
    }
    var sdks = Set(new.hosts.compactMap(\.sdk?.name))
    // Only a baseline whose binaries were all read can show that the build has gained one.
    if let before = old.build, before.unread.isEmpty, let now = new.build {
      sdks.formUnion(Set(now.sdks.map(\.name)).subtracting(before.sdks.map(\.name)))
    }
    self.init(
      baseline: baseline.name, newHosts: hosts(of: new, notIn: old),
      newSDKs: sdks.subtracting(old.hosts.compactMap(\.sdk?.name)).sorted(),
      hostsNotExercised: new.isLint ? [] : hosts(of: old, notIn: new), fixed: [], notRechecked: [])
    sort(old.findings, against: new, groups: groups)
  }

  /// The changes of runs that were each compared with the same baseline; nil if none was.
  init?(merging parts: [Changes], into report: Report, groups: HostGroups) {
    guard let first = parts.first else { return nil }
    let hosts = Set(report.hosts.map { groups.name(of: $0.host.description) })
    self.init(
      baseline: first.baseline, newHosts: Set(parts.flatMap(\.newHosts)).sorted(),
      newSDKs: Set(parts.flatMap(\.newSDKs)).sorted(),
      hostsNotExercised: Set(parts.flatMap(\.hostsNotExercised)).filter {
        !hosts.contains(groups.name(of: $0))
      }.sorted(),
      fixed: [], notRechecked: [])
    sort(parts.flatMap { $0.fixed + $0.notRechecked }, against: report, groups: groups)
  }

  /// Files the earlier findings that `report` lacks.
  private mutating func sort(_ earlier: [Finding], against report: Report, groups: HostGroups) {
    let ids = Set(report.findings.map(groups.id))
    let rows = groups.rows(of: report.hosts)
    let unused = Set(
      report.findings.filter { $0.rule == .unusedException }.compactMap { $0.host ?? $0.key })
    for finding in earlier.uniqued(by: \.id) where !ids.contains(groups.id(of: finding)) {
      let hasBuild = !report.policy.bundles.isEmpty
      let wasRechecked =
        switch finding.evidence?.origin == .log ? .log : finding.rule.descriptor.recheck {
        case .build: hasBuild
        case .binaries: report.build?.unread.isEmpty == true
        case .buildAndTraffic: hasBuild && report.hasTraffic
        case .exercisedException:
          hasBuild && report.hasTraffic && !unused.contains(finding.host ?? finding.key ?? "")
        case .defect, .check, .requests, .cleartextRequests, .declaredRequests:
          finding.host.flatMap { rows[groups.name(of: $0)] }?.couldShow(finding) ?? false
        case .log: report.couldShow(refusal: finding)
        case .comparison, .never: false
        }
      if wasRechecked { fixed.append(finding) } else { notRechecked.append(finding) }
    }
  }
}

extension HostRow {
  /// An expired certificate is not fixed by being hidden under TLS 1.3, nor a leak by being left
  /// out of the capture.
  fileprivate func couldShow(_ finding: Finding) -> Bool {
    func showed(_ check: Check) -> Bool {
      checks[check].map { $0.status != .unknown && $0.status != .notApplicable } ?? false
    }
    guard flowCount > 0 else { return false }
    // What another stack now sends is as insecure as it was.
    if shortfalls.contains(where: {
      $0.defect == finding.defect && $0.bypassedBy != nil && $0.isUncovered
    }) {
      return false
    }
    switch (finding.rule.descriptor.recheck, finding.defect) {
    case (.cleartextRequests, _): return requestCount > 0 || !defects.contains(.cleartext)
    case (.requests, _): return requestCount > 0
    case (.declaredRequests, _): return requestCount > 0 && sdk?.declaredDataTypes != nil
    case (.check(let check), _): return showed(check)
    case (_, nil), (_, .cleartext): return true
    case (_, .tlsVersion), (_, .forwardSecrecy), (_, .cipherSuite), (_, .niap):
      return showed(.tlsVersion)
    case (_, .weakKey), (_, .weakSignature): return showed(.keySize)
    case (_, .pinMismatch): return showed(.tlsVersion) && checks[.pins]?.status != .unknown
    case (_, .expired), (_, .notYetValid), (_, .nameMismatch), (_, .untrusted),
      (_, .certificateProfile):
      return showed(.trust)
    }
  }
}
