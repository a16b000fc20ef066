import ATSCapAttribution
import ATSCapFacts
import ATSCapLeaks
import ATSCapPolicy

/// Judges one observation, and gives the row that it would make alone.
struct RowMaker {
  let subject: Subject
  let recording: Recording
  private let policies: [Policy]
  /// Once a proxy shows its certificate for a host, the host's other handshakes are its too.
  private let intercepted: Set<HostName>

  init(subject: Subject, recording: Recording, policies: [Policy]) {
    self.subject = subject
    self.recording = recording
    self.policies = policies
    intercepted = Set(
      recording.traffic.observations.map(\.key).filter { $0.tls?.chain?.interceptor != nil }.map(
        \.host))
  }

  func row(for observation: Observation, bundles: [Int], via claimed: Loader) -> HostRow {
    let key = observation.key
    let shown = NetworkStack(byHello: key.tls?.stack ?? .unknown, userAgent: key.userAgent)
    // A web view's User-Agent can be copied; its process and its ClientHello cannot.
    let isApples = key.owner?.isDelegate == true || (claimed != .urlSession && !shown.bypassesATS)
    let (stack, loader) = isApples ? (.apple, claimed) : (shown, Loader.urlSession)
    var row = HostRow(host: key.host.description)
    row.flowCount = observation.flowCount
    row.requestCount = observation.requestCount
    row.stacks = [stack]
    row.blindSpots =
      switch key.naming {
      case .possibleCover: [.encryptedHello]
      case .addressOnly: [.nameUnknown]
      case .seen, .resolved: []
      }
    row.handshakeFailures = handshakeFailure(in: observation).map { [$0] } ?? []
    attribute(observation, in: &row)
    let load = load(of: observation, via: loader)
    for index in bundles {
      var judgement = policies[index].judge(load)
      if bundles.count > 1 { judgement.caveats.insert(.sharedProcessName) }
      let bundle = index == 0 ? nil : subject.build?.executables[index].name
      var judged = self.row(
        for: judgement, of: observation, bundle: bundle, via: loader, stack: stack)
      if index == bundles.first {
        judged.examples = [example(of: observation, judgement, via: loader, stack: stack)]
      }
      row.merge(judged)
    }
    if !row.shortfalls.isEmpty, !observation.timeline.buckets.isEmpty {
      row.insecureActivity = observation.timeline
    }
    return row
  }

  private func load(of observation: Observation, via loader: Loader) -> Load {
    var load = Load(host: observation.key.host, via: loader, tls: observation.sample.tls)
    load.isNameCertain = observation.key.naming == .seen
    if recording.isHAR(at: observation.sample.start) {
      load.veil = .har
    } else if intercepted.contains(load.host) {
      load.veil = .intercepted
    }
    return load
  }

  private func row(
    for judgement: Judgement, of observation: Observation, bundle: String?, via loader: Loader,
    stack: NetworkStack
  ) -> HostRow {
    let sample = observation.sample
    var row = HostRow(host: observation.key.host.description)
    row.checks = judgement.cells
    row.isExempt = judgement.isExempt
    row.caveats = judgement.caveats.sorted()
    row.shortfalls = judgement.shortfalls.map { shortfall in
      Shortfall(
        defect: shortfall.defect, verdict: shortfall.verdict, seen: shortfall.seen,
        decision: shortfall.decision,
        bundle: bundle, via: loader, bypassedBy: stack.bypassesATS ? stack : nil,
        remedy: shortfall.remedy,
        reliesOn: shortfall.reliesOn,
        acceptedBadCertificate: shortfall.failsSystemTrust && sample.tls?.wasAccepted == true,
        caveats: (shortfall.caveats + (sample.redirect == nil ? [] : [.redirectOnly])).sorted(),
        flowCount: observation.flowCount,
        first: recording.place(of: sample.moment(showing: shortfall.check)))
    }
    if let shortage = judgement.timestampShortage {
      let first = recording.place(of: sample.moment(showing: .trust))
      row.timestampShortages = [
        Incident(
          kind: "too-few-scts", seen: shortage, flowCount: observation.flowCount, first: first)
      ]
    }
    switch judgement.scope {
    case _ where stack.bypassesATS: break
    case .entry(let entry) where !entry.isBuiltIn:
      row.policyUses = [PolicyUse(bundle: bundle, domain: entry.domain)]
    case .off(let setting): row.policyUses = [PolicyUse(bundle: bundle, key: setting.key)]
    case .entry, .outside, .defaults: break
    }
    return row
  }

  private func attribute(_ observation: Observation, in row: inout HostRow) {
    let key = observation.key
    let party = subject.parties.party(of: key.host)
    row.sdk = subject.sdks.identify(
      key.host, aliases: recording.traffic.aliases[key.host] ?? [], userAgent: key.userAgent,
      isFirstParty: party == .first)
    row.party = row.sdk == nil ? party : .third
    let leaks = observation.leaks.map { sighting in
      let leak = sighting.value
      return LeakEvidence(
        kind: leak.kind, place: leak.place,
        value: subject.masker == nil ? leak.value : leak.maskedValue, detail: leak.detail,
        isMinor: leak.isMinor, method: sighting.method, isInResponse: sighting.sender == .server,
        first: recording.place(of: sighting.moment))
    }
    if key.tls == nil {
      row.leaks = leaks.gravestOfEachKind()
    } else if row.party == .third {
      row.disclosures = leaks.filter { !$0.isInResponse && !$0.isMinor }.gravestOfEachKind()
    }
  }

  private func handshakeFailure(in observation: Observation) -> Incident? {
    guard let tls = observation.sample.tls else { return nil }
    if let alert = tls.alert {
      let what = alert.description.map { "the fatal alert \($0.name)" } ?? "an encrypted alert"
      return Incident(
        kind: "\(alert.sender)-alert", seen: "the \(alert.sender) sent \(what)",
        flowCount: observation.flowCount,
        first: recording.place(of: alert.moment))
    }
    guard tls.wentUnanswered else { return nil }
    return Incident(
      kind: "no-answer",
      seen: "the ClientHello got no answer"
        + (observation.sample.transport == .udp ? " over QUIC" : ""),
      flowCount: observation.flowCount,
      first: recording.place(of: tls.clientHello?.moment ?? observation.sample.start))
  }

}

extension Observation.Sample {
  fileprivate func moment(showing check: Check) -> Moment {
    switch check {
    case .https: request?.moment ?? start
    case .tlsVersion, .cipher, .forwardSecrecy: tls?.serverHello?.moment ?? start
    case .keySize, .signatureHash, .trust, .pins: tls?.chainMoment ?? start
    }
  }
}
