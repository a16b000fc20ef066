import ATSCapFacts
import CATSCapCrypto

/// Checks the links of one path as Apple's trust evaluation would, taking the last on trust.
///
/// libcrypto validates the path. Its flags and callback waive what Apple waives, and a few checks
/// of single certificates add what Apple adds. The file names are those of Apple's Security.
struct PathVerifier {
  private let path: [X509Certificate]
  /// How many certificates, from the leaf up, are not the anchor.
  private let signedCount: Int

  init(_ path: [X509Certificate], ending: CertificationPath.Ending) {
    self.path = path
    switch ending {
    case .systemRootNotAtHand: signedCount = path.count
    case .addedRoot, .systemRoot, .unlistedLocalRoot, .unknownRoot, .missingIssuer:
      signedCount = path.count - 1
    }
  }

  var fault: CertificationPath.Fault? {
    defer { ERR_clear_error() }
    for place in path.indices {
      if let refusal = refusal(at: place) { return .refused(path[place].facts, why: refusal) }
    }
    return libcryptoError.map {
      .unverified(cause: String(cString: X509_verify_cert_error_string($0)))
    }
  }

  /// From SecPolicyServer.c, which looks at little of the anchor but its key.
  private func refusal(at place: Int) -> CertificationPath.Refusal? {
    let certificate = path[place]
    let extensions = certificate.extensions
    var seen: Set<String> = []
    if let second = extensions.first(where: { !seen.insert($0.identifier).inserted }) {
      return .duplicateExtension(identifier: second.identifier)
    }
    if place > 0, Self.isVersion3(certificate.handle), !certificate.isAuthority {
      return .notAnAuthority
    }
    guard place < signedCount else { return nil }
    if let unknown = extensions.first(where: { $0.isCritical && !$0.isKnownToApple }) {
      return .unknownCriticalExtension(identifier: unknown.identifier)
    }
    if let unreadable = extensions.first(where: \.isUnreadable) {
      return .unreadableCriticalExtension(identifier: unreadable.identifier)
    }
    if place > 0, Self.hasUnsupportedCriticalConstraint(certificate) {
      return .unsupportedConstraint
    }
    let signature = certificate.facts.signature
    if !signature.isVerifiedByApple { return .unsupportedSignature(algorithm: signature.name) }
    if let issuer = path.dropFirst(place + 1).first, !Self.spells(issuer, asIssuerOf: certificate) {
      return .issuerSpelling
    }
    return nil
  }

  private var libcryptoError: Int? {
    guard let leaf = path.first, let top = path.last, path.count > 1 else { return nil }
    let (context, anchors, between) = (
      X509_STORE_CTX_new(), atscap_certificates_new(), atscap_certificates_new()
    )
    defer {
      X509_STORE_CTX_free(context)
      atscap_certificates_free(anchors)
      atscap_certificates_free(between)
    }
    _ = atscap_certificates_push(anchors, top.handle)
    for link in path.dropFirst().dropLast() { _ = atscap_certificates_push(between, link.handle) }
    guard context != nil, X509_STORE_CTX_init(context, nil, leaf.handle, between) == 1 else {
      return Int(X509_V_ERR_OUT_OF_MEM)
    }
    X509_STORE_CTX_set0_trusted_stack(context, anchors)
    X509_STORE_CTX_set_flags(
      context,
      UInt(X509_V_FLAG_PARTIAL_CHAIN | X509_V_FLAG_NO_CHECK_TIME | X509_V_FLAG_IGNORE_CRITICAL))
    if constrainsPolicies {
      // Apple starts from anyPolicy. Given no policy, libcrypto would refuse sound chains too.
      X509_STORE_CTX_set_flags(context, UInt(X509_V_FLAG_POLICY_CHECK))
      X509_VERIFY_PARAM_add0_policy(X509_STORE_CTX_get0_param(context), OBJ_nid2obj(NID_any_policy))
    }
    X509_STORE_CTX_set_verify_cb(context) { isSound, context in
      isSound == 1 || PathVerifier.isWaived(context) ? 1 : 0
    }
    return X509_verify_cert(context) == 1 ? nil : Int(X509_STORE_CTX_get_error(context))
  }

