package import ATSCapFacts

/// Finds the waivers that speak of a finding, in a time that does not grow with their number.
package struct WaiverTable {
  private let waivers: [Waiver]
  private let patterns: HostPatterns
  private let hostless: [Int]

  package init(_ waivers: [Waiver]) {
    self.waivers = waivers
    patterns = HostPatterns(waivers.map { $0.host ?? ($0.sdk == nil && $0.kind == nil ? "" : "*") })
    hostless = waivers.indices.filter { waivers[$0].host == nil }
  }

  /// Their places in the list, expired or not. Each value is nil if the finding has none.
  package func places(rule: Rule, host: HostName?, sdk: String? = nil, kind: LeakKind? = nil)
    -> [Int]
  {
    (patterns.places(matching: host) + (host == nil ? hostless : [])).sorted().filter { place in
      let waiver = waivers[place]
      return waiver.rule == rule && (waiver.kind ?? kind) == kind
        && (waiver.sdk.map { $0.asciiLowercased == sdk?.asciiLowercased } ?? true)
    }
  }
}

extension Waiver {
  package func hasExpired(on moment: Timestamp) -> Bool {
    expires.map { moment.seconds - $0.seconds >= Timestamp.secondsPerDay } ?? false
  }
}
