import ATSCapFacts

extension Policy {
  /// Whether the policy excuses a defect, and the key that decides.
  func weigh(_ found: SeenDefect, of check: Check, for load: Load, in scope: Scope)
    -> Shortfall
  {
    let reliesOn = scope.entry.flatMap { found.admittedBy.first(where: $0.relaxation.covers) }
    let excuse = excuse(for: found, in: scope, relyingOn: reliesOn)
    var caveats = excuse == nil ? found.caveats : []
    switch found.seen {
    case .selfSigned, .unknownRoot, .missingIssuer: caveats.append(.installedRoot)
    default: break
    }
    if excuse != nil, found.defect == .tlsVersion, min(sdk, os.rules) >= Version(26),
      found.tightening == nil
    {
      caveats.append(.newerDefaultMinimum)
    }
    if excuse != nil, found.defect == .cipherSuite, found.tightening == nil, found.remedy == nil {
      caveats.append(.systemSuiteList)
    }
    return Shortfall(
      defect: found.defect, check: check, verdict: excuse?.verdict ?? .blocked, seen: found.seen,
      decision: excuse?.decision ?? found.tightening ?? refusal(of: found, for: load, in: scope),
      remedy: acceptsEntry(for: load.host) ? found.remedy : nil, reliesOn: reliesOn,
      failsSystemTrust: found.objector == .systemTrust, caveats: caveats)
  }

  private func excuse(
    for found: SeenDefect, in scope: Scope, relyingOn keys: Relaxation?
  ) -> (verdict: Verdict, decision: Decision)? {
    switch scope {
    case .defaults: return nil
    // Pins sit in the process's trust policy, and hold wherever ATS does not.
    case .outside(let reason):
      return found.defect == .pinMismatch ? nil : (.exempt, Decision(reason: reason))
    case .off(let setting):
      let decision = Decision(
        reason: .turnsATSOff, key: setting.key, line: setting.line)
      return found.objector == .always ? nil : (.excepted, decision)
    case .entry(let entry):
      guard let places = keys?.keys.compactMap({ entry.place(of: $0.key) }) else { return nil }
      if entry.isBuiltIn {
        return (.exempt, Decision(reason: .systemEntry(domain: entry.domain)))
      }
      let decision = Decision(
        reason: .entrySets(keys: places.map(\.key)),
        key: places.first?.key,
        domain: entry.domain, line: places.first?.line)
      return (.excepted, decision)
    }
  }

  private func refusal(of found: SeenDefect, for load: Load, in scope: Scope) -> Decision {
    let entry = scope.entry.flatMap { $0.isBuiltIn ? nil : $0 }
    var decision = Decision(reason: .noEntry, domain: entry?.domain, line: entry?.line ?? line)
    guard let remedy = found.remedy else {
      decision.reason =
        found.objector == .systemTrust
        ? .systemRefuses : .noKeyAdmits
      return decision
    }
    if let entry {
      let lacking = remedy.keys.filter { !entry.relaxation.covers($0.alone) }
      decision.key = lacking.first?.key.rawValue
      decision.reason =
        .entryLacks(keys: Relaxation(covering: lacking.map(\.alone)), openKey: openKeys.first?.key)
    } else if let setting = arbitraryLoads, setting.value, !cancellingKeys.isEmpty {
      decision = Decision(
        reason: .cancelled(by: cancellingKeys), key: setting.key,
        line: setting.line)
    } else {
      decision.key = ATSKey.exceptionDomains.rawValue
      if load.host.address != nil, !acceptsEntry(for: load.host) {
        decision.reason = .takesNoAddress(os: os.description)
      }
    }
    return decision
  }
}
