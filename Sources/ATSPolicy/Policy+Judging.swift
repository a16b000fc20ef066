import Facts

extension Policy {
  package func judge(_ load: Load) -> Judgement {
    var judgement = judgeAsRead(load)
    for (doubt, alternative) in alternatives where alternative.couldDiffer(from: self, on: load) {
      if alternative.judgeAsRead(load).verdict != judgement.verdict {
        judgement.caveats.insert(doubt.caveat)
      }
    }
    return judgement
  }

  private func couldDiffer(from other: Policy, on load: Load) -> Bool {
    scope(of: load.host, via: load.loader) != other.scope(of: load.host, via: load.loader)
      || pins.pins(for: load.host)?.domain != other.pins.pins(for: load.host)?.domain
  }

  private func judgeAsRead(_ load: Load) -> Judgement {
    let scope = scope(of: load.host, via: load.loader)
    let demands = demands(of: load, in: scope)
    let inspection = Inspection(of: load, under: demands)
    var judgement = Judgement(
      scope: scope, path: inspection.path, timestampShortage: inspection.timestampShortage)
    for check in Check.allCases {
      var outcome = inspection.outcomes[check] ?? .notApplicable
      if load.assumesSoundness, outcome.blindSpot == .notCaptured {
        outcome = Outcome(seen: "assumed")
      }
      let shortfalls = outcome.flaws.map { weigh($0, of: check, for: load, in: scope) }
      judgement.cells[check] = Cell(outcome, worst: shortfalls.map(\.verdict).min())
      judgement.shortfalls += shortfalls
      judgement.caveats.formUnion(outcome.caveats + shortfalls.flatMap(\.caveats))
    }
    judgement.caveats.formUnion(caveats(on: judgement, load, demands))
    return judgement
  }

  private func demands(of load: Load, in scope: Scope) -> Demands {
    var demands = Demands(os: os.rules)
    let entry = scope.entry
    if let entry, let minimum = entry.minimumVersion, minimum.value == .tls13 {
      demands.tls13 = Decision(
        reason: "the entry for \(entry.domain) sets \(minimum.key) to TLSv1.3", key: minimum.key,
        domain: entry.domain, line: minimum.line)
    }
    if let setting = entry?.niap ?? niap, setting.value {
      demands.niap = Decision(
        reason: "\(setting.key) asks for NIAP's package", key: setting.key,
        domain: entry?.niap == nil ? nil : entry?.domain, line: setting.line)
    }
    // Web views were seen to ignore pins up to iOS 15.4.
    if load.loader != .webView || os.rules >= Version(16) {
      demands.pins = pins.pins(for: load.host)
    }
    return demands
  }

  private func weigh(_ flaw: Flaw, of check: Check, for load: Load, in scope: Scope)
    -> Judgement.Shortfall
  {
    let reliesOn = scope.entry.flatMap { flaw.admittedBy.first(where: $0.relaxation.covers) }
    let excuse = excuse(for: flaw, in: scope, relyingOn: reliesOn)
    var caveats = excuse == nil ? flaw.caveats : []
    if flaw.defect == .untrusted { caveats.append(.installedRoot) }
    if excuse != nil, flaw.defect == .tlsVersion, sdk >= Version(26), flaw.tightening == nil {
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

  private func caveats(on judgement: Judgement, _ load: Load, _ demands: Demands) -> [Caveat] {
    guard !judgement.shortfalls.isEmpty else { return [] }
    var caveats: [Caveat] = []
    if judgement.scope.entry?.isBuiltIn == true { caveats.append(.builtInEntry) }
    if judgement.isExempt, Locality(of: load.host) == .probablyLocal, sdk >= Version(17),
      os.rules >= Version(17)
    {
      caveats.append(.probablyLocal)
    }
    if load.host.isLocal, localNetworking?.value == false, judgement.scope.entry == nil {
      caveats.append(.localNetworkingOff)
    }
    if demands.niap != nil, let entry = judgement.scope.entry,
      entry.niap == nil || !entry.relaxation.isEmpty,
      judgement.shortfalls.contains(where: { $0.defect == .niap || $0.defect == .cipherSuite })
    {
      caveats.append(.niapWithEntry)
    }
    return caveats
  }
}

extension Cell {
  fileprivate init(_ outcome: Outcome, worst: Verdict?) {
    if let status = worst.flatMap({ Status(rawValue: $0.rawValue) }) {
      self.init(status: status, seen: outcome.seen)
    } else if let blindSpot = outcome.blindSpot {
      self.init(status: .unknown, seen: outcome.seen, blindSpot: blindSpot)
    } else {
      self.init(status: outcome.seen == nil ? .notApplicable : .pass, seen: outcome.seen)
    }
  }
}
