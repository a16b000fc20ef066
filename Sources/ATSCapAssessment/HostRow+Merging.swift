package import ATSCapAttribution
import ATSCapEvidence
import ATSCapFacts
import ATSCapPolicy

extension HostRow {
  private static let exampleLimit = 4

  package mutating func merge(_ other: HostRow) {
    checks.merge(other.checks) { $0.prevails(over: $1) ? $0 : $1 }
    flowCount.increase(by: other.flowCount)
    requestCount.increase(by: other.requestCount)
    isExempt = isExempt || other.isExempt
    stacks = Set(stacks + other.stacks).sorted()
    party = [party, other.party].compactMap(\.self).min()
    sdk = [sdk, other.sdk].compactMap(\.self).joined()
    if namedIn != other.namedIn { namedIn = Set(namedIn + other.namedIn).sorted() }
    shortfalls = (shortfalls + other.shortfalls).folded(by: \.identity) { $0.merge($1) }
    shortfalls.sort {
      ($0.verdict, $0.defect, $0.first, $0.bundle ?? "") < (
        $1.verdict, $1.defect, $1.first, $1.bundle ?? ""
      )
    }
    leaks = (leaks + other.leaks).byPlace()
    disclosures = (disclosures + other.disclosures).byPlace()
    identifiers.merge(other.identifiers)
    handshakeFailures = (handshakeFailures + other.handshakeFailures).folded()
    timestampShortages = (timestampShortages + other.timestampShortages).folded()
    caveats = Set(caveats + other.caveats).sorted()
    blindSpots = Set(blindSpots + other.blindSpots).sorted()
    policyUses = (policyUses + other.policyUses).uniqued(by: \.identity)
      .sorted { $0.identity.lexicographicallyPrecedes($1.identity) }
    httpsWorks = [httpsWorks, other.httpsWorks].compactMap(\.self).min { !$0 && $1 }
    probe = [probe, other.probe].compactMap(\.self).max {
      ($0.time?.seconds ?? 0, $0) < ($1.time?.seconds ?? 0, $1)
    }
    // Every observation that a probe settles brings the same connection of that probe.
    let probed = examples.filter { $0.first.origin == .probe }.map(\.first)
    let ranked = (examples + other.examples.filter { !probed.contains($0.first) }).sorted {
      ($0.verdict, $0.first) < ($1.verdict, $1.first)
    }
    examples = Array(ranked.prefix(Self.exampleLimit))
    if let timeline = other.insecureActivity {
      insecureActivity = insecureActivity ?? Timeline()
      insecureActivity?.merge(timeline)
    }
  }
}

extension Cell {
  /// The worst that any flow showed; unknown only if none showed it.
  fileprivate func prevails(over other: Cell) -> Bool {
    guard standing == other.standing else { return standing < other.standing }
    if let blindSpot, let theirs = other.blindSpot, blindSpot != theirs {
      return blindSpot < theirs
    }
    guard let value, let theirs = other.value else { return value == nil }
    return value <= theirs
  }

  /// The recording's word comes before a probe's. A probe's pass on one of the host's ports does not
  /// stand for another port that gave no answer.
  private var standing: (Status, Int) {
    guard isFromProbe else { return (status, 0) }
    return status == .unknown ? (.pass, 1) : (status, 2)
  }
}

extension HostShortfall {
  fileprivate struct Identity: Hashable {
    let defect: Defect
    let verdict: Verdict
    let seen: Seen
    let decision: Decision
    let bundle: String?
    let via: Loader
    let bypassedBy: Open<NetworkStack>?
  }

  /// Without the line, which differs between checkouts.
  fileprivate var identity: Identity {
    Identity(
      defect: defect, verdict: verdict, seen: seen,
      decision: Decision(reason: decision.reason, key: decision.key, domain: decision.domain),
      bundle: bundle, via: via, bypassedBy: bypassedBy)
  }

  fileprivate mutating func merge(_ other: HostShortfall) {
    acceptedBadCertificate = acceptedBadCertificate || other.acceptedBadCertificate
    // That only a redirect or a playlist was seen stops being true when a request is.
    func isImplied(_ caveat: Open<Caveat>) -> Bool { caveat.known?.marksImpliedLoad ?? false }
    let (ours, theirs) = (
      caveats.contains(where: isImplied), other.caveats.contains(where: isImplied)
    )
    first = ours == theirs ? min(first, other.first) : ours ? other.first : first
    caveats = Set(caveats + other.caveats).filter { !isImplied($0) || (ours && theirs) }.sorted()
    flowCount.increase(by: other.flowCount)
  }
}

extension PolicyUse {
  fileprivate var identity: [String] { [bundle ?? "", domain ?? "", key ?? ""] }
}

extension SDKMatch {
  /// An SDK with many hosts or versions would otherwise repeat itself without end.
  fileprivate static let evidenceLimit = 8
}

extension [SDKMatch] {
  /// The best-founded one, with all the evidence for it.
  package func joined() -> SDKMatch? {
    guard var best = self.min(by: { ($0.confidence, $0.name) < ($1.confidence, $1.name) }) else {
      return nil
    }
    let alike = filter { $0.name == best.name }
    best.evidence = [SDKMatch.Sign](
      Set(alike.flatMap(\.evidence)).sorted().suffix(SDKMatch.evidenceLimit))
    best.version = alike.compactMap(\.version).max()
    let declared = alike.compactMap(\.declaredDataTypes)
    best.declaredDataTypes = declared.isEmpty ? nil : Set(declared.joined()).sorted()
    return best
  }
}

extension [HandshakeEvidence] {
  fileprivate func folded() -> [HandshakeEvidence] {
    sorted { ($0.kind, $0.first) < ($1.kind, $1.first) }.folded(by: \.kind) {
      $0.flowCount.increase(by: $1.flowCount)
    }
  }
}
