package import ATSCapAttribution
import ATSCapFacts
package import ATSCapPolicy

/// One connection, kept as evidence for its host's row. URLs and User-Agents are masked.
package struct Example: Equatable, Codable, Sendable {
  package var verdict: Verdict
  package var first: FrameReference
  /// ISO 8601.
  package var time: String?
  /// The server's, or the proxy's. Absent if the input records none.
  package var address: String?
  /// The origin's.
  package var port: UInt16
  /// `tcp` or `udp`.
  package var transport: String
  /// Picks the connection out in Wireshark. Absent for HAR.
  package var displayFilter: String?
  package var process: String?
  package var via: Loader
  package var stack: NetworkStack
  package var tls: Handshake?
  package var request: Request?
  /// Where a redirect pointed, for a load that is known only from that.
  package var redirectTo: String?

  package struct Handshake: Equatable, Codable, Sendable {
    package var version: String?
    package var cipherSuite: String?
    package var alpn: String?
    package var ja4: String?
    package var resumed: Bool
    /// The path that was judged, leaf first.
    package var chain: [CertificateSummary]
  }

  package struct Request: Equatable, Codable, Sendable {
    package var method: String
    package var target: String
    package var userAgent: String?
    package var status: Int?
    package var frame: Int
  }
}

package struct CertificateSummary: Equatable, Codable, Sendable {
  package var subject: String
  package var issuer: String
  package var notBefore: String
  package var notAfter: String
  package var key: String
  package var signature: String
  package var sha256: String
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
