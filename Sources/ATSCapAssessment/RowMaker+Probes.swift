import ATSCapAttribution
package import ATSCapEvidence
import ATSCapFacts
import ATSCapPolicy

/// The answers of all probes, by host.
package struct ProbeAnswers: Sendable {
  private let byHost: [HostName: [Probe.Answer]]

  package init(_ probes: [Probe] = []) {
    byHost = Dictionary(grouping: probes.flatMap(\.answers), by: \.target.host)
  }

  func knows(_ host: HostName) -> Bool { byHost[host] != nil }

  /// One probe's failure to reach a server says nothing against what another saw of it.
  func about(_ target: ProbeTarget) -> [Probe.Answer] {
    let all = byHost[target.host]?.filter { $0.target == target } ?? []
    let telling = all.filter { $0.blindSpot == nil }
    return telling.isEmpty ? all : telling
  }
}

extension RowMaker {
  /// Adds to the row of one observation under one policy what probes saw of its server.
  func settle(
    _ row: inout HostRow, of observation: Observation, under policy: Policy, bundle: String?,
    via loader: Loader, stack: NetworkStack
  ) {
    guard probes.knows(row.host), observation.canBeProbed else { return }
    let answers = probes.about(observation.probeTarget)
    var probed = HostRow(host: row.host)
    for answer in answers {
      probed.merge(self.row(for: answer, under: policy, bundle: bundle, via: loader, stack: stack))
    }
    row.probe = probed.probe
    guard let tls = observation.sample.tls else {
      row.httpsWorks = answers.isEmpty ? nil : probed.showsSoundHTTPS
      return
    }
    row.excuseSuite(given: probed)
    row.fill(from: probed)
    // A client that refused what it was shown may have had a reason that a probe cannot see.
    if tls.alert?.sender == .client, tls.chain?.interceptor == nil,
      row.checks[.trust]?.isFromProbe == true, row.checks[.trust]?.status == .pass
    {
      row.checks[.trust] = Cell(status: .unknown, blindSpot: .known(.refusedByClient))
    }
  }

  /// The row that one answer would make alone.
  private func row(
    for answer: Probe.Answer, under policy: Policy, bundle: String?, via loader: Loader,
    stack: NetworkStack
  ) -> HostRow {
    let handshake = answer.handshake ?? Observation(unseen: answer.target, stack: stack)
    var load = Load(host: answer.target.host, via: loader, tls: handshake.sample.tls)
    load.veil = answer.blindSpot
    let judgement = policy.judge(load)
    let maker = RowMaker(app: app, recording: Recording(of: answer), policies: [policy])
    var row = maker.row(for: judgement, of: handshake, bundle: bundle, via: loader, stack: stack)
    row.probe = answer.citation
    row.checks = row.checks.mapValues { $0.fromProbe }
    // The probe takes any certificate, which says nothing of the app.
    for index in row.shortfalls.indices { row.shortfalls[index].acceptedBadCertificate = false }
    if answer.beganWithOffer(of: policy) { row.dropCaveat(.widerOffer) }
    if answer.handshake != nil {
      row.examples = [maker.example(of: handshake, judgement, via: loader, stack: .unknown)]
    }
    return row
  }
}

extension Probe.Answer {
  /// Why it shows nothing of the server, if it does not.
  fileprivate var blindSpot: BlindSpot? {
    switch ending {
    case .answered: interceptor == nil ? nil : .probeIntercepted
    case .refused: .probeRefused
    case .notTLS: .probeNotTLS
    case .timedOut: .probeTimedOut
    case .unreachable: .probeUnreachable
    case .unresolved: .probeUnresolved
    case .privateAddress: .probePrivateAddress
    }
  }

  /// A probe that was made for another release or policy may have begun with more suites.
  fileprivate func beganWithOffer(of policy: Policy) -> Bool {
    let renegotiationSignal: CipherSuite = 0x00FF
    let allowed = (policy.offers(to: target.host).first?.suites ?? []) + [renegotiationSignal]
    return firstOffer.allSatisfy(allowed.contains)
  }
}

extension Cell {
  fileprivate var fromProbe: Cell {
    var cell = self
    cell.isFromProbe = status != .notApplicable
    return cell
  }
}

extension HostRow {
  /// Nil if a server answered, and something about it could not be checked.
  var showsSoundHTTPS: Bool? {
    let blindSpots = checks.values.compactMap(\.blindSpot?.known)
    let failures: [BlindSpot] = [.probeRefused, .probeNotTLS, .probeTimedOut, .probeUnreachable]
    if !shortfalls.isEmpty || blindSpots.contains(where: failures.contains) { return false }
    return blindSpots.isEmpty ? true : nil
  }

  /// The one defect that a probe can excuse: a suite that the server chose from a wider offer than
  /// ATS's, when it chooses a better one from ATS's.
  fileprivate mutating func excuseSuite(given probed: HostRow) {
    let suiteChecks: [Check] = [.cipher, .forwardSecrecy]
    let (ours, theirs) = (
      suiteChecks.compactMap { checks[$0]?.status },
      suiteChecks.compactMap { probed.checks[$0]?.status }
    )
    guard let recorded = ours.min(), let better = theirs.min(), !theirs.contains(.unknown),
      case let doubted = shortfalls.filter({ $0.caveats.contains(.known(.widerOffer)) }),
      !doubted.isEmpty
    else { return }
    guard recorded < better else {
      if !probed.caveats.contains(.known(.widerOffer)) { dropCaveat(.widerOffer) }
      return
    }
    shortfalls.removeAll(where: doubted.contains)
    let idle = Set(doubted.flatMap(\.caveats)).subtracting(shortfalls.flatMap(\.caveats))
    caveats.removeAll(where: idle.contains)
    for check in suiteChecks { checks[check] = probed.checks[check] }
  }

  /// A probe fills the cells that the recording left open to it, and its defects count everywhere.
  fileprivate mutating func fill(from probed: HostRow) {
    for (check, cell) in checks where check != .https {
      let theirs = probed.checks[check]
      if cell.isOpenToProbe {
        // The host's other ports were probed, and their pass must not stand for this one.
        checks[check] = theirs ?? cell.fromProbe
      } else if let theirs, theirs.status < min(cell.status, .pass) {
        checks[check] = theirs
      }
    }
    let added = probed.shortfalls.filter { !defects.contains($0.defect) }
    shortfalls += added
    caveats += probed.caveats.filter { caveat in
      !added.isEmpty || !probed.shortfalls.contains { $0.caveats.contains(caveat) }
    }
    if timestampShortages.isEmpty, checks[.trust]?.isFromProbe == true {
      timestampShortages = probed.timestampShortages
    }
    examples += probed.examples
  }

  fileprivate mutating func dropCaveat(_ caveat: Caveat) {
    caveats.removeAll { $0 == caveat }
    for index in shortfalls.indices { shortfalls[index].caveats.removeAll { $0 == caveat } }
  }
}
