import ATSPolicy
import Attribution
import Facts

extension Changes {
  init(from old: Report, named name: String, to new: Report) {
    let (oldHosts, newHosts) = (Set(old.hosts.map(\.host)), Set(new.hosts.map(\.host)))
    self.init(
      baseline: name, newHosts: newHosts.subtracting(oldHosts).sorted(),
      newSDKs: Set(new.sdks.map(\.sdk.name)).subtracting(old.sdks.map(\.sdk.name)).sorted(),
      hostsNotExercised: new.captures.isEmpty ? [] : oldHosts.subtracting(newHosts).sorted(),
      fixed: [], notRechecked: [])
    sort(old.findings, against: new)
  }

  /// The changes of runs that were each compared with the same baseline; nil if none was.
  init?(merging parts: [Changes], into report: Report) {
    guard let first = parts.first else { return nil }
    let hosts = Set(report.hosts.map(\.host))
    self.init(
      baseline: first.baseline, newHosts: Set(parts.flatMap(\.newHosts)).sorted(),
      newSDKs: Set(parts.flatMap(\.newSDKs)).sorted(),
      hostsNotExercised: Set(parts.flatMap(\.hostsNotExercised)).subtracting(hosts).sorted(),
      fixed: [], notRechecked: [])
    sort(parts.flatMap { $0.fixed + $0.notRechecked }.folded(by: \.id) { _, _ in }, against: report)
  }

  /// Files the earlier findings that `report` lacks.
  private mutating func sort(_ earlier: [Finding], against report: Report) {
    let ids = Set(report.findings.map(\.id))
    let rows = Dictionary(report.hosts.map { ($0.host, $0) }) { first, _ in first }
    let unused = Set(
      report.findings.filter { $0.rule == .unusedException }.compactMap { $0.host ?? $0.key })
    for finding in earlier where !ids.contains(finding.id) {
      let wasRechecked =
        switch finding.rule {
        case .policyProblem, .needsJustification, .privacyManifest: !report.policy.bundles.isEmpty
        case .unusedException: !report.policy.bundles.isEmpty && !report.captures.isEmpty
        case .broadException:
          !report.policy.bundles.isEmpty && !report.captures.isEmpty
            && !unused.contains(finding.host ?? finding.key ?? "")
        case .blocked, .bypassesATS, .badCertificate, .leak, .missingException, .insecureSDK,
          .handshakeFailed,
          .certificateTransparency, .trackingDomain, .disclosure:
          finding.host.flatMap { rows[$0] }?.couldShow(finding) ?? false
        }
      if wasRechecked { fixed.append(finding) } else { notRechecked.append(finding) }
    }
  }
}

extension HostRow {
  /// An expired certificate is not fixed by being hidden under TLS 1.3.
  fileprivate func couldShow(_ finding: Finding) -> Bool {
    if finding.rule == .disclosure { return requestCount > 0 }
    let check: Check =
      switch finding.defect {
      case nil: finding.rule == .certificateTransparency ? .keySize : .https
      case .cleartext: .https
      case .tlsVersion, .forwardSecrecy, .cipherSuite, .niap: .tlsVersion
      case .weakKey, .weakSignature: .keySize
      case .expired, .notYetValid, .nameMismatch, .untrusted, .certificateProfile, .pinMismatch:
        .trust
      }
    let status = checks[check]?.status
    return status != .unknown && status != .notApplicable
  }
}
