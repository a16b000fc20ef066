import ATSCapFacts
package import ATSCapPolicy

extension Seen: CustomStringConvertible {
  /// A phrase: `cleartext HTTP`, `a certificate that expired on 2026-01-31`.
  package var description: String {
    func holder(_ issuer: String?) -> String {
      issuer.map { "an issuer (\($0))" } ?? "a certificate"
    }
    return switch self {
    case .cleartext: "cleartext HTTP"
    case .version(let version): version.name
    case .suite(let suite): suite.name
    case .noForwardSecrecy(let suite): "\(suite.name), which has no forward secrecy"
    case .noExtendedMasterSecret: "TLS 1.2 without Extended Master Secret"
    case .unreadableCertificate: "a certificate that cannot be parsed"
    case .weakKey(let issuer, let key): "\(holder(issuer)) with a weak key, \(key)"
    case .unsupportedKey(let issuer, let key):
      "\(holder(issuer)) with a kind of key that Apple's TLS refuses, \(key)"
    case .weakSignature(let issuer, let hash): "\(holder(issuer)) signed with \(hash)"
    case .unofferedSignature(let algorithm):
      "a certificate signed with \(algorithm), which the client did not offer"
    case .brokenChain(let root, let cause): "a chain to \"\(root)\" that does not verify: \(cause)"
    case .refusedCertificate(let issuer, let why): "\(holder(issuer)) \(why.clause)"
    case .distrustedRoot(let name, let day):
      "a certificate issued under \"\(name)\" after \(day), when Apple stopped trusting that root"
    case .selfSigned(let name): "a self-signed certificate, \"\(name)\", which Apple does not trust"
    case .unknownRoot(let name): "a chain to the root \"\(name)\", which Apple does not trust"
    case .missingIssuer(let name):
      "a chain to \"\(name)\", which the server does not send and Apple does not list"
    case .expired(let issuer, let day): "\(holder(issuer)) that expired on \(day)"
    case .notYetValid(let issuer, let day): "\(holder(issuer)) that is not valid before \(day)"
    case .otherNames([], _):
      "a certificate with no subjectAltName, and a common name does not count"
    case .otherNames(let names, let count):
      "a certificate that is only for \((names + (count > names.count ? ["\(count - names.count) more"] : [])).listed())"
    case .noServerAuthentication: "a certificate without the serverAuth key usage"
    case .suffixWildcard(let name):
      "a certificate for \(name), and a wildcard over a registry's suffix matches no host"
    case .issuerNotForServers(let issuer):
      "\(holder(issuer)) whose extended key usage admits no server"
    case .emptySubject(isIssuer: true): "an issuer with an empty subject"
    case .emptySubject(isIssuer: false):
      "a certificate with an empty subject, which only a leaf with a critical subjectAltName may have"
    case .lifetime(let days, let limit):
      "a certificate valid for \(days) days, where the limit is \(limit)"
    case .unpinnedLeaf(let pin): "a certificate whose key (\(pin)) is not pinned"
    case .unpinnedChain(let root): "a chain to \"\(root)\" in which no issuer's key is pinned"
    case .anyCertificate: "a certificate that no pin can match"
    case .tooFewTimestamps(let count, let wanted):
      "\(String(count: count, "signed certificate timestamp")), where Apple wants \(wanted)"
    case .alert(let fromClient, let name):
      "the \(fromClient ? "client" : "server") sent \(name.map { "the fatal alert \($0)" } ?? "an encrypted alert")"
    case .noAnswer(let overQUIC): "the ClientHello got no answer" + (overQUIC ? " over QUIC" : "")
    case .refusedByProxy(.expired):
      "the proxy refused an expired certificate, which it records only with --ssl-insecure"
    case .refusedByProxy(.certificate):
      "the proxy refused the certificate, which it records only with --ssl-insecure"
    case .refusedByProxy(.version): "the server has no version of TLS that the proxy offers"
    case .worded(let text): text
    }
  }
}

extension CertificationPath.Refusal {
  /// It follows `a certificate` or `an issuer (NAME)`.
  fileprivate var clause: String {
    switch self {
    case .duplicateExtension(let identifier): "that has the extension \(identifier) twice"
    case .unknownCriticalExtension(let identifier):
      "with the critical extension \(identifier), which Apple does not know"
    case .unreadableCriticalExtension(let identifier):
      "whose critical extension \(identifier) cannot be parsed"
    case .notAnAuthority: "without CA:TRUE in its basic constraints"
    case .unsupportedConstraint: "with a critical name constraint of a form that Apple cannot check"
    case .unsupportedSignature(let algorithm):
      "signed with \(algorithm), which Apple cannot verify"
    case .issuerSpelling:
      "that spells its issuer's name in another case, spacing or string type than the issuer does"
    }
  }
}

extension Cell {
  /// A few words for the matrix: `TLSv1.2`, `RSA-2048`.
  package var seen: String? { value?.identifier }
}
