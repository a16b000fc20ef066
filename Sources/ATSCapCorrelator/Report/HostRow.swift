package import ATSCapAttribution
package import ATSCapFacts
package import ATSCapPolicy

/// One row of the matrix, with its evidence.
package struct HostRow: Equatable, Codable, Sendable {
  /// In lower case, without a port.
  package var host: String
  package var verdict = Verdict.pass
  package var defects: [Defect] = []
  package var checks: [Check: Cell] = [:]
  /// Zero for a host that was only the target of a redirect.
  package var flowCount = 0
  /// Requests that could be read.
  package var requestCount = 0
  /// Whether some of its loads are outside ATS, or under one of the system's own entries.
  package var isExempt = false
  /// Whether some of its traffic came from a stack that ATS does not govern.
  package var bypassesATS = false
  package var stacks: [NetworkStack] = []
  package var party: Party?
  package var sdk: SDKMatch?
  /// The whole entry that the host needs, if it lacks one.
  package var missingException: Relaxation?
  package var shortfalls: [Shortfall] = []
  /// One for each kind.
  package var leaks: [LeakEvidence] = []
  /// Sensitive values sent under TLS, one for each kind.
  package var disclosures: [LeakEvidence] = []
  package var handshakeFailures: [Incident] = []
  package var timestampShortages: [Incident] = []
  package var caveats: [Caveat] = []
  /// Doubts about the host's name, which no cell shows.
  package var blindSpots: [BlindSpot] = []
  package var policyUses: [PolicyUse] = []
  /// A few connections, the worst first.
  package var examples: [Example] = []
  /// When flows with a defect began.
  package var insecureActivity: Timeline?

  init(host: String) {
    self.host = host
  }

  /// Those of its cells and those about its name, in order.
  package var allBlindSpots: [BlindSpot] {
    Set(checks.values.compactMap(\.blindSpot) + blindSpots).sorted()
  }

  /// It speaks TLS, but no flow showed the version and suite.
  var hidesHandshake: Bool { checks[.tlsVersion]?.status == .unknown }

  /// Apple's own test of which settings a server needs. Nil unless the name is safe in a shell.
  package var diagnosticsCommand: String? {
    guard host.allSatisfy({ $0.isASCII && ($0.isLetter || $0.isNumber || "-_.:".contains($0)) })
    else { return nil }
    let port = examples.first { $0.tls != nil }?.port
    let authority = Authority(host: HostName(host), port: port == 443 ? nil : port)
    let url = "https://\(authority)/"
    return "nscurl --ats-diagnostics " + (host.contains(":") ? "'\(url)'" : url)
  }
}

/// A defect of a host, and what the policy made of it.
package struct Shortfall: Equatable, Codable, Sendable {
  package var defect: Defect
  /// `blocked`, `excepted` or `exempt`.
  package var verdict: Verdict
  /// A phrase: `cleartext HTTP`, `TLSv1.0`.
  package var seen: String
  package var decision: Decision
  /// The extension, watch app or App Clip whose policy decided; absent for the app itself.
  package var bundle: String?
  package var via: Loader
  /// Present if the stack is one that ATS does not govern.
  package var bypassedBy: NetworkStack?
  /// The narrowest keys that admit it; absent if none should be suggested.
  package var remedy: Relaxation?
  /// The keys of an entry that it relies on.
  package var reliesOn: Relaxation?
  /// The client went on with a certificate that system trust refuses.
  package var acceptedBadCertificate: Bool
  package var caveats: [Caveat]
  package var flowCount: Int
  package var first: FrameReference

  /// Blocked, or allowed only by `NSAllowsArbitraryLoads`.
  package var isUncovered: Bool {
    verdict == .blocked || (verdict == .excepted && decision.key == ATSKey.arbitraryLoads.rawValue)
  }

  /// Whether an entry in the Info.plist is what it lacks.
  package var needsEntry: Bool { isUncovered && remedy != nil && bypassedBy == nil }
}

package struct LeakEvidence: Equatable, Codable, Sendable {
  package var kind: LeakKind
  /// Such as `body > gzip > json device.ifa`.
  package var place: String
  /// Masked, unless the run had `--reveal`.
  package var value: String
  package var detail: String?
  /// A cookie that does not look like a login.
  package var isMinor: Bool
  /// Of the request that held it.
  package var method: String?
  package var isInResponse: Bool
  package var first: FrameReference

  var isMild: Bool { Leak.isMild(isMinor: isMinor, detail: detail) }
}

/// Something that happened on some of a host's flows.
package struct Incident: Equatable, Codable, Sendable {
  /// Stands in a finding's id.
  package var kind: String
  package var seen: String
  package var flowCount: Int
  package var first: FrameReference
}

/// A part of the policy that decided for a host.
package struct PolicyUse: Equatable, Codable, Sendable {
  package var bundle: String?
  /// The entry under `NSExceptionDomains`, or else the `NSAllows…` key.
  package var domain: String?
  package var key: String?
}
