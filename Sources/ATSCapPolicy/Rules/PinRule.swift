import ATSCapFacts

/// Leaf pins test the leaf, and CA pins all above it, a root that was not sent included. With both
/// lists, both must match.
func pinRule(_ chain: ChainView, _ pins: Pins) -> Outcome {
  let leafPin = Pins.spelling(ofDigest: chain.leaf.keyDigest)
  if !pins.leaves.isEmpty, !pins.leaves.contains(leafPin) {
    return mismatch("a certificate whose key (\(leafPin)) is not pinned", .pinnedLeaves, pins)
  }
  var digests = chain.path.certificates.dropFirst().map(\.keyDigest)
  if case .systemRootNotAtHand(let root) = chain.path.ending { digests.append(root.keyDigest) }
  if pins.authorities.isEmpty
    || digests.map(Pins.spelling).contains(where: pins.authorities.contains)
  {
    return Outcome(seen: "matched")
  }
  guard chain.path.ending != .missingIssuer else {
    // The pinned authority may be among the issuers that are missing.
    return .unknown(chain.isWhole ? .fetchableIssuer : .notCaptured)
  }
  return mismatch(
    "a chain to \"\(chain.rootName)\" in which no issuer's key is pinned", .pinnedAuthorities, pins)
}

private func mismatch(_ seen: String, _ key: ATSKey, _ pins: Pins) -> Outcome {
  var flaw = Flaw(.pinMismatch, seen)
  flaw.objector = .always
  flaw.tightening = Decision(
    reason: "\(key.rawValue) for \(pins.domain) pins other keys", key: key.rawValue,
    domain: pins.domain, line: pins.line)
  return .short("mismatch", flaw)
}
