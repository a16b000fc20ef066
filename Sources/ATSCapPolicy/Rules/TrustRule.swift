package import ATSCapFacts

/// System trust: the root, the dates, the name and the profile. Each may add a defect of its own.
func trustRule(_ chain: ChainView, _ load: Load, _ demands: Demands) -> CheckResult {
  let parts = [
    rootRule(chain), dateRule(chain, load), nameRule(chain, load, demands),
    usageRule(chain, demands), issuerUsageRule(chain, demands), subjectRule(chain),
    lifetimeRule(chain, demands),
  ]
  var result = CheckResult(
    value: .name(chain.rootName), defects: parts.flatMap(\.defects),
    blindSpot: parts.compactMap(\.blindSpot).first,
    caveats: parts.flatMap(\.caveats))
  if load.tls?.alert?.sender == .client {
    result.blindSpot = .refusedByClient
  } else if timestampShortage(chain, load, demands) != nil {
    result.blindSpot = .tooFewTimestamps
  }
  return result
}

private func rootRule(_ chain: ChainView) -> CheckResult {
  let name = chain.rootName
  if let fault = chain.path.fault { return .distrusted(.untrusted, Seen(fault, in: chain)) }
  if let key = chain.rootKeyDigest {
    if let last = AppleRoots.lastTrustedDay(ofKey: key),
      chain.leaf.notBefore.seconds - last.seconds >= Timestamp.secondsPerDay
    {
      return .distrusted(.untrusted, .distrustedRoot(name: name, day: last.day))
    }
    if chain.root == .system, AppleRoots.isRestricted(key: key) { return .unknown(.restrictedRoot) }
  }
  switch chain.path.ending {
  case .addedRoot, .systemRoot: return .notApplicable
  case .systemRootNotAtHand: return .unknown(.rootNotAtHand)
  case .unlistedLocalRoot: return .unknown(.unlistedRoot)
  case .unknownRoot:
    let isAlone = chain.path.certificates.count == 1
    return .distrusted(.untrusted, isAlone ? .selfSigned(name: name) : .unknownRoot(name: name))
  case .missingIssuer:
    guard chain.isWhole else { return .unknown(.notCaptured) }
    if chain.isOlderThanList { return .unknown(.olderThanList) }
    if chain.path.certificates.last?.hasIssuerURL == true { return .unknown(.fetchableIssuer) }
    return .distrusted(.untrusted, .missingIssuer(name: name))
  }
}

private func dateRule(_ chain: ChainView, _ load: Load) -> CheckResult {
  guard let time = load.time else { return .unknown(.noClock) }
  var result = CheckResult()
  let expired = chain.datedCertificates.filter { $0.notAfter < time }
  // Before it settles for an expired intermediate, a device fetches the issuer URL.
  if let old = expired.first(where: { !chain.canRefetch($0) }) {
    result.defects.append(
      .ofTrust(.expired, .expired(issuer: chain.issuerName(old), day: old.notAfter.day)))
  } else if !expired.isEmpty {
    result.blindSpot = .expiredIssuer
  }
  if let new = chain.datedCertificates.first(where: { time < $0.notBefore }) {
    result.defects.append(
      .ofTrust(.notYetValid, .notYetValid(issuer: chain.issuerName(new), day: new.notBefore.day))
    )
  }
  return result
}

/// From iOS 13 the common name is ignored; before, it stood in for an absent subjectAltName.
private func nameRule(_ chain: ChainView, _ load: Load, _ demands: Demands) -> CheckResult {
  var leaf = chain.leaf
  if demands.os < Version(13), leaf.dnsNames.isEmpty, let name = leaf.commonName {
    leaf.dnsNames = [name.asciiLowercased]
    leaf.addresses += IPAddress(name).map { [$0] } ?? []
  }
  if leaf.names(load.host) { return .notApplicable }
  guard load.isNameCertain else { return .unknown(.nameUnknown) }
  let names = leaf.dnsNames + leaf.addresses.map(\.description)
  var found = SeenDefect.ofTrust(
    .nameMismatch, .otherNames(names: Array(names.prefix(3)), count: names.count))
  if let wildcard = load.host.wildcard, leaf.suffixWildcards.contains(wildcard) {
    (found.seen, found.caveats) = (.suffixWildcard(name: wildcard), [.suffixList])
  }
  if let hello = load.tls?.clientHello, hello.serverName == nil {
    found.caveats.append(.noServerName)
  }
  return CheckResult(defects: [found])
}

extension Seen {
  fileprivate init(_ fault: CertificationPath.Fault, in chain: ChainView) {
    switch fault {
    case .unverified(let cause): self = .brokenChain(root: chain.rootName, cause: cause)
    case .refused(let certificate, let why):
      self = .refusedCertificate(issuer: chain.issuerName(certificate), why: why)
    }
  }
}

extension Certificate {
  package func names(_ host: HostName) -> Bool {
    if let address = host.address { return addresses.contains(address) }
    let wildcard = host.wildcard.flatMap { suffixWildcards.contains($0) ? nil : $0 }
    let name = HostName(host.withoutTrailingDot).description
    return dnsNames.contains { $0 == name || $0 == wildcard }
  }
}

extension HostName {
  /// A wildcard stands for one whole label, the leftmost, and never for a whole top-level domain.
  fileprivate var wildcard: String? {
    let lineage = HostName(withoutTrailingDot).lineage
    return lineage.count > 2 ? "*." + lineage[1] : nil
  }
}
