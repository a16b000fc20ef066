import ATSCapAssessment
import ATSCapAttribution
import ATSCapFacts
import ATSCapPolicy

struct SavedHost: Codable {
  let host: String
  let verdict: Verdict
  let defects: [Defect]
  let checks: SavedChecks
  let flowCount: Int
  let requestCount: Int
  let isExempt: Bool
  let bypassesATS: Bool
  let stacks: [Open<NetworkStack>]
  let party: Party?
  let sdk: SavedSDK?
  let namedIn: [String]?
  let missingException: Relaxation?
  let httpsWorks: Bool?
  let probe: SavedCitation?
  let shortfalls: [SavedShortfall]
  let leaks: [SavedLeak]
  let disclosures: [SavedLeak]
  let handshakeFailures: [SavedHandshakeEvidence]
  let timestampShortages: [SavedHandshakeEvidence]
  let caveats: [Open<Caveat>]
  let blindSpots: [Open<BlindSpot>]
  let policyUses: [SavedPolicyUse]
  let examples: [SavedExample]
  let insecureActivity: SavedTimeline?

  init(_ row: HostRow) {
    host = row.host.description
    verdict = row.verdict
    defects = row.defects
    checks = SavedChecks(row.checks)
    flowCount = row.flowCount
    requestCount = row.requestCount
    isExempt = row.isExempt
    bypassesATS = row.bypassesATS
    stacks = row.stacks
    party = row.party
    sdk = row.sdk.map(SavedSDK.init)
    namedIn = row.namedIn.isEmpty ? nil : row.namedIn
    missingException = row.missingException
    httpsWorks = row.httpsWorks
    probe = row.probe.map(SavedCitation.init)
    shortfalls = row.shortfalls.map(SavedShortfall.init)
    leaks = row.leaks.map(SavedLeak.init)
    disclosures = row.disclosures.map(SavedLeak.init)
    handshakeFailures = row.handshakeFailures.map(SavedHandshakeEvidence.init)
    timestampShortages = row.timestampShortages.map(SavedHandshakeEvidence.init)
    caveats = row.caveats
    blindSpots = row.blindSpots
    policyUses = row.policyUses.map(SavedPolicyUse.init)
    examples = row.examples.map(SavedExample.init)
    insecureActivity = row.insecureActivity.map(SavedTimeline.init)
  }

  func restored(_ origins: Origins) -> HostRow {
    var row = HostRow(host: HostName(host))
    row.checks = checks.restored
    (row.flowCount, row.requestCount, row.isExempt) = (flowCount, requestCount, isExempt)
    (row.stacks, row.party, row.sdk) = (stacks, party, sdk?.restored)
    row.namedIn = namedIn ?? []
    (row.httpsWorks, row.probe) = (httpsWorks, probe?.restored(origins))
    row.shortfalls = shortfalls.map { $0.restored(origins) }
    row.leaks = leaks.map { $0.restored(origins) }
    row.disclosures = disclosures.map { $0.restored(origins) }
    row.handshakeFailures = handshakeFailures.map { $0.restored(origins) }
    row.timestampShortages = timestampShortages.map { $0.restored(origins) }
    (row.caveats, row.blindSpots) = (caveats, blindSpots)
    row.policyUses = policyUses.map(\.restored)
    row.examples = examples.map { $0.restored(origins) }
    row.insecureActivity = insecureActivity?.restored
    return row
  }
}

struct SavedLeak: Codable {
  let kind: LeakKind
  let place: String
  let placeID: String?
  let value: String
  let detail: String?
  let isMinor: Bool
  let method: String?
  let isInResponse: Bool
  let first: SavedCitation

  init(_ leak: LeakEvidence) {
    kind = leak.kind
    place = leak.place
    placeID = leak.placeID?.description
    value = leak.value
    detail = leak.detail
    isMinor = leak.isMinor
    method = leak.method
    isInResponse = leak.isInResponse
    first = SavedCitation(leak.first)
  }

  func restored(_ origins: Origins) -> LeakEvidence {
    LeakEvidence(
      kind: kind, place: place, placeID: placeID.flatMap(PlaceID.init), value: value,
      detail: detail, isMinor: isMinor, method: method,
      isInResponse: isInResponse, first: first.restored(origins))
  }
}

struct SavedSDK: Codable {
  let name: String
  let category: String?
  let version: String?
  let confidence: SDKMatch.Confidence
  let evidence: [String]
  let signs: [IfKnown<SDKMatch.Sign>]?
  let declaredDataTypes: [String]?

  init(_ sdk: SDKMatch) {
    name = sdk.name
    category = sdk.category
    version = sdk.version
    confidence = sdk.confidence
    evidence = sdk.evidence.map(\.description)
    signs = sdk.evidence.map { IfKnown($0) }
    declaredDataTypes = sdk.declaredDataTypes
  }

  var restored: SDKMatch {
    let signs = evidence.enumerated().map { index, words in
      self.signs?.dropFirst(index).first?.value ?? SDKMatch.Sign(released: words)
    }
    return SDKMatch(
      name: name, category: category, version: version, confidence: confidence, evidence: signs,
      declaredDataTypes: declaredDataTypes)
  }
}

struct SavedPolicyUse: Codable {
  let bundle: String?
  let domain: String?
  let key: String?

  init(_ use: PolicyUse) {
    bundle = use.bundle
    domain = use.domain
    key = use.key
  }

  var restored: PolicyUse {
    PolicyUse(bundle: bundle, domain: domain, key: key)
  }
}
