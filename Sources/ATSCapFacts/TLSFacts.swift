/// What the first handshake of a TLS or QUIC connection showed. Nil means "not seen".
package struct TLSFacts: Equatable, Sendable {
  @Boxed package var clientHello: ClientHello?
  package var serverHello: ServerHello?
  package var wasRetried = false
  package var wasResumed = false
  /// The certificates that the server sent.
  package var chain: CertificateChain?
  package var chainMoment: Moment?
  /// Signed certificate timestamps in a TLS extension or a stapled OCSP response.
  package var deliveredSCTs = 0
  /// The first alert that ended the handshake.
  package var alert: Alert?
  /// The client went on after the server's flight, so it accepted the certificate.
  package var wasAccepted = false
  /// The server sent no reply to the hello, although the capture would have shown one.
  package var wentUnanswered = false
  package var keys = KeyOutcome.none
  /// From a proxy's log that names the version but no known suite.
  package var loggedVersion: TLSVersion?
  package var proxyRefusal: ProxyRefusal?

  package init() {}

  package var version: TLSVersion? { serverHello?.version ?? loggedVersion }

  package enum KeyOutcome: Int, Comparable, Sendable {
    case none
    /// The key log names the connection, but its secrets opened nothing.
    case useless
    case opened

    package static func < (left: Self, right: Self) -> Bool { left.rawValue < right.rawValue }
  }
}

/// Why a debugging proxy gave up its own handshake with the server. Saved reports hold the names.
package enum ProxyRefusal: String, Codable, Sendable {
  case expired, certificate, version
}

/// Lists are as sent, GREASE included.
package struct ClientHello: Equatable, Sendable {
  package var moment: Moment
  package var legacyVersion: TLSVersion
  /// Names the connection in a key log.
  package var random = SIMD4<UInt64>.zero
  package var suites: [CipherSuite] = []
  package var extensions: [TLSExtension] = []
  package var serverName: String?
  package var protocols: [String] = []
  /// The first and last byte of the first protocol, which need not be text.
  package var firstProtocolEnds: SIMD2<UInt8>?
  package var versions: [TLSVersion] = []
  package var signatureSchemes: [UInt16] = []
  /// RFC 8879: 1 is zlib, 2 is Brotli.
  package var certificateCompression: [UInt16] = []
  /// False if the capture holds only its beginning, so that an absent extension proves nothing.
  package var isWhole = true

  package init(moment: Moment, legacyVersion: TLSVersion) {
    self.moment = moment
    self.legacyVersion = legacyVersion
  }

  package var highestVersion: TLSVersion { .highest(of: versions, or: legacyVersion) }
}

extension TLSVersion {
  /// Takes the parts of a hello, since a call that takes the whole copies it.
  package static func highest(of offered: [TLSVersion], or legacy: TLSVersion) -> TLSVersion {
    offered.lazy.filter { !$0.rawValue.isGREASE }.max() ?? legacy
  }
}

package struct ServerHello: Equatable, Sendable {
  package var moment: Moment
  /// From `supported_versions` where that is present.
  package var version: TLSVersion
  package var suite: CipherSuite
  package var selectedProtocol: String?
  /// Nil if the capture holds only part of the extensions.
  package var hasExtendedMasterSecret: Bool?

  package init(moment: Moment, version: TLSVersion, suite: CipherSuite) {
    self.moment = moment
    self.version = version
    self.suite = suite
  }
}

package struct Alert: Equatable, Sendable {
  package var moment: Moment
  package var sender: Side
  /// Nil if it was encrypted.
  package var description: AlertDescription?

  package init(moment: Moment, sender: Side, description: AlertDescription?) {
    self.moment = moment
    self.sender = sender
    self.description = description
  }
}
