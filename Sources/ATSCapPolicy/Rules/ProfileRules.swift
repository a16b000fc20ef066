import ATSCapFacts

// What system trust asks of the leaf from iOS 13: support.apple.com/103769 and 102028.

func usageRule(_ chain: ChainView, _ demands: Demands) -> CheckResult {
  let refused = CheckResult.distrusted(.certificateProfile, .noServerAuthentication)
  if let isAllowed = chain.leaf.allowsServerAuthentication {
    return isAllowed ? .notApplicable : refused
  }
  guard demands.os >= Version(13) else { return .notApplicable }
  if chain.root == .system { return refused }
  let isDocumented =
    chain.root == .added && chain.leaf.notBefore >= Timestamp(year: 2019, month: 7, day: 1)
  return CheckResult(caveats: isDocumented ? [.noKeyUsage] : [])
}

func lifetimeRule(_ chain: ChainView, _ demands: Demands) -> CheckResult {
  guard demands.os >= Version(13), chain.root != .other, !chain.isLeafTrusted else {
    return .notApplicable
  }
  let issued = chain.leaf.notBefore
  let isPublic = chain.root == .system
  let firstLimited =
    isPublic ? Timestamp(year: 2018, month: 3, day: 1) : Timestamp(year: 2019, month: 7, day: 1)
  func tooLong(for limit: Int) -> CheckResult {
    .distrusted(.certificateProfile, .lifetime(days: chain.leafLifetimeDays, limit: limit))
  }
  if isPublic, demands.os >= Version(13, 6), issued >= Timestamp(year: 2020, month: 9, day: 1) {
    return chain.leafLifetimeDays > 398 ? tooLong(for: 398) : .notApplicable
  }
  // SecPolicyServer.c gives the older limit an hour's slip, so `openssl -days 825` meets it.
  let isOver = chain.leafLifetimeSeconds > 825 * Timestamp.secondsPerDay + 3600
  return isOver && issued >= firstLimited ? tooLong(for: 825) : .notApplicable
}
