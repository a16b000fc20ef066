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
  package var timestampShortage: Seen?

  package var verdict: Verdict { Verdict(cells: cells, isExempt: isExempt) }
}

/// A defect of one load, and what the policy made of it.
package struct Shortfall: Sendable {
  package var defect: Defect
  package var check: Check
  /// `blocked`, `excepted` or `exempt`.
  package var verdict: Verdict
  package var seen: Seen
  package var decision: Decision
  /// The narrowest keys that admit it; nil if none do, or none that should be suggested.
  package var remedy: Relaxation?
  /// The keys of the deciding entry that it relies on.
  package var reliesOn: Relaxation?
  package var failsSystemTrust: Bool
  package var caveats: [Caveat]
}
