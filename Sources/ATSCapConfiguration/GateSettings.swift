package import ATSCapFacts
package import ATSCapPolicy

/// What a team asks of a run. A report keeps them, so that merging it asks no less.
package struct GateSettings: Equatable, Sendable {
  package enum Level: String, CaseIterable, Codable, Ranked {
    case error, warning, note, off
  }

  package static let defaultCoverage = 0.5

  /// The keys that can relax something.
  package static let forbiddable: [ATSKey] = [
    .arbitraryLoads, .webContent, .media, .localNetworking, .exceptionDomains, .includesSubdomains,
    .insecureLoads, .minimumVersion, .forwardSecrecy,
  ]

  package var isStrict = false
  package var rules: [Open<Rule>: Level] = [:]
  package var forbiddenKeys: [ATSKey] = []
  /// The share of the baseline's hosts that a run must reach.
  package var minimumCoverage: Double?
  /// Patterns, as in waivers.
  package var hostGroups: [String] = []

  package init() {}
}
