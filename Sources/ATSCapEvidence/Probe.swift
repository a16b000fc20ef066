package import ATSCapAttribution
package import ATSCapFacts

/// What one probe file says of each of its targets.
package struct Probe: Sendable {
  package struct Answer: Sendable {
    package let target: ProbeTarget
    /// The file as a whole, with the time at which the target was asked.
    package let citation: Citation
    package private(set) var ending: ProbeEnding
    /// The handshake that the server went along with, if `ending` is `answered`.
    package private(set) var handshake: Observation?
    /// The suites of the first and narrowest offer.
    package let firstOffer: [CipherSuite]
    package fileprivate(set) var interceptor: Interceptor?

    /// `flows` has one for each offer, in the order in which they were made.
    package init(
      target: ProbeTarget, ending: ProbeEnding, flows: [FlowFacts], file: String, time: Timestamp
    ) {
      self.target = target
      self.ending = ending
      citation = Citation(file: file, origin: .probe, time: time)
      firstOffer = flows.first?.tls?.clientHello?.suites ?? []
      guard ending == .answered else { return }
      guard let flow = flows.last, let tls = flow.tls, tls.chain != nil,
        tls.alert?.sender != .client, !flows.dropLast().contains(where: { $0.refused(tls) })
      else {
        self.ending = .refused
        return
      }
      var observation = Observation(unseen: target, stack: .unknown)
      observation.sample = Observation.Sample(
        transport: .tcp, client: flow.client, server: flow.server, originPort: target.port,
        start: flow.start, tls: tls)
      handshake = observation
    }
  }

  package let summary: CaptureSummary
  package let answers: [Answer]

  package init(summary: CaptureSummary, answers: [Answer]) {
    self.summary = summary
    let chains = answers.compactMap { answer in
      answer.handshake?.sample.tls?.chain.map { (host: answer.target.host, chain: $0) }
    }
    let interceptors = Interceptor.behind(chains)
    self.answers = answers.map { answer in
      var answer = answer
      answer.interceptor = interceptors[answer.target.host]
      return answer
    }
  }
}

extension FlowFacts {
  /// Whether this connection was refused although it offered what the server later chose. The cause
  /// is then something that no rule looks at, and a device would meet it too.
  fileprivate func refused(_ later: TLSFacts) -> Bool {
    guard let offer = tls?.clientHello, tls?.serverHello == nil, let choice = later.serverHello
    else { return false }
    return offer.suites.contains(choice.suite)
      && (offer.versions.isEmpty ? [offer.legacyVersion] : offer.versions).contains(choice.version)
  }
}

extension Observation {
  /// A TLS load of `target` of which nothing was recorded.
  package init(unseen target: ProbeTarget, stack: NetworkStack) {
    var traits = TLSTraits(TLSFacts(), port: target.port)
    traits.stack = stack
    let nowhere = Endpoint(address: .unspecified, port: target.port)
    self.init(
      key: Key(host: target.host, naming: .seen, tls: traits),
      sample: Sample(
        transport: .tcp, client: nowhere, server: nowhere, originPort: target.port,
        start: Moment(frame: 0), tls: TLSFacts()))
  }

  /// Where a probe would ask about it. For cleartext, that is where HTTPS would be.
  package var probeTarget: ProbeTarget {
    ProbeTarget(host: key.host, port: key.tls?.port ?? ProbeTarget.httpsPort)
  }

  /// Whether the host is surely the one that the app meant, so that a probe of it has any bearing.
  package var canBeProbed: Bool { key.naming == .seen || key.naming == .resolved }
}
