import ATSCapFacts

extension Policy {
  /// Whether the policy excuses a flaw, and the key that decides.
  func weigh(_ flaw: Flaw, of check: Check, for load: Load, in scope: Scope)
    -> Judgement.Shortfall
  {
    let reliesOn = scope.entry.flatMap { flaw.admittedBy.first(where: $0.relaxation.covers) }
    let excuse = excuse(for: flaw, in: scope, relyingOn: reliesOn)
    var caveats = excuse == nil ? flaw.caveats : []
    if flaw.defect == .untrusted { caveats.append(.installedRoot) }
    if excuse != nil, flaw.defect == .tlsVersion, min(sdk, os.rules) >= Version(26),
      flaw.tightening == nil
    {
      caveats.append(.newerDefaultMinimum)
    }
    if excuse != nil, flaw.defect == .cipherSuite, flaw.tightening == nil, flaw.remedy == nil {
      caveats.append(.systemSuiteList)
    }
    return Judgement.Shortfall(
      defect: flaw.defect, check: check, verdict: excuse?.verdict ?? .blocked, seen: flaw.seen,
      decision: excuse?.decision ?? flaw.tightening ?? refusal(of: flaw, for: load, in: scope),
      remedy: acceptsEntry(for: load.host) ? flaw.remedy : nil, reliesOn: reliesOn,
      failsSystemTrust: flaw.objector == .systemTrust, caveats: caveats)
  }

  private func excuse(
    for flaw: Flaw, in scope: Scope, relyingOn keys: Relaxation?
  ) -> (verdict: Verdict, decision: Decision)? {
    switch scope {
    case .defaults: return nil
    // Pins sit in the process's trust policy, and hold wherever ATS does not.
    case .outside(let reason):
      return flaw.defect == .pinMismatch ? nil : (.exempt, Decision(reason: reason))
    case .off(let setting):
      let decision = Decision(
        reason: "\(setting.key) turns ATS off", key: setting.key, line: setting.line)
      return flaw.objector == .always ? nil : (.excepted, decision)
    case .entry(let entry):
      guard let places = keys?.keys.compactMap({ entry.place(of: $0.key) }) else { return nil }
      if entry.isBuiltIn {
        return (.exempt, Decision(reason: "the system has its own entry for \(entry.domain)"))
      }
      let decision = Decision(
        reason: "the entry for \(entry.domain) sets \(places.map(\.key).listed())",
        key: places.first?.key,
        domain: entry.domain, line: places.first?.line)
      return (.excepted, decision)
    }
  }

  private func refusal(of flaw: Flaw, for load: Load, in scope: Scope) -> Decision {
    let entry = scope.entry.flatMap { $0.isBuiltIn ? nil : $0 }
    var decision = Decision(reason: "", domain: entry?.domain, line: entry?.line ?? line)
    guard let remedy = flaw.remedy else {
      decision.reason =
        flaw.objector == .systemTrust
        ? "no ATS key makes the system accept that" : "no ATS key adds that"
      return decision
    }
    if let entry {
      let lacking = remedy.keys.filter { !entry.relaxation.covers($0.alone) }
      decision.key = lacking.first?.key.rawValue
      decision.reason =
        "the entry for \(entry.domain) lacks \(lacking.map { "\($0.key.rawValue) = \($0.value)" }.listed())"
      if let open = openKeys.first {
        decision.reason += ", and \(open.key) does not reach a listed host"
      }
    } else if load.host.isLocal, let setting = localNetworking, !setting.value {
      decision = Decision(
        reason: "\(setting.key) = NO puts local hosts under ATS", key: setting.key,
        line: setting.line)
    } else if let setting = arbitraryLoads, setting.value, !cancellingKeys.isEmpty {
      decision = Decision(
        reason: "\(setting.key) is cancelled by \(cancellingKeys.listed())", key: setting.key,
        line: setting.line)
    } else {
      decision.key = ATSKey.exceptionDomains.rawValue
      decision.reason =
        load.host.address == nil || acceptsEntry(for: load.host)
        ? "\(ATSKey.exceptionDomains.rawValue) has no entry for it"
        : "\(ATSKey.exceptionDomains.rawValue) takes no address on \(os)"
    }
    return decision
  }
}
