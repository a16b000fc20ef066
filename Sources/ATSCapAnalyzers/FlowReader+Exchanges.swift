import ATSCapCryptography
import ATSCapFacts
import ATSCapFlows
import ATSCapLeaks
package import ATSCapProxyLogs
import ATSCapWire

extension FlowReader {
  /// Makes a flow of one entry of a proxy's log, which is the file `part` of its recording.
  package func receive(_ exchange: ProxyExchange, part: Int32) {
    let moment = Moment(part: part, frame: exchange.number, time: exchange.time)
    let record = FlowRecord(toolkit)
    if exchange.isEncrypted { record.tls = facts(of: exchange.handshake, at: moment) }
    var records = [record]
    if let request = exchange.request {
      read(request, of: exchange, at: moment, into: record)
    } else if exchange.transport == .tcp {
      readStream(of: exchange, at: moment, into: record)
    } else if !exchange.isEncrypted, case let found = handshakes(in: exchange, at: moment),
      !found.isEmpty
    {
      records = found
    }
    for record in records {
      var facts = FlowFacts(
        transport: exchange.transport,
        client: Endpoint(address: exchange.client ?? .unspecified, port: 0),
        server: Endpoint(address: exchange.serverAddress ?? .unspecified, port: exchange.port),
        start: moment)
      facts.owner = exchange.owner
      record.fill(&facts)
      facts.gaps.formUnion(exchange.gaps)
      // The address of a relayed stream is only where it went, and says nothing of its URL.
      if exchange.request == nil, exchange.host.address == nil || exchange.messages.isEmpty {
        facts.tunnelTarget =
          facts.tunnelTarget ?? Authority(host: exchange.host, port: exchange.port)
      }
      onFlow(facts)
    }
  }

  private func facts(of handshake: ProxyExchange.Handshake, at moment: Moment) -> TLSFacts {
    var tls = TLSFacts()
    (tls.loggedVersion, tls.proxyRefusal) = (handshake.version, handshake.refusal)
    if let version = handshake.version, let suite = handshake.suite {
      tls.serverHello = ServerHello(moment: moment, version: version, suite: suite)
      tls.serverHello?.selectedProtocol = handshake.selectedProtocol
    }
    guard !handshake.certificates.isEmpty else { return tls }
    let list = handshake.certificates.flatMap { der in
      [16, 8, 0].map { UInt8(truncatingIfNeeded: der.count >> $0) } + der
    }
    tls.chain = toolkit.chains.chain(from: Reader(list), isWhole: true)
    tls.chainMoment = moment
    return tls
  }

  /// What the proxy relayed without understanding it may still be TLS, or HTTP.
  private func readStream(of exchange: ProxyExchange, at moment: Moment, into record: FlowRecord) {
    guard !exchange.messages.isEmpty else { return }
    var layer = Layer(record)
    layer.isEncrypted = exchange.isEncrypted
    let parser = ProtocolDetector(layer)
    for message in exchange.messages {
      let bytes = message.body.bytes
      if !bytes.isEmpty { _ = parser.receive(Reader(bytes), from: message.sender, at: moment) }
      if !message.body.isWhole { _ = parser.skip(missing: nil, from: message.sender) }
    }
    parser.finish()
  }

  /// The QUIC connections among datagrams that the proxy passed through.
  private func handshakes(in exchange: ProxyExchange, at moment: Moment) -> [FlowRecord] {
    let analyzer = DatagramAnalyzer(toolkit, mayBeDNS: false)
    for message in exchange.messages {
      let bytes = message.body.bytes
      _ = analyzer.receive(Reader(bytes), from: message.sender, at: moment)
    }
    return analyzer.lastingConnections.map { connection in
      connection.finish()
      return connection.record
    }
  }

  private func read(
    _ logged: ProxyExchange.Request, of exchange: ProxyExchange, at moment: Moment,
    into record: FlowRecord
  ) {
    let isEncrypted = exchange.isEncrypted
    let port = exchange.port == (isEncrypted ? 443 : 80) ? nil : exchange.port
    let (method, target) = (Array(logged.method.utf8), logged.url)
    let host = Array(Authority(host: exchange.host, port: port).description.utf8)
    var request = HTTPMessage(from: .client, scanner: toolkit.scanner)
    request.begin(at: moment)
    request.set(method: Reader(method))
    request.set(target: Reader(target))
    // This names the host even where the URL is too long for the target to be kept whole.
    request.add(field: Reader(literal: "Host"), value: Reader(host))
    request.add(fieldsOf: logged.content)
    request.add(bodyOf: logged.content)
    let place = record.http.add(request: request, version: .http1, isEncrypted: isEncrypted)
    record.http.close(&request, of: place)

    if let answer = exchange.response {
      var response = HTTPMessage(from: .server, scanner: toolkit.scanner)
      response.begin(at: moment)
      response.status = answer.status
      response.add(fieldsOf: answer.content)
      let answered = record.http.add(response: &response, to: place, isEncrypted: isEncrypted)
      response.add(bodyOf: answer.content)
      record.http.close(&response, of: answered)
    }
    for message in exchange.messages {
      var scan = MessageScan(
        toolkit.scanner, role: message.sender == .client ? .request : .response)
      let bytes = message.body.bytes
      scan.scan(webSocketText: Reader(bytes))
      record.http.add(scan, method: nil, from: message.sender, at: moment, to: place)
      if !message.body.isWhole { record.http.noteUnreadBody(from: message.sender, of: place) }
    }
  }
}

extension HTTPMessage {
  fileprivate mutating func add(fieldsOf content: ProxyExchange.Content) {
    // The pseudo-headers of HTTP/2 repeat the URL.
    for field in content.fields where field.name.first != UInt8(ascii: ":") {
      let (name, value) = (field.name, field.value)
      add(field: Reader(name).trimmed(), value: Reader(value))
    }
  }

  fileprivate mutating func add(bodyOf content: ProxyExchange.Content) {
    let bytes = content.body.bytes
    endedEarly = !content.body.isWhole
    append(body: Reader(bytes), isAll: true)
    if !content.body.isWhole { loseRestOfBody() }
  }
}
