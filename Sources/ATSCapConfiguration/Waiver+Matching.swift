package import ATSCapFacts

extension Waiver {
  /// Whether it speaks of this finding, expired or not. `host` is nil if the finding has none.
  package func covers(rule: Rule, host: HostName?) -> Bool {
    guard rule == self.rule else { return false }
    guard let pattern = self.host else { return host == nil }
    return HostPattern(pattern)?.matches(host) ?? false
  }

  package func hasExpired(on moment: Timestamp) -> Bool {
    expires.map { moment.seconds - $0.seconds >= Timestamp.secondsPerDay } ?? false
  }
}
