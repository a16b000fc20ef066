import ATSCapAttribution
import ATSCapFacts

/// Flows that must all get the same verdict, folded into one. Judging these instead of the flows
/// makes memory and time follow what is different in a capture, not its size.
struct Observation {
  struct Key: Hashable {
    var host: HostName
    var naming: Naming
    var owner: ProcessOwner?
    var userAgent: String?
    var isCertificateCheck = false
    /// Nil for cleartext.
    var tls: TLSTraits?
    /// For a load that is known only from a redirect, the host that sent it.
    var redirectedFrom: HostName?

    /// A host has few observations, and hashing is paid for on every flow.
    func hash(into hasher: inout Hasher) {
      hasher.combine(host)
      hasher.combine(userAgent?.utf8.count)
      hasher.combine(redirectedFrom)
      hasher.combine(owner)
      hasher.combine(tls)
    }
  }

  /// How the host's name is known.
  enum Naming {
    case seen
    /// The hello offered ECH, and DNS does not bear its name out.
    case possibleCover
    case resolved
    case addressOnly
  }

  /// What the rules and the attribution read of a handshake.
  struct TLSTraits: Hashable {
    var version: TLSVersion?
    var suite: CipherSuite?
    var hasExtendedMasterSecret: Bool?
    var chain: CertificateChain?
    var era: Int?
    var deliveredSCTs: Int
    var alertSender: Side?
    var alert: AlertDescription?
    var wasResumed: Bool
    var wasAccepted: Bool
    var wentUnanswered: Bool
    var keys: TLSFacts.KeyOutcome
    var stack = NetworkStack.unknown
    var highestOffered: TLSVersion?
    var signatureSchemes: [UInt16]?

    /// `hello` is that of `tls`, which is dear to copy out a second time.
    init(_ tls: TLSFacts, hello: ClientHello?) {
      version = tls.serverHello?.version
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
      keys = tls.keys
      guard let hello else { return }
      stack = NetworkStack(hello)
      highestOffered = hello.highestVersion
      signatureSchemes = hello.signatureSchemes
    }

    /// These few tell nearly all apart, and hashing is paid for on every flow.
    func hash(into hasher: inout Hasher) {
      hasher.combine(suite)
      hasher.combine(chain)
      hasher.combine(signatureSchemes?.reduce(0) { $0 &* 31 &+ Int($1) })
    }
  }

  /// The earliest of the flows.
  struct Sample {
    var transport: Transport
    var client: Endpoint
    var server: Endpoint
    var originPort: UInt16
    var start: Moment
    var tls: TLSFacts?
    var request: HTTPRequest?
    var redirect: WebURL?
  }

  let key: Key
  var sample: Sample
  var flowCount = 0
  var requestCount = 0
  var leaks: [Sighting<Leak>] = []
  var timeline = Timeline()
}
