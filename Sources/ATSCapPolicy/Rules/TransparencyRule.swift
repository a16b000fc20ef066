import ATSCapFacts

/// Certificate Transparency (support.apple.com/103214), by count alone: which logs Apple approves
/// is not known here, so a shortage is a warning and never a defect.
func timestampShortage(_ chain: ChainView, _ load: Load, _ demands: Demands) -> Seen? {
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
  return .tooFewTimestamps(count: leaf.embeddedSCTLogs + delivered, wanted: wanted)
}
