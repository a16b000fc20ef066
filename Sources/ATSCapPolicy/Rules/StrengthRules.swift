import ATSCapFacts

// ATS asks for strength of the leaf. From iOS 13, system trust asks it of the whole chain
// (support.apple.com/103769).

func keySizeRule(_ chain: ChainView, _ demands: Demands) -> CheckResult {
  let systemChecks = chain.checksStrength(on: demands.os) && !chain.isLeafTrusted
  let checked = systemChecks ? chain.path.certificates : [chain.leaf]
  guard let weak = checked.first(where: { $0.key.isRefused(bySystem: systemChecks) }) else {
    return CheckResult(value: .name(chain.leaf.key.description))
  }
  var seen = Seen.weakKey(issuer: chain.issuerName(weak), key: weak.key.description)
  if case .other(let name) = weak.key.algorithm {
    seen = .unsupportedKey(issuer: chain.issuerName(weak), key: name)
  }
  guard !systemChecks else { return .short(.name(weak.key.description), .ofTrust(.weakKey, seen)) }
  // Turning forward secrecy off is documented to drop ATS's own check of the key.
  var found = SeenDefect(.weakKey, seen, remedy: Relaxation(noForwardSecrecy: true))
  found.admittedBy.append(Relaxation(insecureLoads: true))
  return .short(.name(weak.key.description), found)
}

func signatureRule(_ chain: ChainView, _ load: Load, _ demands: Demands) -> CheckResult {
  func isBroken(_ certificate: Certificate) -> Bool {
    [.md2, .md4, .md5, .sha1].contains(certificate.signature.hash)
  }
  func seen(_ certificate: Certificate) -> Seen {
    .weakSignature(issuer: chain.issuerName(certificate), hash: certificate.signature.label)
  }
  if chain.checksStrength(on: demands.os),
    let weak = chain.signedCertificates.first(where: isBroken)
  {
    return .short(.name(weak.signature.label), .ofTrust(.weakSignature, seen(weak)))
  }
  let signature = chain.leaf.signature
  if !signature.isStrong {
    var found = SeenDefect(.weakSignature, seen(chain.leaf))
    found.admittedBy = [Relaxation(insecureLoads: true)]
    return .short(.name(signature.label), found)
  }
  // NIAP's package wants the certificate signed in a way that the ClientHello listed.
  if demands.niap != nil, let listed = load.tls?.clientHello?.signatureSchemes, !listed.isEmpty,
    !signature.schemes.contains(where: listed.contains)
  {
    var found = SeenDefect(
      .niap, .unofferedSignature(algorithm: signature.name))
    found.tightening = demands.niap
    return .short(.name(signature.label), found)
  }
  return CheckResult(value: .name(signature.label))
}

extension Certificate.PublicKey {
  /// System trust takes only RSA keys and NIST's curves for TLS (SecPolicy.c), whatever the size.
  fileprivate func isRefused(bySystem: Bool) -> Bool {
    switch algorithm {
    case .rsa, .rsaPSS: bits < 2048
    case .ellipticCurve: bits < 256
    case .other: bySystem || !algorithm.isEdwards
    }
  }
}

extension Certificate.Signature {
  fileprivate var label: String { hash?.rawValue ?? name }

  /// A hash that is not known here, such as RIPEMD-160, is not "SHA-256 or better".
  fileprivate var isStrong: Bool {
    [.sha256, .sha384, .sha512].contains(hash) || algorithm.isEdwards
  }

  /// RFC 8446, section 4.2.3.
  fileprivate var schemes: [UInt16] {
    let hashes: [Certificate.Hash?: UInt16] = [.sha256: 4, .sha384: 5, .sha512: 6]
    guard let number = hashes[hash] else { return algorithm == .other("ED25519") ? [0x0807] : [] }
    return switch algorithm {
    case .rsa: [number << 8 | 1]
    case .ellipticCurve: [number << 8 | 3]
    case .rsaPSS: [0x0800 | number, 0x0805 + number]
    case .other: []
    }
  }
}
