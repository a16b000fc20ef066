package import ATSCapFacts
import ATSCapPolicy

/// What one recording held, before any policy is applied.
package struct Traffic: Sendable {
  /// Of one host. Beyond it, a new User-Agent is filed as none, which sets nothing aside.
  package static let variantLimit = 64
  /// A port scan would otherwise fill memory.
  package static let otherTrafficLimit = 20_000

  package struct OtherKey: Hashable, Sendable {
    package var name: HostName?
    package var address: IPAddress
    package var port: UInt16
    package var transport: Transport
    package var owner: ProcessOwner?
  }

  /// Each name's CNAME targets.
  package var aliases: [HostName: [HostName]] = [:]
  package private(set) var flowCount = 0
  /// Those that a probe made, which are no part of any recording's traffic.
  package private(set) var probeFlows = 0
  package private(set) var observations: [Observation] = []
  package private(set) var others: [OtherKey: Int] = [:]
  package private(set) var unlistedOthers = 0
  /// The hosts that went beyond `variantLimit`.
  package private(set) var crowdedHosts: Set<HostName> = []
  package private(set) var encryptedFlows = 0
  package private(set) var decryptedFlows = 0
  /// Of the `others`. A limit may be the very reason that nothing was recognised in them.
  package private(set) var otherGaps: [OtherKey: GapTally] = [:]
  private var places: [Observation.Key: Int] = [:]
  private var variants: [HostName: Int] = [:]

  package init() {}

  package mutating func add(_ flow: FlowFacts) {
    if flow.isProbe {
      probeFlows += 1
      return
    }
    flowCount += 1
    if case nil = flow.tls, flow.http.isEmpty { return addOther(flow) }

    var counted: Set<HostName> = []
    if let tls = flow.tls {
      encryptedFlows += 1
      if tls.keys == .opened { decryptedFlows += 1 }
      // Without decrypted requests, the handshake is all there is to judge.
      if !flow.http.contains(where: \.isEncrypted) {
        let key = Observation.Key(handshake: tls, in: flow)
        record(key, flow, activity: nil, isNewFlow: true)
        if !flow.http.isEmpty { counted.insert(key.host) }
      }
    }
    for activity in flow.http {
      let key = Observation.Key(activity, in: flow)
      let isNewFlow = (flow.http.count == 1 && counted.isEmpty) || counted.insert(key.host).inserted
      record(key, flow, activity: activity, isNewFlow: isNewFlow)
      for redirect in activity.insecureRedirects { record(redirect, from: key, flow) }
      for link in activity.playlistLinks { record(link, isInPlaylist: true, from: key, flow) }
    }
  }

  /// Takes in another shard of the same recording.
  package mutating func merge(_ other: Traffic) {
    flowCount += other.flowCount
    probeFlows += other.probeFlows
    encryptedFlows += other.encryptedFlows
    decryptedFlows += other.decryptedFlows
    unlistedOthers += other.unlistedOthers
    crowdedHosts.formUnion(other.crowdedHosts)
    for (key, gaps) in other.otherGaps { otherGaps[key, default: GapTally()].merge(gaps) }
    others.merge(other.others, uniquingKeysWith: +)
    for observation in other.observations {
      let place = place(for: observation.key, start: observation.sample.start) {
        observation.sample
      }
      observations[place].flowCount += observation.flowCount
      observations[place].requestCount += observation.requestCount
      observations[place].gaps.merge(observation.gaps)
      observations[place].timeline.merge(observation.timeline)
      for leak in observation.leaks { observations[place].leaks.fold(in: leak) }
      for id in observation.identifiers { observations[place].identifiers.sample(id) }
    }
  }

  private mutating func addOther(_ flow: FlowFacts) {
    let name = flow.tunnelTarget?.host ?? flow.resolvedName
    let key = OtherKey(
      name: name, address: name == nil ? flow.server.address : .unspecified,
      port: flow.tunnelTarget?.port ?? flow.server.port, transport: flow.transport,
      owner: flow.owner)

    if others.count < Self.otherTrafficLimit || others[key] != nil {
      others[key, default: 0] += 1
      if let gap = [Gap.limitReached, .missingBytes].first(where: flow.gaps.contains) {
        otherGaps[key, default: GapTally()].add(gap, first: flow.start)
      }
    } else {
      unlistedOthers += 1
    }
  }

  @inline(always)
  private mutating func record(
    _ key: Observation.Key, _ flow: FlowFacts, activity: HTTPActivity?, isNewFlow: Bool
  ) {
    let place = place(for: key, start: activity?.start ?? flow.start) {
      Self.sample(of: flow, key, activity)
    }
    observations[place].requestCount += activity?.requestCount ?? 0
    for leak in activity?.leaks ?? [] { observations[place].leaks.fold(in: leak) }
    for id in activity?.identifiers ?? [] { observations[place].identifiers.sample(id) }
    guard isNewFlow else { return }
    for gap in flow.gaps { observations[place].gaps.add(gap, first: flow.start) }
    // Cleartext that cannot be judged must not pass without a word.
    if key.naming == .beforeRecording, !key.host.isLocal, !flow.gaps.contains(.missingBytes) {
      observations[place].gaps.add(.missingBytes, first: flow.start)
    }
    observations[place].flowCount += 1
    if let time = flow.start.time { observations[place].timeline.add(at: time) }
  }

  /// ATS stops a load of `http://` before it reaches the wire, so a redirect or a playlist that
  /// points there counts as one.
  private mutating func record(
    _ redirect: Sighting<WebURL>, isInPlaylist: Bool = false, from source: Observation.Key,
    _ flow: FlowFacts
  ) {
    var key = source
    key.isInPlaylist = isInPlaylist
    (key.host, key.naming, key.tls, key.redirectedFrom) = (
      redirect.value.authority.host, .seen, nil, source.host
    )
    _ = place(for: key, start: redirect.moment) {
      Observation.Sample(
        transport: flow.transport, client: flow.client, server: flow.server,
        originPort: redirect.value.port,
        start: redirect.moment, redirect: redirect.value)
    }
  }

  /// Inlined, because a closure that is really called copies the whole flow that it captures.
  @inline(always)
  private mutating func place(
    for key: Observation.Key, start: Moment, sample: () -> Observation.Sample
  ) -> Int {
    guard let place = places[key] else { return file(key, sample: sample()) }
    if start.precedes(observations[place].sample.start) { observations[place].sample = sample() }
    return place
  }

  @inline(never)
  private mutating func file(_ key: Observation.Key, sample: Observation.Sample) -> Int {
    if key.userAgent != nil, variants[key.host, default: 0] >= Self.variantLimit {
      crowdedHosts.insert(key.host)
      var plain = key
      plain.userAgent = nil
      return place(for: plain, start: sample.start) { sample }
    }
    variants[key.host, default: 0] += 1
    places[key] = observations.count
    observations.append(Observation(key: key, sample: sample))
    return observations.count - 1
  }

  private static func sample(of flow: FlowFacts, _ key: Observation.Key, _ activity: HTTPActivity?)
    -> Observation.Sample
  {
    Observation.Sample(
      transport: flow.transport, client: flow.client, server: flow.server,
      originPort: flow.tunnelTarget?.port ?? activity?.host?.port ?? flow.server.port,
      start: activity?.start ?? flow.start, tls: key.tls == nil ? nil : flow.tls,
      request: activity?.firstRequest)
  }
}
