import ATSCapFacts

/// Finds the ways from a leaf towards a root, whatever order the certificates came in.
///
/// Cross-signing gives one chain several paths, and which is best depends on the date and the
/// rules. So this only builds and verifies them; judging is left to the policy.
struct PathBuilder {
  private static let lengthLimit = 10
  private static let pathLimit = 8
  /// Certificates that all claim one another would otherwise take factorial time.
  private static let stepLimit = 128

  private let sent: [X509Certificate]
  private let store: TrustStore
  private var paths: [CertificationPath] = []
  private var steps = 0

  static func paths(
    from leaf: X509Certificate, through sent: [X509Certificate], store: TrustStore
  ) -> [CertificationPath] {
    var builder = PathBuilder(sent: sent, store: store)
    builder.extend([leaf], top: leaf, isTopLocal: false)
    return builder.paths
  }

  private mutating func extend(_ path: [X509Certificate], top: X509Certificate, isTopLocal: Bool) {
    steps += 1
    guard paths.count < Self.pathLimit else { return }
    if store.added.contains(where: { $0.facts.digest == top.facts.digest }) {
      return record(path, .addedRoot)
    }
    let isListed = path.count > 1 && AppleRoots.holdsKey(of: top.facts)
    if isListed { record(path, .systemRoot) }
    if isTopLocal {
      if !isListed { record(path, .unlistedLocalRoot) }
      return
    }

    func isNew(_ issuer: X509Certificate) -> Bool {
      top.claimsIssuer(issuer) && !path.contains { $0.facts.digest == issuer.facts.digest }
    }
    let mayGrow = path.count < Self.lengthLimit && steps < Self.stepLimit
    let candidates = top.facts.isSelfSigned ? store.added : store.added + sent
    var issuers: [X509Certificate] = []
    for issuer in candidates where mayGrow && isNew(issuer) {
      if !issuers.contains(where: { $0.facts.digest == issuer.facts.digest }) {
        issuers.append(issuer)
      }
    }
    for issuer in issuers { extend(path + [issuer], top: issuer, isTopLocal: false) }
    // A path through an added root needs no other; asking the local store costs file reads.
    if paths.contains(where: { $0.ending == .addedRoot && $0.fault == nil }) { return }
    // Nor is the store asked for an intermediate that was sent and leads to a listed root, since
    // a question that its folder cannot answer has the whole bundle parsed.
    if !issuers.isEmpty, !issuers.contains(where: { AppleRoots.holdsKey(of: $0.facts) }),
      paths.contains(where: { $0.ending == .systemRoot && $0.fault == nil })
    {
      return
    }

    if top.facts.isSelfSigned {
      guard !isListed else { return }
      let isLocal = store.localIssuers(of: top).contains {
        $0.facts.keyDigest == top.facts.keyDigest
      }
      return record(path, isLocal ? .unlistedLocalRoot : .unknownRoot)
    }
    let local = mayGrow ? store.localIssuers(of: top).filter(isNew) : []
    for issuer in local { extend(path + [issuer], top: issuer, isTopLocal: true) }
    guard !isListed, local.isEmpty else { return }
    if let root = AppleRoots.claimedIssuer(of: top.facts),
      !issuers.contains(where: { $0.facts.keyDigest == root.keyDigest })
    {
      record(path, .systemRootNotAtHand(root))
    } else if issuers.isEmpty {
      record(path, .missingIssuer)
    }
  }

  private mutating func record(_ path: [X509Certificate], _ ending: CertificationPath.Ending) {
    let certificates = path.map(\.facts)
    guard !paths.contains(where: { $0.certificates == certificates }) else { return }
    let fault = PathVerifier(path, ending: ending).fault
    paths.append(CertificationPath(certificates: certificates, ending: ending, fault: fault))
  }
}
