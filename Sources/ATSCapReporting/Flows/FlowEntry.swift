import ATSCapAttribution
import ATSCapFacts

/// One connection as `flows` shows it. Like a packet viewer, it masks nothing.
struct FlowEntry: Encodable {
  struct End: Encodable {
    var address: String
    var port: UInt16
  }

  struct Handshake: Encodable {
    var serverName: String?
    var version: String?
    var cipherSuite: UInt16?
    var cipherSuiteName: String?
    var alpn: String?
    var offeredVersions: [String]?
    var offeredCipherSuites: [String]?
    var offeredALPN: [String]?
    var ja4: String?
    var helloRetry: Bool?
    var resumed: Bool?
    var decrypted: Bool?
    var alert: String?
    var alertFrom: String?
    /// SHA-256 of each certificate that the server sent, in order.
    var certificates: [String]?
    var subject: String?
    var issuer: String?
  }

  struct Requests: Encodable {
    var requests: [Request]
  }

  struct Request: Encodable {
    var frame: Int
    var method: String
    var host: String?
    var target: String
    var userAgent: String?
    var status: Int?
  }

  struct Found: Encodable {
    var frame: Int
    var kind: String
    var place: String
    var value: String
  }

  var transport: Transport
  /// `tls`, `quic`, `http`, `http2` or `other`.
  var `protocol`: String
  var client: End
  var server: End
  var frame: Int
  var time: String?
  var process: String?
  var effectiveProcess: String?
  var dnsName: String?
  var proxyTarget: String?
  var stack: NetworkStack?
  var tls: Handshake?
  /// Cleartext HTTP/1.
  var http: Requests?
  /// Cleartext HTTP/2.
  var http2: Requests?
  /// Requests inside TLS.
  var decrypted: Requests?
  var sensitiveValues: [Found]?
  var troubles: [Gap]?

  /// The keys under which requests stand, in order.
  enum List: CaseIterable {
    case http, http2, decrypted

    func requests(among all: [HTTPRequest], of flow: FlowFacts) -> [Request] {
      guard self == .decrypted || flow.tls == nil else { return [] }
      return all.filter {
        self == ($0.isEncrypted ? .decrypted : $0.version == .http1 ? .http : .http2)
      }
      .map(Request.init)
    }
  }

  /// `lists` holds those that the flow has.
  init(_ flow: FlowFacts, lists: [List: [Request]]) {
    http = lists[.http].map(Requests.init)
    http2 = lists[.http2].map(Requests.init)
    decrypted = lists[.decrypted].map(Requests.init)
    transport = flow.transport
    if flow.tls != nil {
      `protocol` = flow.transport == .udp ? "quic" : "tls"
    } else if http == nil, http2 != nil {
      `protocol` = "http2"
    } else {
      `protocol` = http == nil && flow.http.isEmpty ? "other" : "http"
    }
    client = End(address: flow.client.address.description, port: flow.client.port)
    server = End(address: flow.server.address.description, port: flow.server.port)
    frame = flow.start.frame
    time = flow.start.time?.iso8601
    process = flow.owner?.process
    effectiveProcess = flow.owner?.effective
    dnsName = flow.resolvedName?.description
    proxyTarget = flow.tunnelTarget?.description
    if `protocol` != "other" {
      stack = NetworkStack(
        byHello: flow.tls?.$clientHello.map(NetworkStack.init) ?? .unknown,
        userAgent: flow.http.first?.userAgent)
    }
    tls = flow.tls.flatMap { Handshake($0, over: flow.transport) }
    sensitiveValues =
      flow.http.flatMap(\.leaks)
      .map {
        Found(
          frame: $0.moment.frame, kind: $0.value.kind.rawValue, place: $0.value.place,
          value: $0.value.value)
      }.nonEmpty
    troubles = Gap.allCases.filter(flow.gaps.contains).nonEmpty
  }
}

extension FlowEntry.Handshake {
  /// Nil for a connection caught after its handshake.
  fileprivate init?(_ tls: TLSFacts, over transport: Transport) {
    let (offer, answer) = (tls.clientHello, tls.serverHello)
    guard offer != nil || answer != nil || tls.chain != nil || tls.alert != nil else { return nil }
    self.init(
      serverName: offer?.serverName, version: answer?.version.name,
      cipherSuite: answer?.suite.rawValue,
      cipherSuiteName: answer?.suite.name, alpn: answer?.selectedProtocol,
      offeredVersions: offer.map { ($0.versions.nonEmpty ?? [$0.legacyVersion]).map(\.name) },
      offeredCipherSuites: offer?.suites.map(\.name), offeredALPN: offer?.protocols.nonEmpty,
      ja4: offer?.ja4(over: transport),
      helloRetry: tls.wasRetried ? true : nil, resumed: tls.wasResumed ? true : nil,
      decrypted: tls.keys == .opened ? true : nil,
      alert: tls.alert.map { $0.description?.name ?? "encrypted" },
      alertFrom: tls.alert.map { "\($0.sender)" },
      certificates: tls.chain?.isWhole == true ? tls.chain?.digests : nil,
      subject: tls.chain?.leaf?.subject,
      issuer: tls.chain?.leaf?.issuer)
  }
}

extension FlowEntry.Request {
  fileprivate init(_ request: HTTPRequest) {
    self.init(
      frame: request.moment.frame, method: request.method, host: request.host,
      target: request.target, userAgent: request.userAgent, status: request.status)
  }
}

extension Array {
  fileprivate var nonEmpty: Self? { isEmpty ? nil : self }
}
