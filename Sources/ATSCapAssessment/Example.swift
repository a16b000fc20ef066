package import ATSCapAttribution
package import ATSCapEvidence
package import ATSCapFacts
package import ATSCapPolicy

/// One connection, kept as evidence for its host's row. URLs and User-Agents are masked.
package struct Example: Equatable, Sendable {
  package var verdict: Verdict
  package var first: Citation
  /// ISO 8601.
  package var time: String?
  /// The server's, or the proxy's. Absent if the input records none.
  package var address: String?
  /// The origin's.
  package var port: UInt16
  /// `tcp` or `udp`.
  package var transport: String
  /// Picks the connection out in Wireshark. Absent without packets.
  package var displayFilter: String?
  package var process: String?
  package var via: Loader
  package var stack: Open<NetworkStack>
  package var tls: Handshake?
  package var request: Request?
  /// Where a redirect or a playlist pointed, for a load that is known only from that.
  package var redirectTo: String?

  package init(
    verdict: Verdict, first: Citation, port: UInt16, transport: String, via: Loader,
    stack: Open<NetworkStack>
  ) {
    self.verdict = verdict
    self.first = first
    self.port = port
    self.transport = transport
    self.via = via
    self.stack = stack
  }

  package struct Handshake: Equatable, Sendable {
    package var version: String?
    package var cipherSuite: String?
    package var alpn: String?
    package var ja4: String?
    package var resumed: Bool
    /// The path that was judged, leaf first.
    package var chain: [CertificateSummary]

    package init(
      version: String? = nil, cipherSuite: String? = nil, alpn: String? = nil, ja4: String? = nil,
      resumed: Bool, chain: [CertificateSummary]
    ) {
      self.version = version
      self.cipherSuite = cipherSuite
      self.alpn = alpn
      self.ja4 = ja4
      self.resumed = resumed
      self.chain = chain
    }
  }

  package struct Request: Equatable, Sendable {
    package var method: String
    package var target: String
    package var userAgent: String?
    package var status: Int?
    package var position: Int

    package init(
      method: String, target: String, userAgent: String? = nil, status: Int? = nil, position: Int
    ) {
      self.method = method
      self.target = target
      self.userAgent = userAgent
      self.status = status
      self.position = position
    }
  }
}

package struct CertificateSummary: Equatable, Sendable {
  package var subject: String
  package var issuer: String
  package var notBefore: String
  package var notAfter: String
  package var key: String
  package var signature: String
  package var sha256: String

  package init(
    subject: String, issuer: String, notBefore: String, notAfter: String, key: String,
    signature: String, sha256: String
  ) {
    self.subject = subject
    self.issuer = issuer
    self.notBefore = notBefore
    self.notAfter = notAfter
    self.key = key
    self.signature = signature
    self.sha256 = sha256
  }
}

extension CertificateSummary {
  init(_ certificate: Certificate) {
    self.init(
      subject: certificate.subject, issuer: certificate.issuer,
      notBefore: certificate.notBefore.iso8601,
      notAfter: certificate.notAfter.iso8601, key: certificate.key.description,
      signature: certificate.signature.name, sha256: certificate.digest)
  }
}
