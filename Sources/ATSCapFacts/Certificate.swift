/// The parts of an X.509 certificate that trust rests on. Digests and identifiers are in hex.
package struct Certificate: Equatable, Sendable {
  /// SHA-256 of the whole certificate.
  package var digest: String
  /// SHA-256 of the SubjectPublicKeyInfo, which is what a pin names.
  package var keyDigest = ""
  /// The common name, else the organisation.
  package var subject = ""
  package var issuer = ""
  package var issuerOrganization: String?
  package var commonName: String?
  package var dnsNames: [String] = []
  /// Those of `dnsNames` that stand directly above a registry's suffix, such as `*.co.uk`.
  package var suffixWildcards: [String] = []
  package var addresses: [IPAddress] = []
  package var notBefore = Timestamp(seconds: 0)
  package var notAfter = Timestamp(seconds: 0)
  package var key = PublicKey(algorithm: .other("unknown"), bits: 0)
  package var signature = Signature(name: "unknown", algorithm: .other("unknown"), hash: nil)
  package var isSelfSigned = false
  /// Whether its subject is empty, though it is a CA or has no critical subjectAltName.
  package var lacksSubject = false
  /// Nil without an extended key usage extension.
  package var usage: Usage?
  /// How many different logs have a signed certificate timestamp embedded.
  package var embeddedSCTLogs = 0
  /// Whether its Authority Information Access says where to fetch its issuer.
  package var hasIssuerURL = false
  package var authorityKeyIdentifier: String?

  package init(digest: String) {
    self.digest = digest
  }

  /// The extended key usage that comes nearest to serving TLS.
  package enum Usage: Sendable {
    case server, any, serverGatedCrypto, other
  }

  /// `rsaPSS` is for signatures only. A key that is limited to it is `other`.
  package enum Algorithm: Equatable, Sendable {
    case rsa, rsaPSS, ellipticCurve
    case other(String)

    package var isEdwards: Bool { self == .other("ED25519") || self == .other("ED448") }
  }

  package struct PublicKey: Equatable, Sendable, CustomStringConvertible {
    package var algorithm: Algorithm
    package var bits: Int

    package init(algorithm: Algorithm, bits: Int) {
      self.algorithm = algorithm
      self.bits = bits
    }

    package var description: String {
      switch algorithm {
      case .rsa, .rsaPSS: "RSA-\(bits)"
      case .ellipticCurve: "EC-\(bits)"
      case .other(let name): name
      }
    }
  }

  package struct Signature: Equatable, Sendable {
    /// Such as `sha256WithRSAEncryption`, or the OID of an algorithm that has no name.
    package var name: String
    package var algorithm: Algorithm
    package var hash: Hash?

    package init(name: String, algorithm: Algorithm, hash: Hash?) {
      self.name = name
      self.algorithm = algorithm
      self.hash = hash
    }
  }

  package enum Hash: String, Sendable {
    case md2 = "MD2"
    case md4 = "MD4"
    case md5 = "MD5"
    case sha1 = "SHA-1"
    case sha224 = "SHA-224"
    case sha256 = "SHA-256"
    case sha384 = "SHA-384"
    case sha512 = "SHA-512"
  }
}

/// The certificates that a server sent, and every way in which they lead towards a root.
///
/// A class, because one chain is shared by all the connections that showed it.
package final class CertificateChain: Hashable, Sendable {
  /// SHA-256 of each certificate, in the order sent, unreadable ones too.
  package let digests: [String]
  /// False if the capture holds only the first certificates.
  package let isWhole: Bool
  /// Empty if the leaf cannot be read.
  package let paths: [CertificationPath]
  /// The moments at which some certificate becomes valid or stops being so.
  private let turningPoints: [Int]
  /// Worked out once, since a chain is hashed for every flow.
  private let hashOfDigests: Int

  package init(digests: [String], isWhole: Bool = true, paths: [CertificationPath]) {
    self.digests = digests
    hashOfDigests = digests.hashValue
    self.isWhole = isWhole
    self.paths = paths
    turningPoints = paths.flatMap(\.certificates)
      .flatMap { [$0.notBefore.seconds, $0.notAfter.seconds + 1] }
  }

  package var leaf: Certificate? { paths.first?.certificates.first }

  /// Equal for two times at which the same certificates are in date.
  package func era(at time: Timestamp) -> Int {
    turningPoints.count { $0 <= time.seconds }
  }

  package static func == (left: CertificateChain, right: CertificateChain) -> Bool {
    left === right || (left.digests == right.digests && left.isWhole == right.isWhole)
  }

  package func hash(into hasher: inout Hasher) {
    hasher.combine(hashOfDigests)
  }
}
