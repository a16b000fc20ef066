package import Facts

/// System trust: the root, the dates, the name and the profile. Each may add a defect of its own.
func trustRule(_ chain: ChainView, _ load: Load, _ demands: Demands) -> Outcome {
  let parts = [
    rootRule(chain, load), dateRule(chain, load), nameRule(chain, load, demands),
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

private func rootRule(_ chain: ChainView, _ load: Load) -> Outcome {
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
    if load.time.map({ $0 < AppleRoots.published }) == true { return .unknown(.olderThanList) }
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

private func usageRule(_ chain: ChainView, _ demands: Demands) -> Outcome {
  let flawed = Outcome.short(
    "", .ofTrust(.certificateProfile, "a certificate without the serverAuth key usage"))
  if let isAllowed = chain.leaf.allowsServerAuthentication {
    return isAllowed ? .notApplicable : flawed
  }
  guard demands.os >= Version(13) else { return .notApplicable }
  if chain.root == .system { return flawed }
  let isDocumented =
    chain.root == .added && chain.leaf.notBefore >= Timestamp(year: 2019, month: 7, day: 1)
  return Outcome(caveats: isDocumented ? [.noKeyUsage] : [])
}

/// support.apple.com/103769 and 102028.
private func lifetimeRule(_ chain: ChainView, _ demands: Demands) -> Outcome {
  guard demands.os >= Version(13), chain.root != .other, !chain.isLeafTrusted else {
    return .notApplicable
  }
  let issued = chain.leaf.notBefore
  let isPublic = chain.root == .system
  let limit: Int
  if isPublic, demands.os >= Version(13, 6), issued >= Timestamp(year: 2020, month: 9, day: 1) {
    limit = 398
  } else if issued
    >= (isPublic
      ? Timestamp(year: 2018, month: 3, day: 1) : Timestamp(year: 2019, month: 7, day: 1))
  {
    limit = 825
  } else {
    return .notApplicable
  }
  guard chain.leafLifetimeDays > limit else { return .notApplicable }
  let seen = "a certificate valid for \(chain.leafLifetimeDays) days, where the limit is \(limit)"
  return .short("", .ofTrust(.certificateProfile, seen))
}

/// Certificate Transparency (support.apple.com/103214), by count alone: which logs Apple approves
/// is not known here, so a shortage is a warning and never a defect.
func timestampShortage(_ chain: ChainView, _ load: Load, _ demands: Demands) -> String? {
  let leaf = chain.leaf
  guard demands.os >= Version(12, 1), chain.root == .system, chain.path.fault == nil,
    !chain.rootName.hasPrefix("Apple "), leaf.notBefore >= Timestamp(year: 2018, month: 10, day: 16)
  else { return nil }
  // Until April 2021, two were enough for up to fifteen months.
  let shortLifetime = leaf.notBefore < Timestamp(year: 2021, month: 4, day: 21) ? 456 : 180
  let wanted = chain.leafLifetimeDays <= shortLifetime ? 2 : 3
  let delivered = load.tls?.deliveredSCTs ?? 0
  guard leaf.embeddedSCTLogs < wanted, delivered == 0 || leaf.embeddedSCTLogs + delivered < 2 else {
    return nil
  }
  return
    "\(String(count: leaf.embeddedSCTLogs + delivered, "signed certificate timestamp")), where Apple wants \(wanted)"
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
