package import ATSCapAttribution
import ATSCapFacts
package import ATSCapPolicy

/// The result of a run, and the JSON format in which it is saved.
///
/// The properties from `captures` to `warnings` are evidence, and can be merged. The rest is worked
/// out from them, by the same code for one capture as for a merge.
package struct Report: Equatable, Codable, Sendable {
  package static let currentSchemaVersion = 1

  package enum Outcome: String, Codable, Sendable {
    case pass, fail, inconclusive
  }

  /// The least severity that fails a run.
  package enum Threshold: String, CaseIterable, Codable, Sendable {
    case error, warning, never
  }

  package var schemaVersion = currentSchemaVersion
  package var outcome = Outcome.pass
  package var failOn = Threshold.error
  /// Empty in the report of `lint`.
  package var captures: [CaptureSummary] = []
  package var policy = PolicySummary()
  /// Worst first, then by name.
  package var hosts: [HostRow] = []
  package var setAside: [SetAside] = []
  package var otherTraffic: [OtherTraffic] = []
  package var trackingDomains: [TrackingDomain] = []
  package var warnings: [Warning] = []
  /// Gravest first.
  package var findings: [Finding] = []
  package var sdks: [SDKSummary] = []
  package var blindSpots: [BlindSpotSummary] = []
  /// Against the baseline, if there was one.
  package var changes: Changes?

  package init() {}

  package func fails(on finding: Finding) -> Bool {
    switch failOn {
    case .error: finding.status == .new && finding.severity == .error
    case .warning: finding.status == .new && finding.severity != .note
    case .never: false
    }
  }

  package var rowsByHost: [String: HostRow] {
    Dictionary(hosts.map { ($0.host, $0) }) { first, _ in first }
  }

  /// Where to look, in words: `frame 31`, and with several captures `frame 31 of run.pcap`.
  package func describe(_ place: FrameReference) -> String {
    let isHAR = captures.contains { $0.name == place.capture && $0.isHAR }
    let file = place.capture.split(separator: "/").last.map(String.init) ?? place.capture
    return "\(isHAR ? "entry" : "frame") \(place.frame)" + (captures.count > 1 ? " of \(file)" : "")
  }
}

package struct CaptureSummary: Equatable, Codable, Sendable {
  /// The path as given.
  package var name: String
  /// `pcap`, `pcapng` or `har`.
  package var format: String
  /// For HAR, entries.
  package var packetCount: Int
  /// The figures below are for the whole recording, and stand with its first part.
  package var flowCount: Int?
  /// Whose rules were applied, such as `iOS 18.6`.
  package var os: String?
  /// Flows that the key log opened, of the encrypted ones. Absent without a key log.
  package var decryptedFlowCount: Int?
  package var encryptedFlowCount: Int?
  /// The executables whose traffic was looked for. Absent if every app's was judged.
  package var processes: [String]?
  /// True under `--all`, when the system's traffic was judged too.
  package var judgedEverything: Bool?

  package var isHAR: Bool { format == "har" }

  package init(name: String, format: String, packetCount: Int) {
    self.name = name
    self.format = format
    self.packetCount = packetCount
  }
}

package struct FrameReference: Hashable, Comparable, Codable, Sendable {
  package var capture: String
  /// As Wireshark numbers it. In a HAR file, the entry, from 1.
  package var frame: Int

  package static func < (left: Self, right: Self) -> Bool {
    (left.capture, left.frame) < (right.capture, right.frame)
  }
}

/// Traffic that is not the app's.
package struct SetAside: Equatable, Codable, Sendable {
  package var host: String
  package var reason: String
  package var flowCount: Int
  package var hasCleartext: Bool
}

/// The app's flows that are neither TLS, QUIC nor HTTP. ATS does not govern them.
package struct OtherTraffic: Equatable, Codable, Sendable {
  package var host: String
  package var port: UInt16
  /// `tcp` or `udp`.
  package var transport: String
  package var flowCount: Int
}

/// A tracking domain that the app contacted, by the capture or by the App Privacy Report.
package struct TrackingDomain: Equatable, Codable, Sendable {
  package var host: String
  /// The privacy manifest that declares it. Absent if only the App Privacy Report flags it.
  package var declaredIn: String?
}

/// Something about the run itself, rather than about a host.
package struct Warning: Hashable, Codable, Sendable {
  package enum Kind: String, CaseIterable, Codable, Ranked {
    case noAppTraffic = "no-app-traffic"
    case rotatedParts = "rotated-parts"
    case damagedInput = "damaged-input"
    case undecodedFrames = "undecoded-frames"
    case privateRelay = "private-relay"
    case intercepted
    case limitReached = "limit-reached"
    case incompleteFlows = "incomplete-flows"
    case noClock = "no-clock"
    case keyLog = "key-log"
    case guessedOwner = "guessed-owner"
    case unknownRelease = "unknown-release"
    case mergedPolicies = "merged-policies"
    case staleWaiver = "stale-waiver"
  }

  package var kind: Kind
  package var message: String

  package init(_ kind: Kind, _ message: String) {
    self.kind = kind
    self.message = message
  }
}

package struct SDKSummary: Equatable, Codable, Sendable {
  package var sdk: SDKMatch
  /// The worst of its hosts'.
  package var verdict: Verdict
  package var hosts: [String]
  package var defects: [Defect]
  package var leaks: [String]
  package var disclosures: [String]
  /// Sentences to send to the vendor.
  package var statements: [String]
}

/// One reason why checks are unknown, with all the hosts that it holds for.
package struct BlindSpotSummary: Equatable, Codable, Sendable {
  package var kind: BlindSpot
  package var explanation: String
  package var remedy: String
  package var hosts: [String]
}
