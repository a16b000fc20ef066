package import ATSCapFacts

/// System trust: the root, the dates, the name and the profile. Each may add a defect of its own.
func trustRule(_ chain: ChainView, _ load: Load, _ demands: Demands) -> Outcome {
  let parts = [
    rootRule(chain), dateRule(chain, load), nameRule(chain, load, demands),
    usageRule(chain, demands),
    lifetimeRule(chain, demands),
  ]
  var outcome = Outcome(
    seen: chain.rootName, flaws: parts.flatMap(\.flaws),
    blindSpot: parts.compactMap(\.blindSpot).first,
    caveats: parts.flatMap(\.caveats))
  if load.tls?.alert?.sender == .client {
    outcome.blindSpot = .refusedByClient
  } else if timestampShortage(chain, load, demands) != nil {
    outcome.blindSpot = .tooFewTimestamps
  }
  return outcome
}

private func rootRule(_ chain: ChainView) -> Outcome {
  func untrusted(_ what: String) -> Outcome {
    .short("", .ofTrust(.untrusted, what))
  }
  if let fault = chain.path.fault {
    return untrusted("a chain to \"\(chain.rootName)\" that does not verify: \(fault)")
  }
  switch chain.path.ending {
  case .addedRoot, .systemRoot: return .notApplicable
  case .systemRootNotAtHand: return .unknown(.rootNotAtHand)
  case .unlistedLocalRoot: return .unknown(.unlistedRoot)
  case .unknownRoot:
    let what =
      chain.path.certificates.count == 1 ? "a self-signed certificate," : "a chain to the root"
    return untrusted("\(what) \"\(chain.rootName)\", which Apple does not trust")
  case .missingIssuer:
    guard chain.isWhole else { return .unknown(.notCaptured) }
    if chain.isOlderThanList { return .unknown(.olderThanList) }
    if chain.path.certificates.last?.hasIssuerURL == true { return .unknown(.fetchableIssuer) }
    return untrusted(
      "a chain to \"\(chain.rootName)\", which the server does not send and Apple does not list")
  }
}

private func dateRule(_ chain: ChainView, _ load: Load) -> Outcome {
  guard let time = load.time else { return .unknown(.noClock) }
  var outcome = Outcome()
  if let old = chain.datedCertificates.first(where: { $0.notAfter < time }) {
    outcome.flaws.append(
      .ofTrust(.expired, "\(chain.describe(old)) that expired on \(old.notAfter.day)"))
  }
  if let new = chain.datedCertificates.first(where: { time < $0.notBefore }) {
    outcome.flaws.append(
      .ofTrust(.notYetValid, "\(chain.describe(new)) that is not valid before \(new.notBefore.day)")
    )
  }
  return outcome
}

/// From iOS 13 the common name is ignored; before, it stood in for an absent subjectAltName.
private func nameRule(_ chain: ChainView, _ load: Load, _ demands: Demands) -> Outcome {
  var leaf = chain.leaf
  if demands.os < Version(13), leaf.dnsNames.isEmpty, let name = leaf.commonName {
    leaf.dnsNames = [name.asciiLowercased]
    leaf.addresses += IPAddress(name).map { [$0] } ?? []
  }
  if leaf.names(load.host) { return .notApplicable }
  guard load.isNameCertain else { return .unknown(.nameUnknown) }
  let names = leaf.dnsNames + leaf.addresses.map(\.description)
  let seen =
    names.isEmpty
    ? "a certificate with no subjectAltName, and a common name does not count"
    : "a certificate that is only for \(names.listed(limit: 3))"
  return .short("", .ofTrust(.nameMismatch, seen))
}

extension Certificate {
  /// A wildcard stands for one whole label, the leftmost, and never for a whole top-level domain.
  package func names(_ host: HostName) -> Bool {
    if let address = host.address { return addresses.contains(address) }
    let lineage = HostName(host.withoutTrailingDot).lineage
    let wildcard = lineage.count > 2 ? "*." + lineage[1] : nil
    return dnsNames.contains { $0 == lineage.first || $0 == wildcard }
  }
}
