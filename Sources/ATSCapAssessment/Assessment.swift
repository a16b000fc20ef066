import ATSCapAttribution
package import ATSCapEvidence
package import ATSCapFacts

/// What the policy says of all the evidence, as values. It holds no sentence and no finding.
package struct Assessment: Equatable, Sendable {
  /// Empty for `lint`.
  package var captures: [CaptureSummary] = []
  package var policy = PolicySummary()
  /// Nil unless the files of a build were read.
  package var build: BuildInventory?
  /// Worst first, then by name.
  package var hosts: [HostRow] = []
  package var setAside: [SetAside] = []
  package var otherTraffic: [OtherTraffic] = []
  package var trackingDomains: [TrackingDomain] = []
  package var refusals: [RefusedLoads] = []
  package var hostGaps: [HostGap] = []
  package var fileGaps: [FileGap] = []

  package init(fileGaps: [FileGap] = []) {
    self.fileGaps = fileGaps
  }

  /// Every step is associative, so that joining saved reports gives what one run would.
  package init(merging parts: [Assessment]) {
    captures = parts.flatMap(\.captures)
    policy = parts.first { !$0.policy.bundles.isEmpty }?.policy ?? PolicySummary()
    hosts = (parts.count == 1 ? parts[0].hosts : parts.flatMap(\.hosts)).folded(by: \.host) {
      $0.merge($1)
    }
    refusals = parts.flatMap(\.refusals).folded()
    hostGaps = parts.flatMap(\.hostGaps).folded()
    fileGaps = parts.flatMap(\.fileGaps).sorted { ($0.extent, $0.file) < ($1.extent, $1.file) }
    let cutShort = Set(hostGaps.filter { $0.gap == .limitReached }.map(\.host))
    for index in hosts.indices where cutShort.contains(hosts[index].host) {
      hosts[index].blindSpots = Set(hosts[index].blindSpots + [.known(.lostFlow)]).sorted()
    }
    hosts.sort(on: { ($0.verdict.rank, $0.host) }, by: <)
    build = BuildInventory(merging: parts.compactMap(\.build), exercisedBy: isLint ? nil : hosts)
    setAside = parts.flatMap(\.setAside).folded()
    otherTraffic = parts.flatMap(\.otherTraffic).folded(by: \.identity) {
      $0.flowCount.increase(by: $1.flowCount)
    }
    otherTraffic.sort { ($0.host, $0.port, $0.transport) < ($1.host, $1.port, $1.transport) }
    trackingDomains = parts.flatMap(\.trackingDomains).folded(by: \.host) {
      $0.declaredIn = $0.declaredIn ?? $1.declaredIn
    }
    trackingDomains.sort { $0.host < $1.host }
  }

  /// Whether some of the app's own traffic was recorded. A row alone does not say so: it may rest on
  /// a redirect or a log.
  package var hasTraffic: Bool { hosts.contains { $0.flowCount > 0 } }

  /// Whether only the build was looked at.
  package var isLint: Bool { captures.isEmpty }

  /// True even if a finding about the policy makes the outcome a failure.
  package var lacksTraffic: Bool { !hasTraffic && !isLint && !isProbe }

  /// Whether it is what `atscap probe` saw, with no recording behind it.
  package var isProbe: Bool { !isLint && captures.allSatisfy { $0.origin == .probe } }

  /// Whether it is a probe's, and no server told it anything.
  package var lacksAnswers: Bool {
    isProbe && !hosts.isEmpty && hosts.allSatisfy(\.hidesHandshake)
  }

  /// The recordings of which nothing could be read.
  package var unreadRecordings: [String] {
    fileGaps.filter { $0.extent == .whole }.map(\.file).uniqued(by: \.self)
  }

  /// The hosts whose cleartext counts as someone else's only by a guess.
  package var guessedCleartext: [HostName] {
    setAside.filter { $0.hasCleartext && $0.reason.isGuess }.map(\.host).uniqued(by: \.self)
  }

  package var rowsByHost: [HostName: HostRow] {
    Dictionary(hosts.map { ($0.host, $0) }) { first, _ in first }
  }
}

extension [SetAside] {
  /// One for each host and reason, in order.
  func folded() -> [SetAside] {
    folded(by: { [$0.host: $0.reason] }) {
      $0.flowCount.increase(by: $1.flowCount)
      $0.hasCleartext = $0.hasCleartext || $1.hasCleartext
    }.sorted { ($0.host, $0.reason) < ($1.host, $1.reason) }
  }
}

extension OtherTraffic {
  fileprivate var identity: [String] { [host.description, transport, "\(port)"] }
}
