import ATSCapAttribution
import ATSCapEvidence
import ATSCapFacts
import ATSCapPolicy

extension RowMaker {
  /// The observation's first connection, as evidence.
  func example(
    of observation: Observation, _ judgement: Judgement, via loader: Loader, stack: NetworkStack
  ) -> Example {
    let sample = observation.sample
    var example = Example(
      verdict: judgement.verdict, first: recording.citation(of: sample.start),
      port: sample.originPort, transport: sample.transport.rawValue, via: loader,
      stack: .known(stack))
    example.time = sample.start.time?.iso8601
    example.process = observation.key.owner?.name
    if sample.server.address != .unspecified { example.address = sample.server.address.description }
    if example.first.origin != .proxy { example.displayFilter = sample.displayFilter }
    example.tls = sample.tls.map { tls in
      Example.Handshake(
        version: tls.version?.name, cipherSuite: tls.serverHello?.suite.name,
        alpn: tls.serverHello?.selectedProtocol, ja4: tls.clientHello?.ja4(over: sample.transport),
        resumed: tls.wasResumed,
        chain: ((judgement.path ?? tls.chain?.paths.first)?.certificates ?? []).map(
          CertificateSummary.init))
    }
    example.request = sample.request.map { request in
      Example.Request(
        method: request.method, target: request.target,
        userAgent: request.userAgent, status: request.status,
        position: request.moment.frame)
    }
    example.redirectTo = sample.redirect.map { "http://\($0.authority)\($0.target)" }
    return example
  }
}

extension Observation.Sample {
  fileprivate var displayFilter: String {
    "\(server.address.v4 == nil ? "ipv6" : "ip").addr == \(server.address) && \(transport).port == \(client.port)"
  }
}
