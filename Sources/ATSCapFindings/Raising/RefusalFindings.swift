import ATSCapAssessment
import ATSCapEvidence
import ATSCapFacts

extension Report {
  /// The certain ones come first, and so outlast a doubtful one of the same id.
  var refusalFindings: [Finding] {
    guard !assessment.refusals.isEmpty else { return [] }
    let rows = assessment.rowsByHost
    return assessment.refusals.map { loads in
      var finding = Finding(
        .refusedOnDevice, host: loads.host?.description,
        details: [loads.cause.rawValue, loads.bundle], message: message(about: loads))
      if !loads.isCertain { finding.severity = .warning }
      finding.defect = loads.cause == .cleartext ? .cleartext : nil
      finding.sdk = loads.host.flatMap { rows[$0]?.sdk?.name }
      finding.bundle = assessment.policy.bundle(named: loads.bundle)?.name
      finding.evidence = loads.first
      return finding
    }
  }

  /// A log shows no load that succeeded, so the recording must show that the host was reached. A
  /// refusal whose host is hidden could be any.
  func couldShow(refusal finding: Finding) -> Bool {
    guard assessment.hasAppLog, !assessment.refusals.contains(where: { $0.host == nil }) else {
      return false
    }
    guard let host = finding.host.map(HostName.init) else { return assessment.hasTraffic }
    return assessment.hosts.contains { $0.host == host && $0.flowCount > 0 }
      && !assessment.refusals.contains { $0.host == host }
  }
}
