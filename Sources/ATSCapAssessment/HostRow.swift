package import ATSCapAttribution
package import ATSCapEvidence
package import ATSCapFacts
package import ATSCapPolicy

/// One row of the matrix, with its evidence.
package struct HostRow: Equatable, Sendable {
  package var host: HostName
  package var checks: [Check: Cell] = [:]
  /// Zero for a host that was only the target of a redirect or a playlist, or only refused in a log.
  package var flowCount = 0
  /// Requests that could be read.
  package var requestCount = 0
  /// Whether some of its loads are outside ATS, or under one of the system's own entries.
  package var isExempt = false

  package var stacks: [Open<NetworkStack>] = []
  package var party: Party?
  package var sdk: SDKMatch?
  /// The files of the build that hold its name.
  package var namedIn: [String] = []

  package var shortfalls: [HostShortfall] = []
  /// One for each kind and place, the gravest and earliest of a kind first.
  package var leaks: [LeakEvidence] = []
  /// Sensitive values sent under TLS, in the same order.
  package var disclosures: [LeakEvidence] = []
  /// Empty once the assessments of a run are merged.
  var identifiers = IdentifierSample()
  package var handshakeFailures: [HandshakeEvidence] = []
  package var timestampShortages: [HandshakeEvidence] = []
  package var caveats: [Open<Caveat>] = []
  /// Those that no cell shows: about the host's name, or a flow that was lost.
  package var blindSpots: [Open<BlindSpot>] = []
  package var policyUses: [PolicyUse] = []
  /// A few connections, the worst first.
  package var examples: [Example] = []
  /// When flows with a defect began.
  package var insecureActivity: Timeline?
  /// The latest probe that asked the host.
  package var probe: Citation?
  /// For a host that is loaded in cleartext: whether a probe's handshake on port 443 would pass.
  package var httpsWorks: Bool?

  package init(host: HostName) {
    self.host = host
  }

  package var verdict: Verdict {
    let shown = Verdict(cells: checks, isExempt: isExempt)
    return shown == .pass && blindSpots.contains(.known(.lostFlow)) ? .unverified : shown
  }

  package var defects: [Defect] { shortfalls.map(\.defect).uniqued(by: \.self).sorted() }

  /// Whether some of its traffic came from a stack that ATS does not govern.
  package var bypassesATS: Bool { stacks.contains(where: \.bypassesATS) }

  /// The whole entry that the host needs, if it lacks one.
  package var missingException: Relaxation? { bundlesNeedingEntry.first.map(entry(for:)) }

  /// Nil stands for the app itself, and comes first.
  package var bundlesNeedingEntry: [String?] {
    Set(shortfalls.filter(\.needsEntry).map(\.bundle)).sorted { $0 ?? "" < $1 ?? "" }
  }

  /// All that an entry for this host must allow. Entries are never merged, so it includes what a
  /// parent's entry or an `NSAllows…` key lets through today.
  package func entry(for bundle: String?) -> Relaxation {
    let governed = shortfalls.filter { $0.bundle == bundle && $0.bypassedBy == nil }
    return Relaxation(covering: governed.compactMap { $0.remedy ?? $0.reliesOn })
  }

  /// Those of its cells and those about its name, in order.
  package var allBlindSpots: [Open<BlindSpot>] {
    Set(checks.values.compactMap(\.blindSpot) + blindSpots).sorted()
  }

  /// The caveats of other shortfalls are not this one's; those of the policy's reading are.
  package func caveats(on shortfall: HostShortfall) -> [Open<Caveat>] {
    Set(caveats).subtracting(shortfalls.flatMap(\.caveats)).union(shortfall.caveats).sorted()
  }

  /// True of a host with another verdict than `unverified` too.
  package var hasUnknownCheck: Bool {
    verdict == .unverified || checks.values.contains { $0.status == .unknown }
  }

  /// It speaks TLS, but no flow showed the version and suite.
  package var hidesHandshake: Bool { checks[.tlsVersion]?.status == .unknown }

}

/// A shortfall on some of a host's flows.
package struct HostShortfall: Equatable, Sendable {
  package var defect: Defect
  /// `blocked`, `excepted` or `exempt`.
  package var verdict: Verdict
  package var seen: Seen
  package var decision: Decision
  /// The extension, watch app or App Clip whose policy decided; absent for the app itself.
  package var bundle: String?
  package var via: Loader
  /// Present if the stack is one that ATS does not govern.
  package var bypassedBy: Open<NetworkStack>?
  /// The narrowest keys that admit it; absent if none should be suggested.
  package var remedy: Relaxation?
  /// The keys of an entry that it relies on.
  package var reliesOn: Relaxation?
  /// The client went on with a certificate that system trust refuses.
  package var acceptedBadCertificate = false
  package var caveats: [Open<Caveat>] = []
  package var flowCount: Int
  package var first: Citation

  package init(
    defect: Defect, verdict: Verdict, seen: Seen, decision: Decision, via: Loader, flowCount: Int,
    first: Citation
  ) {
    self.defect = defect
    self.verdict = verdict
    self.seen = seen
    self.decision = decision
    self.via = via
    self.flowCount = flowCount
    self.first = first
  }

  /// Blocked, or allowed only by `NSAllowsArbitraryLoads`.
  package var isUncovered: Bool {
    verdict == .blocked || (verdict == .excepted && decision.key == ATSKey.arbitraryLoads.rawValue)
  }

  /// Whether an entry in the Info.plist is what it lacks.
  package var needsEntry: Bool { isUncovered && remedy != nil && bypassedBy == nil }
}

/// Something that some of a host's handshakes showed, which is no defect under ATS.
package struct HandshakeEvidence: Equatable, Sendable {
  /// Stands in a finding's id.
  package var kind: String
  package var seen: Seen
  package var flowCount: Int
  package var first: Citation

  package init(kind: String, seen: Seen, flowCount: Int, first: Citation) {
    self.kind = kind
    self.seen = seen
    self.flowCount = flowCount
    self.first = first
  }
}

/// A part of the policy that decided for a host.
package struct PolicyUse: Equatable, Sendable {
  package var bundle: String?
  /// The entry under `NSExceptionDomains`, or else the `NSAllows…` key.
  package var domain: String?
  package var key: String?

  package init(bundle: String? = nil, domain: String? = nil, key: String? = nil) {
    self.bundle = bundle
    self.domain = domain
    self.key = key
  }
}
