package import ATSCapFacts

/// Something in an Info.plist that does not do what it seems to, or that App Review may ask about.
package struct LintFinding: Hashable, Sendable {
  /// `policyProblem` or `needsJustification`.
  package var rule: Rule
  /// Stable across releases, such as `cancelled-key`. With `keyPath`, it identifies the finding.
  package var code: String
  /// From the root of the Info.plist, as written there. An array's item is its index.
  package var keyPath: [String]
  /// The key of the exception or pinned domain that it concerns, as written.
  package var domain: String?
  package var line: Int?
  /// What happens, and what to write.
  package var message: String
}

enum LintCode: String {
  case cancelledKey = "cancelled-key"
  case misspeltKey = "misspelt-key"
  case misplacedKey = "misplaced-key"
  case unknownKey = "unknown-key"
  case displayName = "display-name"
  case deviceVariant = "device-variant"
  case duplicateKey = "duplicate-key"
  case legacyKey = "legacy-key"
  case obsoleteKey = "obsolete-key"
  case tooNew = "too-new"
  case wrongType = "wrong-type"
  case badValue = "bad-value"
  case unexpandedVariable = "unexpanded-variable"
  case unmatchableDomain = "unmatchable-domain"
  case subdomainsOfAddress = "subdomains-of-address"
  case malformedPin = "malformed-pin"
  case needsJustification = "needs-justification"
}
