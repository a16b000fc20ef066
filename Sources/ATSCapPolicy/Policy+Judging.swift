package import ATSCapFacts

extension Policy {
  package func judge(_ load: Load) -> Judgement {
    var judgement = judgeAsRead(load)
    for (reading, alternative) in alternatives where alternative.couldDiffer(from: self, on: load) {
      if alternative.judgeAsRead(load).verdict != judgement.verdict {
        judgement.caveats.insert(reading.caveat)
      }
    }
    return judgement
  }

  package func hasPins(for host: HostName) -> Bool { pins.pins(for: host) != nil }

  private func couldDiffer(from other: Policy, on load: Load) -> Bool {
    scope(of: load.host, via: load.loader) != other.scope(of: load.host, via: load.loader)
      || pins.pins(for: load.host) != other.pins.pins(for: load.host)
  }

  private func judgeAsRead(_ load: Load) -> Judgement {
    let scope = scope(of: load.host, via: load.loader)
    let demands = demands(of: load, in: scope)
    let inspection = Inspection(of: load, under: demands)
    var judgement = Judgement(
      scope: scope, isExempt: scope.isExempt, path: inspection.path,
      timestampShortage: inspection.timestampShortage)
    for check in Check.allCases {
      var result = inspection.results[check] ?? .notApplicable
      if load.assumesSoundness, result.blindSpot == .notCaptured {
        result = CheckResult(value: .mark(.assumed))
      }
      let shortfalls = result.defects.map { weigh($0, of: check, for: load, in: scope) }
      judgement.cells[check] = Cell(result, worst: shortfalls.map(\.verdict).min())
      judgement.shortfalls += shortfalls
      judgement.caveats.formUnion(result.caveats + shortfalls.flatMap(\.caveats))
    }
    judgement.caveats.formUnion(caveats(on: judgement, load, demands))
    // Packets go to an address whatever the URL held, and a name would not have been exempt.
    let mayHaveHadName = !load.isNameCertain && load.tls?.clientHello?.isWhole != true
    if mayHaveHadName, load.host.address != nil, !load.host.isLocal, sdk >= Version(9) {
      judgement.withdrawExemption()
    }
    // Its URL most likely held a name, which may well have an entry.
    if load.predatesRecording, scope.entry == nil, !scope.isExempt { judgement.withholdVerdict() }
    return judgement
  }

  private func demands(of load: Load, in scope: Scope) -> Demands {
    var demands = Demands(os: os.rules)
    let entry = scope.entry
    if let entry, let minimum = entry.minimumVersion, minimum.value == .tls13 {
      demands.tls13 = Decision(
        reason: .entryAsksForTLS13, key: minimum.key,
        domain: entry.domain, line: minimum.line)
    }
    if let setting = entry?.niap ?? niap, setting.value {
      demands.niap = Decision(
        reason: .asksForNIAP, key: setting.key,
        domain: entry?.niap == nil ? nil : entry?.domain, line: setting.line)
    }
    // Web views were seen to ignore pins up to iOS 15.4.
    if load.loader != .webView || os.rules >= Version(16) {
      demands.pins = pins.pins(for: load.host)
    }
    return demands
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
    if case .outside(.localHost) = judgement.scope, localNetworking?.value == false {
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

extension Judgement {
  fileprivate mutating func withholdVerdict() {
    (shortfalls, caveats) = ([], [])
    cells[.https] = Cell(
      status: .unknown, value: cells[.https]?.value, blindSpot: .known(.nameUnknown))
  }

  fileprivate mutating func withdrawExemption() {
    isExempt = false
    for (check, cell) in cells where cell.status == .exempt {
      cells[check] = Cell(status: .unknown, value: cell.value, blindSpot: .known(.nameUnknown))
    }
  }
}

extension Cell {
  fileprivate init(_ result: CheckResult, worst: Verdict?) {
    if let status = worst.flatMap({ Status(rawValue: $0.rawValue) }) {
      self.init(status: status, value: result.value)
    } else if let blindSpot = result.blindSpot {
      self.init(status: .unknown, value: result.value, blindSpot: .known(blindSpot))
    } else {
      self.init(status: result.value == nil ? .notApplicable : .pass, value: result.value)
    }
  }
}
