import ATSCapFacts

/// One certification path, as the certificate rules see it.
struct ChainView {
  enum RootKind {
    case system, added, other
  }

  let path: CertificationPath
  let leaf: Certificate
  let isWhole: Bool
  /// Whether the chain was sent before Apple published the list of roots.
  let isOlderThanList: Bool

  /// The paths of the most trustworthy kind that `chain` has. A device would settle for no other,
  /// so a defect on them is not outweighed by a path that merely cannot be followed to its end.
  /// A listed root is of one kind whether or not this machine has it: the device does.
  static func candidates(in chain: CertificateChain, sentAt time: Timestamp?) -> [ChainView] {
    let views = chain.paths.compactMap { path in
      path.certificates.first.map { leaf in
        ChainView(
          path: path, leaf: leaf, isWhole: chain.isWhole,
          isOlderThanList: time ?? leaf.notBefore < AppleRoots.published)
      }
    }
    let best = views.map(\.rank).min()
    return views.filter { $0.rank == best }
  }

  var root: RootKind {
    switch path.ending {
    case .systemRoot, .systemRootNotAtHand: .system
    case .addedRoot: .added
    case .unlistedLocalRoot, .unknownRoot, .missingIssuer: .other
    }
  }

  /// The user installed the server's own certificate.
  var isLeafTrusted: Bool { root == .added && path.certificates.count == 1 }

  var rootName: String {
    switch path.ending {
    case .systemRootNotAtHand(let root): root.name
    case .missingIssuer: path.certificates.last?.issuer ?? ""
    case .systemRoot, .addedRoot, .unlistedLocalRoot, .unknownRoot:
      path.certificates.last?.subject ?? ""
    }
  }

  var rootKeyDigest: String? {
    switch path.ending {
    case .systemRootNotAtHand(let root): root.keyDigest
    case .missingIssuer: nil
    case .systemRoot, .addedRoot, .unlistedLocalRoot, .unknownRoot:
      path.certificates.last?.keyDigest
    }
  }

  /// The last certificate may be the cross-signed copy of a root that has since left Apple's list.
  /// It is the third at the earliest, since public roots sign no leaves.
  private var mayEndInFormerRoot: Bool {
    path.ending == .missingIssuer && isOlderThanList && path.certificates.count > 2
  }

  /// The certificates whose signatures matter: a root is trusted for its key alone.
  var signedCertificates: [Certificate] {
    let endsInAnchor = path.ending == .systemRoot || path.ending == .addedRoot || mayEndInFormerRoot
    return path.certificates.dropLast(endsInAnchor ? 1 : 0).filter { !$0.isSelfSigned }
  }

  var intermediates: [Certificate] { signedCertificates.filter { $0 != leaf } }

  /// Whether the certificate below an intermediate says where to fetch another copy of it.
  func canRefetch(_ certificate: Certificate) -> Bool {
    intermediates.contains(certificate)
      && path.certificates.prefix { $0 != certificate }.last?.hasIssuerURL == true
  }

  /// A device has its own copy of a system root, so a cross-signed copy's dates do not count.
  var datedCertificates: [Certificate] {
    let endsCrossSigned =
      path.ending == .systemRoot && path.certificates.last?.isSelfSigned == false
    return path.certificates.dropLast(endsCrossSigned || mayEndInFormerRoot ? 1 : 0)
  }

  var leafLifetimeSeconds: Int { leaf.notAfter.seconds - leaf.notBefore.seconds }

  /// Rounded up. Unlike RFC 5280, Apple's code does not count the last second.
  var leafLifetimeDays: Int {
    (leafLifetimeSeconds + Timestamp.secondsPerDay - 1) / Timestamp.secondsPerDay
  }

  /// The system's checks of key size and hash came to its own roots two years earlier.
  func checksStrength(on os: Version) -> Bool { os >= Version(root == .system ? 11 : 13) }

  /// Nil for the leaf, which needs no name.
  func issuerName(_ certificate: Certificate) -> String? {
    certificate == leaf ? nil : certificate.subject
  }

  private var rank: Int {
    guard path.fault == nil else { return 3 }
    return switch path.ending {
    case .addedRoot, .systemRoot, .systemRootNotAtHand: 0
    case .unlistedLocalRoot: 1
    case .unknownRoot, .missingIssuer: 2
    }
  }
}
