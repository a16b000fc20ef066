import ATSCapAttribution
import ATSCapEvidence
import ATSCapFacts
import ATSCapPolicy

/// Judges one observation, and gives the row that it would make alone.
struct RowMaker {
  let app: AppUnderTest
  let recording: Recording
  private let policies: [Policy]
  var probes = ProbeAnswers()
  /// Once a proxy shows its certificate for a host, the host's other handshakes are its too.
  private let intercepted: Set<HostName>

  init(app: AppUnderTest, recording: Recording, policies: [Policy]) {
    self.app = app
    self.recording = recording
    self.policies = policies
    intercepted = Set(
      recording.traffic.observations.map(\.key).filter { $0.tls?.chain?.interceptor != nil }.map(
        \.host))
  }

  func row(for observation: Observation, bundles: [Int], via claimed: Loader) -> HostRow {
    let key = observation.key
    let (stack, loader) = sender(of: key, claimed: claimed)
    var row = HostRow(host: key.host)
    row.flowCount = observation.flowCount
    row.requestCount = observation.requestCount
    row.stacks = [.known(stack)]
    row.blindSpots =
      switch key.naming {
      case .possibleCover: [.known(.encryptedHello)]
      case .addressOnly, .beforeRecording: [.known(.nameUnknown)]
      case .seen, .resolved: []
      }
    row.handshakeFailures = handshakeFailure(in: observation).map { [$0] } ?? []
    attribute(observation, in: &row)
    let load = load(of: observation, via: loader)
    for index in bundles {
      var judgement = policies[index].judge(load)
      if bundles.count > 1 { judgement.caveats.insert(.sharedProcessName) }
      let bundle = index == 0 ? nil : app.build?.executables[index].name
      var judged = self.row(
        for: judgement, of: observation, bundle: bundle, via: loader, stack: stack)
      if index == bundles.first {
        judged.examples = [example(of: observation, judgement, via: loader, stack: stack)]
      }
      settle(
        &judged, of: observation, under: policies[index], bundle: bundle, via: loader, stack: stack)
      row.merge(judged)
    }
    if !row.shortfalls.isEmpty, !observation.timeline.buckets.isEmpty {
      row.insecureActivity = observation.timeline
    }
    return row
  }

  private func sender(of key: Observation.Key, claimed: Loader) -> (NetworkStack, Loader) {
    // IPTV apps give AVFoundation the User-Agent of another player.
    let shown = NetworkStack(
      byHello: key.tls?.stack ?? .unknown, userAgent: key.style == .playback ? nil : key.userAgent,
      isOnMac: policies.first?.os.platform == .macOS)
    // Whatever fetched a playlist hands it to AVFoundation, unless it is a player itself.
    if key.isInPlaylist, !shown.playsMedia {
      return (.apple, claimed == .webView ? .webView : .media)
    }
    // A web view's User-Agent can be copied; its process and its ClientHello cannot.
    let isApples = key.owner?.isDelegate == true || (claimed != .urlSession && !shown.bypassesATS)
    return isApples ? (.apple, claimed) : (shown, .urlSession)
  }

  private func load(of observation: Observation, via loader: Loader) -> Load {
    var load = Load(host: observation.key.host, via: loader, tls: observation.sample.tls)
    load.isNameCertain = observation.key.naming == .seen
    load.predatesRecording = observation.key.naming == .beforeRecording
    // A handshake that a proxy passed through unopened is logged whole, as in a capture.
    if recording.citation(of: observation.sample.start).origin == .proxy,
      load.tls?.clientHello == nil, load.tls?.proxyRefusal == nil
    {
      load.unrecorded = .har
    }
    if intercepted.contains(load.host) {
      load.veil = .intercepted
    }
    return load
  }

  func row(
    for judgement: Judgement, of observation: Observation, bundle: String?, via loader: Loader,
    stack: NetworkStack
  ) -> HostRow {
    let sample = observation.sample
    var row = HostRow(host: observation.key.host)
    row.checks = judgement.cells
    row.isExempt = judgement.isExempt
    row.caveats = judgement.caveats.sorted().map(Open.known)
    let implied: Caveat = observation.key.isInPlaylist ? .playlistOnly : .redirectOnly
    row.shortfalls = judgement.shortfalls.map { shortfall in
      var found = HostShortfall(
        defect: shortfall.defect, verdict: shortfall.verdict, seen: shortfall.seen,
        decision: shortfall.decision, via: loader, flowCount: observation.flowCount,
        first: recording.citation(of: sample.moment(showing: shortfall.check)))
      found.bundle = bundle
      found.bypassedBy = stack.bypassesATS ? .known(stack) : nil
      (found.remedy, found.reliesOn) = (shortfall.remedy, shortfall.reliesOn)
      found.acceptedBadCertificate = shortfall.failsSystemTrust && sample.tls?.wasAccepted == true
      found.caveats = (shortfall.caveats + (sample.redirect == nil ? [] : [implied])).sorted()
        .map(Open.known)
      return found
    }
    if let shortage = judgement.timestampShortage {
      let first = recording.citation(of: sample.moment(showing: .trust))
      row.timestampShortages = [
        HandshakeEvidence(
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
    let party = app.parties.party(of: key.host)
    row.sdk = app.sdks.identify(
      key.host, aliases: recording.traffic.aliases[key.host] ?? [], userAgent: key.userAgent,
      isFirstParty: party == .first)
    row.namedIn = app.sdks.files(naming: key.host)
    row.party = row.sdk == nil ? party : .third
    addLeaks(of: observation, to: &row)
  }

  private func handshakeFailure(in observation: Observation) -> HandshakeEvidence? {
    guard let tls = observation.sample.tls else { return nil }
    if let alert = tls.alert {

      return HandshakeEvidence(
        kind: "\(alert.sender)-alert",
        seen: .alert(fromClient: alert.sender == .client, name: alert.description?.name),
        flowCount: observation.flowCount,
        first: recording.citation(of: alert.moment))
    }
    if let cause = tls.proxyRefusal {
      return HandshakeEvidence(
        kind: "proxy-refused", seen: .refusedByProxy(cause: cause),
        flowCount: observation.flowCount,
        first: recording.citation(of: observation.sample.start))
    }
    guard tls.wentUnanswered else { return nil }
    return HandshakeEvidence(
      kind: "no-answer",
      seen: .noAnswer(overQUIC: observation.sample.transport == .udp),
      flowCount: observation.flowCount,
      first: recording.citation(of: tls.clientHello?.moment ?? observation.sample.start))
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
