/// A leaf and its issuers, as far up as they could be followed. Dates are not yet checked.
package struct CertificationPath: Equatable, Sendable {
  package enum Ending: Equatable, Sendable {
    /// The last certificate was given with `--trust`.
    case addedRoot
    /// The last certificate holds a key on Apple's list.
    case systemRoot
    /// The last certificate names an issuer on Apple's list, which is not at hand to check it.
    case systemRootNotAtHand(AppleRoots.Root)
    /// The last certificate is in this machine's store, but not on Apple's list.
    case unlistedLocalRoot
    /// The last certificate is self-signed, and known to nobody.
    case unknownRoot
    case missingIssuer
  }

  package enum Fault: Equatable, Sendable {
    /// In libcrypto's words: a bad signature, a name outside its issuer's constraints.
    case unverified(cause: String)
    case refused(Certificate, why: Refusal)
  }

  /// Why Apple refuses a certificate that libcrypto may accept.
  /// Saved reports hold these under the names of the cases and their labels, so those never change.
  package enum Refusal: Hashable, Codable, Sendable {
    case duplicateExtension(identifier: String)
    case unknownCriticalExtension(identifier: String)
    case unreadableCriticalExtension(identifier: String)
    case notAnAuthority
    case unsupportedConstraint
    case unsupportedSignature(algorithm: String)
    case issuerSpelling
  }

  /// Leaf first.
  package var certificates: [Certificate]
  package var ending: Ending
  /// Why the links do not hold.
  package var fault: Fault?

  package init(certificates: [Certificate], ending: Ending, fault: Fault? = nil) {
    self.certificates = certificates
    self.ending = ending
    self.fault = fault
  }
}
