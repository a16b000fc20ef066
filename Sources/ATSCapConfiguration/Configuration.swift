package import ATSCapFacts

/// What `.atscap.json` says.
package struct Configuration: Equatable, Sendable {
  /// In lower case. Each covers its subdomains.
  package var firstPartyDomains: [String] = []
  package var sdks: [CustomSDK] = []
  package var knownValues: [LeakKind: [String]] = [:]
  package var waivers: [Waiver] = []
  package var gate = GateSettings()

  package init() {}
}

/// An SDK that the catalogue lacks, or that the team reaches through a domain of its own.
package struct CustomSDK: Equatable, Sendable {
  package var name: String
  package var category: String?
  /// In lower case. Each covers its subdomains.
  package var domains: [String]
  package var userAgentMarks: [String] = []
  package var frameworks: [String] = []
  /// Objective-C classes, and Swift types as `Module.Type`.
  package var classes: [String] = []

  package init(name: String, domains: [String]) {
    self.name = name
    self.domains = domains
  }
}

/// A finding that the team has decided to live with.
package struct Waiver: Equatable, Sendable {
  package var rule: Rule
  /// As written: a host, `*.suffix` or a CIDR range. Nil waives findings that concern no host,
  /// or with `sdk` or `kind`, those of any host.
  package var host: String?
  package var sdk: String?
  package var kind: LeakKind?
  package var reason: String
  /// The start of the last day on which the waiver holds, in UTC.
  package var expires: Timestamp?

  package init(rule: Rule, host: String?, reason: String, expires: Timestamp? = nil) {
    self.rule = rule
    self.host = host
    self.reason = reason
    self.expires = expires
  }
}
