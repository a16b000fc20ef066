package import ATSCapFacts

/// What a policy says of one load, and why.
package struct Judgement: Sendable {
  package var scope: Scope
  package var isExempt: Bool
  /// Every check has one.
  package var cells: [Check: Cell] = [:]
  package var shortfalls: [Shortfall] = []
  package var caveats: Set<Caveat> = []
  package var path: CertificationPath?
  /// How a public certificate falls short of Certificate Transparency.
  package var timestampShortage: String?

  package var verdict: Verdict { Verdict(cells: cells, isExempt: isExempt) }

  package struct Shortfall: Sendable {
    package var defect: Defect
    package var check: Check
    /// `blocked`, `excepted` or `exempt`.
    package var verdict: Verdict
    package var seen: String
    package var decision: Decision
    /// The narrowest keys that admit it; nil if none do, or none that should be suggested.
    package var remedy: Relaxation?
    /// The keys of the deciding entry that it relies on.
    package var reliesOn: Relaxation?
    package var failsSystemTrust: Bool
    package var caveats: [Caveat]
  }
}

/// The part of the Info.plist that decided, or whose absence did.
package struct Decision: Hashable, Codable, Sendable {
  /// A clause, such as `the entry for a.example sets NSExceptionMinimumTLSVersion`.
  package var reason: String
  package var key: String?
  /// The entry under `NSExceptionDomains` or `NSPinnedDomains`.
  package var domain: String?
  package var line: Int?
}

/// One check of one host.
package struct Cell: Equatable, Codable, Sendable {
  /// In the order in which they prevail when a host's flows differ.
  package enum Status: String, CaseIterable, Codable, Ranked {
    case blocked, excepted, exempt, pass, unknown
    case notApplicable = "not-applicable"
  }

  package var status: Status
  /// A few words: `TLSv1.2`, `RSA-2048`.
  package var seen: String?
  /// Why the status is `unknown`.
  package var blindSpot: BlindSpot?

  package init(status: Status, seen: String? = nil, blindSpot: BlindSpot? = nil) {
    self.status = status
    self.seen = seen
    self.blindSpot = blindSpot
  }
}

extension Verdict {
  package init(cells: [Check: Cell], isExempt: Bool) {
    let statuses = Set(cells.values.map(\.status))
    if statuses.contains(.blocked) {
      self = .blocked
    } else if statuses.contains(.excepted) {
      self = .excepted
    } else {
      self = isExempt ? .exempt : statuses.contains(.unknown) ? .unverified : .pass
    }
  }
}
