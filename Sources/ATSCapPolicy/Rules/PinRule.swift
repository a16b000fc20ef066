import ATSCapFacts

/// Leaf pins test the leaf, and CA pins all above it, a root that was not sent included. With both
/// lists, both must match.
func pinRule(_ chain: ChainView, _ pins: Pins) -> CheckResult {
  if let list = pins.leaves, !list.digests.contains(chain.leaf.keyDigest) {
    return mismatch(.unpinnedLeaf(pin: PinList.pin(ofDigest: chain.leaf.keyDigest)), list)
  }
  var digests = chain.path.certificates.dropFirst().map(\.keyDigest)
  if case .systemRootNotAtHand(let root) = chain.path.ending { digests.append(root.keyDigest) }
  guard let list = pins.authorities, list.digests.isDisjoint(with: digests) else {
    return CheckResult(value: .mark(.matched))
  }
  guard chain.path.ending != .missingIssuer else {
    // The pinned authority may be among the issuers that are missing.
    return .unknown(chain.isWhole ? .fetchableIssuer : .notCaptured)
  }
  return mismatch(.unpinnedChain(root: chain.rootName), list)
}

/// A list without a usable pin refuses every certificate, so none needs to be seen.
func emptyPinListRule(_ pins: Pins) -> CheckResult? {
  let empty = [pins.leaves, pins.authorities].compactMap { $0 }.first(where: \.digests.isEmpty)
  return empty.map { mismatch(.anyCertificate, $0) }
}

private func mismatch(_ seen: Seen, _ list: PinList) -> CheckResult {
  var found = SeenDefect(.pinMismatch, seen)
  found.objector = .always
  found.tightening = Decision(
    reason: list.digests.isEmpty ? .pinsNoKey : .pinsOtherKeys, key: list.key.rawValue,
    domain: list.domain, line: list.line)
  return .short(.mark(.mismatch), found)
}
