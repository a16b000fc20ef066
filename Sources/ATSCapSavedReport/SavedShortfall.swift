import ATSCapAssessment
import ATSCapAttribution
import ATSCapFacts
package import ATSCapPolicy

struct SavedShortfall: Codable {
  let defect: Defect
  let verdict: Verdict
  let seen: String
  let value: IfKnown<Seen>?
  let decision: SavedDecision
  let bundle: String?
  let via: Loader
  let bypassedBy: Open<NetworkStack>?
  let remedy: Relaxation?
  let reliesOn: Relaxation?
  let acceptedBadCertificate: Bool
  let caveats: [Open<Caveat>]
  let flowCount: Int
  let first: SavedCitation

  init(_ shortfall: HostShortfall) {
    defect = shortfall.defect
    verdict = shortfall.verdict
    seen = shortfall.seen.description
    value = IfKnown(shortfall.seen)
    decision = SavedDecision(shortfall.decision)
    bundle = shortfall.bundle
    via = shortfall.via
    bypassedBy = shortfall.bypassedBy
    remedy = shortfall.remedy
    reliesOn = shortfall.reliesOn
    acceptedBadCertificate = shortfall.acceptedBadCertificate
    caveats = shortfall.caveats
    flowCount = shortfall.flowCount
    first = SavedCitation(shortfall.first)
  }

  func restored(_ origins: Origins) -> HostShortfall {
    var shortfall = HostShortfall(
      defect: defect, verdict: verdict, seen: value?.value ?? Seen(released: seen),
      decision: decision.restored, via: via, flowCount: flowCount, first: first.restored(origins))
    (shortfall.bundle, shortfall.bypassedBy) = (bundle, bypassedBy)
    (shortfall.remedy, shortfall.reliesOn) = (remedy, reliesOn)
    (shortfall.acceptedBadCertificate, shortfall.caveats) = (acceptedBadCertificate, caveats)
    return shortfall
  }
}

package struct SavedDecision: Codable {
  let reason: String
  let value: IfKnown<Decision.Reason>?
  let key: String?
  let domain: String?
  let line: Int?

  package init(_ decision: Decision) {
    reason = decision.description
    value = IfKnown(decision.reason)
    key = decision.key
    domain = decision.domain
    line = decision.line
  }

  var restored: Decision {
    Decision(
      reason: value?.value ?? Decision.Reason(released: reason), key: key, domain: domain,
      line: line)
  }
}

struct SavedHandshakeEvidence: Codable {
  let kind: String
  let seen: String
  let value: IfKnown<Seen>?
  let flowCount: Int
  let first: SavedCitation

  init(_ evidence: HandshakeEvidence) {
    kind = evidence.kind
    seen = evidence.seen.description
    value = IfKnown(evidence.seen)
    flowCount = evidence.flowCount
    first = SavedCitation(evidence.first)
  }

  func restored(_ origins: Origins) -> HandshakeEvidence {
    HandshakeEvidence(
      kind: kind, seen: value?.value ?? .worded(text: seen), flowCount: flowCount,
      first: first.restored(origins))
  }
}
