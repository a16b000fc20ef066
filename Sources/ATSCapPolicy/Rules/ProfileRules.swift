import ATSCapFacts

// What system trust asks of a certificate's contents: support.apple.com/103769 and 102028, and
// SecPolicyServer.c.

/// From iOS 13, a leaf under a system root needs serverAuth itself. Any other may have a wider
/// usage, or none.
func usageRule(_ chain: ChainView, _ demands: Demands) -> CheckResult {
  guard chain.leaf.usage != .server else { return .notApplicable }
  let isStrict = demands.os >= Version(13)
  if chain.leaf.usage == .other || (isStrict && chain.root == .system) {
    return .distrusted(.certificateProfile, .noServerAuthentication)
  }
  let isDocumented =
    isStrict && chain.root == .added
    && chain.leaf.notBefore >= Timestamp(year: 2019, month: 7, day: 1)
  return CheckResult(caveats: isDocumented ? [.noKeyUsage] : [])
}

/// An intermediate that limits its usage must admit servers. The anchor's usage is ignored.
func issuerUsageRule(_ chain: ChainView, _ demands: Demands) -> CheckResult {
  let unfit = chain.intermediates.first {
    $0.usage == .other || ($0.usage == .serverGatedCrypto && chain.root == .system)
  }
  guard demands.os >= Version(13), let unfit else { return .notApplicable }
  return .distrusted(.certificateProfile, .issuerNotForServers(issuer: unfit.subject))
}

func subjectRule(_ chain: ChainView) -> CheckResult {
  guard let unnamed = chain.path.certificates.first(where: \.lacksSubject) else {
    return .notApplicable
  }
  return .distrusted(.certificateProfile, .emptySubject(isIssuer: unnamed != chain.leaf))
}

func lifetimeRule(_ chain: ChainView, _ demands: Demands) -> CheckResult {
  guard demands.os >= Version(13), chain.root != .other, !chain.isLeafTrusted,
    let days = lifetimeLimit(chain, demands)
  else { return .notApplicable }
  // The older limits have an hour's slip.
  let seconds = days * Timestamp.secondsPerDay + (days > 398 ? 3600 : 0)
  guard chain.leafLifetimeSeconds > seconds else { return .notApplicable }
  return .distrusted(.certificateProfile, .lifetime(days: chain.leafLifetimeDays, limit: days))
}

/// In days.
private func lifetimeLimit(_ chain: ChainView, _ demands: Demands) -> Int? {
  func isIssued(from year: Int32, _ month: Int32) -> Bool {
    chain.leaf.notBefore >= Timestamp(year: year, month: month, day: 1)
  }
  guard chain.root == .system else { return isIssued(from: 2019, 7) ? 825 : nil }
  if demands.os >= Version(13, 6), isIssued(from: 2020, 9) { return 398 }
  if isIssued(from: 2018, 3) { return 825 }
  // The most days that 39 months and 60 months can have.
  return isIssued(from: 2016, 7) ? 1188 : 1827
}
