package import ATSCapAttribution
package import ATSCapFacts

/// Flows that must all get the same verdict, folded into one. Judging these instead of the flows
/// makes memory and time follow what is different in a capture, not its size.
package struct Observation: Sendable {
  package struct Key: Hashable, Sendable {
    package var host: HostName
    package var naming: Naming
    package var owner: ProcessOwner?
    package var userAgent: String?
    package var style = RequestStyle.plain
    package var isCertificateCheck = false
    /// Nil for cleartext.
    package var tls: TLSTraits?
    /// For a load that is known only from a redirect or a playlist, the host that sent that.
    package var redirectedFrom: HostName?
    package var isInPlaylist = false

    /// A host has few observations, and hashing is paid for on every flow.
    package func hash(into hasher: inout Hasher) {
      hasher.combine(host)
      hasher.combine(userAgent?.utf8.count)
      hasher.combine(redirectedFrom)
      hasher.combine(owner)
      hasher.combine(tls)
    }
  }

  /// How the host's name is known.
  package enum Naming: Sendable {
    case seen
    /// The hello offered ECH, and DNS does not bear its name out.
    case possibleCover
    case resolved
    case addressOnly
    /// Only an address, for responses whose requests came before the recording began.
    case beforeRecording
  }

  /// What the rules and the attribution read of a handshake.
  package struct TLSTraits: Hashable, Sendable {
    /// Each port may have a server of its own, which a probe must ask.
    package var port: UInt16
    package var version: TLSVersion?
    package var suite: CipherSuite?
    package var hasExtendedMasterSecret: Bool?
    package var chain: CertificateChain?
    package var era: Int?
    package var deliveredSCTs: Int
    package var alertSender: Side?
    package var alert: AlertDescription?
    package var wasResumed: Bool
    package var wasAccepted: Bool
    package var wentUnanswered: Bool
    package var proxyRefusal: ProxyRefusal?
    package var keys: TLSFacts.KeyOutcome
    package var stack = NetworkStack.unknown
    package var highestOffered: TLSVersion?
    package var signatureSchemes: [UInt16]?

    @inline(always)
    init(_ tls: TLSFacts, port: UInt16) {
      self.port = port
      version = tls.version
      suite = tls.serverHello?.suite
      hasExtendedMasterSecret = tls.serverHello?.hasExtendedMasterSecret
      chain = tls.chain
      era = tls.chainMoment?.time.flatMap { tls.chain?.era(at: $0) }
      deliveredSCTs = tls.deliveredSCTs
      alertSender = tls.alert?.sender
      alert = tls.alert?.description
      wasResumed = tls.wasResumed
      wasAccepted = tls.wasAccepted
      wentUnanswered = tls.wentUnanswered
      proxyRefusal = tls.proxyRefusal
      keys = tls.keys
      guard let hello = tls.$clientHello else { return }
      stack = NetworkStack(hello)
      highestOffered = .highest(of: hello.value.versions, or: hello.value.legacyVersion)
      signatureSchemes = hello.value.signatureSchemes
    }

    /// These few tell nearly all apart, and hashing is paid for on every flow.
    package func hash(into hasher: inout Hasher) {
      hasher.combine(suite)
      hasher.combine(chain)
      hasher.combine(signatureSchemes?.reduce(0) { $0 &* 31 &+ Int($1) })
    }
  }

  /// The earliest of the flows.
  package struct Sample: Sendable {
    package var transport: Transport
    package var client: Endpoint
    package var server: Endpoint
    package var originPort: UInt16
    package var start: Moment
    package var tls: TLSFacts?
    package var request: HTTPRequest?
    package var redirect: WebURL?
  }

  package let key: Key
  package var sample: Sample
  package var flowCount = 0
  package var requestCount = 0
  package var leaks: [Sighting<Leak>] = []
  /// As in `HTTPActivity`.
  package var identifiers: [Sighting<Leak>] = []
  package var gaps = GapTally()
  package var timeline = Timeline()
}
