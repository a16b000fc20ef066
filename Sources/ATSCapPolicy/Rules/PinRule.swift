import ATSCapFacts

/// Leaf pins test the leaf, and CA pins all above it, a root that was not sent included. With both
/// lists, both must match.
func pinRule(_ chain: ChainView, _ pins: Pins) -> CheckResult {
  let leafPin = Pins.spelling(ofDigest: chain.leaf.keyDigest)
  if !pins.leaves.isEmpty, !pins.leaves.contains(leafPin) {
    return mismatch(.unpinnedLeaf(pin: leafPin), .pinnedLeaves, pins)
  }
  var digests = chain.path.certificates.dropFirst().map(\.keyDigest)
  if case .systemRootNotAtHand(let root) = chain.path.ending { digests.append(root.keyDigest) }
  if pins.authorities.isEmpty
    || digests.map(Pins.spelling).contains(where: pins.authorities.contains)
  {
    return CheckResult(value: .mark(.matched))
  }
  guard chain.path.ending != .missingIssuer else {
    // The pinned authority may be among the issuers that are missing.
    return .unknown(chain.isWhole ? .fetchableIssuer : .notCaptured)
  }
  return mismatch(
    .unpinnedChain(root: chain.rootName), .pinnedAuthorities, pins)
}

private func mismatch(_ seen: Seen, _ key: ATSKey, _ pins: Pins) -> CheckResult {
  var found = SeenDefect(.pinMismatch, seen)
  found.objector = .always
  found.tightening = Decision(
    reason: .pinsOtherKeys, key: key.rawValue,
    domain: pins.domain, line: pins.line)
  return .short(.mark(.mismatch), found)
}
