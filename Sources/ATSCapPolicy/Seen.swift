package import ATSCapFacts

/// What a connection showed that falls short. `issuer` names the certificate at fault, and is nil
/// for the server's own.
///
/// Saved reports hold these under the names of the cases and their labels, so those never change.
package enum Seen: Hashable, Codable, Sendable {
  case cleartext
  case version(name: TLSVersion)
  case suite(name: CipherSuite)
  case noForwardSecrecy(suite: CipherSuite)
  case noExtendedMasterSecret

  case unreadableCertificate
  case weakKey(issuer: String?, key: String)
  case unsupportedKey(issuer: String?, key: String)
  case weakSignature(issuer: String?, hash: String)
  case unofferedSignature(algorithm: String)
  case brokenChain(root: String, cause: String)
  case refusedCertificate(issuer: String?, why: CertificationPath.Refusal)
  /// Apple refuses the leaves that `name` issued after `day`.
  case distrustedRoot(name: String, day: String)
  case selfSigned(name: String)
  case unknownRoot(name: String)
  case missingIssuer(name: String)
  case expired(issuer: String?, day: String)
  case notYetValid(issuer: String?, day: String)
  /// The first few of the `count` names that the certificate is for.
  case otherNames(names: [String], count: Int)
  case suffixWildcard(name: String)
  case noServerAuthentication
  case issuerNotForServers(issuer: String)
  case emptySubject(isIssuer: Bool)
  case lifetime(days: Int, limit: Int)
  case unpinnedLeaf(pin: String)
  case unpinnedChain(root: String)
  case anyCertificate
  case tooFewTimestamps(count: Int, wanted: Int)

  /// `name` is nil if the alert was encrypted.
  case alert(fromClient: Bool, name: String?)
  case noAnswer(overQUIC: Bool)
  case refusedByProxy(cause: ProxyRefusal)

  /// From a saved report whose value this release does not know.
  case worded(text: String)
}
