import ATSCapAssessment
import ATSCapAttribution
import ATSCapFacts
import ATSCapFindings
import ATSCapPolicy

// The hosts that a report lists beside its matrix.

struct SavedSetAside: Codable {
  let host: String
  let reason: String
  let value: IfKnown<SetAsideReason>?
  let flowCount: Int
  let hasCleartext: Bool

  init(_ traffic: SetAside) {
    host = traffic.host.description
    reason = traffic.reason.description
    value = IfKnown(traffic.reason)
    flowCount = traffic.flowCount
    hasCleartext = traffic.hasCleartext
  }

  var restored: SetAside {
    SetAside(
      host: HostName(host), reason: value?.value ?? SetAsideReason(released: reason),
      flowCount: flowCount, hasCleartext: hasCleartext)
  }
}

struct SavedOtherTraffic: Codable {
  let host: String
  let port: UInt16
  let transport: String
  let flowCount: Int

  init(_ traffic: OtherTraffic) {
    host = traffic.host.description
    port = traffic.port
    transport = traffic.transport
    flowCount = traffic.flowCount
  }

  var restored: OtherTraffic {
    OtherTraffic(host: HostName(host), port: port, transport: transport, flowCount: flowCount)
  }
}

struct SavedTrackingDomain: Codable {
  let host: String
  let declaredIn: String?

  init(_ domain: TrackingDomain) {
    host = domain.host.description
    declaredIn = domain.declaredIn
  }

  var restored: TrackingDomain {
    TrackingDomain(host: HostName(host), declaredIn: declaredIn)
  }
}

struct SavedSDKSummary: Codable {
  struct Sent: Codable {
    let kind: LeakKind
    let inCleartext: Bool
    let underTLS: Bool
    let isDeclared: Bool?
  }

  let sdk: SavedSDK
  let verdict: Verdict
  let hosts: [String]
  let defects: [Defect]
  let leaks: [String]
  let disclosures: [String]
  let data: [Sent]?
  let statements: [String]

  init(_ summary: SDKSummary) {
    sdk = SavedSDK(summary.sdk)
    verdict = summary.verdict
    hosts = summary.hosts
    defects = summary.defects
    leaks = summary.leaks
    disclosures = summary.disclosures
    data = summary.data.map {
      Sent(
        kind: $0.kind, inCleartext: $0.inCleartext, underTLS: $0.underTLS, isDeclared: $0.isDeclared
      )
    }
    statements = summary.statements
  }
}

struct SavedBlindSpot: Codable {
  let kind: Open<BlindSpot>
  let explanation: String
  let remedy: String
  let hosts: [String]

  init(_ summary: BlindSpotSummary) {
    kind = summary.kind
    explanation = summary.kind.explanation
    remedy = summary.kind.remedy
    hosts = summary.hosts
  }
}