  /// Only these extensions can make policies fail a path (RFC 5280, section 6.1). Without them,
  /// libcrypto's check would only refuse untidy lists of policies, which Apple accepts.
  private var constrainsPolicies: Bool {
    path.dropLast().flatMap(\.extensions).contains {
      $0.nid == NID_policy_constraints || $0.nid == NID_policy_mappings
    }
  }

  /// Whether Apple goes on past the error that libcrypto has just met.
  private static func isWaived(_ context: OpaquePointer?) -> Bool {
    let chain = X509_STORE_CTX_get0_chain(context)
    let upwards = (0..<max(0, atscap_certificates_count(chain)))
      .dropFirst(max(0, Int(X509_STORE_CTX_get_error_depth(context))))
      .compactMap { atscap_certificates_at(chain, $0) }
    guard let current = upwards.first, let anchor = upwards.last else { return false }
    switch X509_STORE_CTX_get_error(context) {
    case X509_V_ERR_INVALID_CA:
      // A certificate from before basic constraints may issue, under an anchor that is as old.
      return !isVersion3(current) && !isVersion3(anchor)
    case X509_V_ERR_UNSUPPORTED_CONSTRAINT_TYPE:
      // To nameconstraints.c, such an exclusion excludes nothing. libcrypto gave up at that name,
      // so the others must be checked again.
      let errors = upwards.dropFirst().map { constraintError(of: current, under: $0) }
      guard let error = errors.first(where: { $0 != X509_V_OK }) else { return true }
      X509_STORE_CTX_set_error(context, error)
      return false
    default: return false
    }
  }

  /// Leaves out the exclusions that Apple cannot compare.
  private static func constraintError(of certificate: OpaquePointer, under issuer: OpaquePointer)
    -> Int32
  {
    guard let constraints = nameConstraints(of: issuer) else { return X509_V_OK }
    defer { NAME_CONSTRAINTS_free(constraints) }
    _ = atscap_remove_unsupported(constraints.pointee.excludedSubtrees)
    return NAME_CONSTRAINTS_check(certificate, constraints)
  }

  private static func hasUnsupportedCriticalConstraint(_ certificate: X509Certificate) -> Bool {
    guard
      certificate.extensions.contains(where: { $0.nid == NID_name_constraints && $0.isCritical }),
      let constraints = nameConstraints(of: certificate.handle)
    else { return false }
    defer { NAME_CONSTRAINTS_free(constraints) }
    return [constraints.pointee.permittedSubtrees, constraints.pointee.excludedSubtrees]
      .contains { atscap_remove_unsupported($0) > 0 }
  }

  /// A copy, which the caller frees.
  private static func nameConstraints(of certificate: OpaquePointer)
    -> UnsafeMutablePointer<NAME_CONSTRAINTS>?
  {
    X509_get_ext_d2i(certificate, NID_name_constraints, nil, nil)?
      .assumingMemoryBound(to: NAME_CONSTRAINTS.self)
  }

  /// libcrypto has matched the two names, ignoring case, spaces and the type of each string.
  /// SecCertificate.c ignores case and spaces only between PrintableStrings.
  private static func spells(_ issuer: X509Certificate, asIssuerOf certificate: X509Certificate)
    -> Bool
  {
    let names = [X509_get_issuer_name(certificate.handle), X509_get_subject_name(issuer.handle)]
    return (0..<max(0, X509_NAME_entry_count(names[0]))).allSatisfy { index in
      let values = names.compactMap { X509_NAME_ENTRY_get_data(X509_NAME_get_entry($0, index)) }
      return values.count == 2
        && (values.allSatisfy { ASN1_STRING_type($0) == V_ASN1_PRINTABLESTRING }
          || ASN1_STRING_cmp(values[0], values[1]) == 0)
    }
  }

  private static func isVersion3(_ certificate: OpaquePointer) -> Bool {
    X509_get_version(certificate) >= X509_VERSION_3
  }
}

extension Certificate.Signature {
  /// SecSignatureVerificationSupport.c knows PKCS #1 v1.5, ECDSA and EdDSA.
  fileprivate var isVerifiedByApple: Bool {
    algorithm.isEdwards || (hash != nil && (algorithm == .rsa || algorithm == .ellipticCurve))
  }
}
