import ATSCapFacts
import ATSCapLeaks
package import ATSCapProxyLogs
import ATSCapWire

extension FlowReader {
  /// Makes a flow of one entry of a proxy's log, which is the file `part` of its recording.
  package func receive(_ exchange: ProxyExchange, part: Int32) {
    let moment = Moment(part: part, frame: exchange.number, time: exchange.time)
    var facts = FlowFacts(
      transport: .tcp, client: Endpoint(address: exchange.client ?? .unspecified, port: 0),
      server: Endpoint(address: exchange.serverAddress ?? .unspecified, port: exchange.port),
      start: moment)
    facts.owner = exchange.owner
    let record = FlowRecord(toolkit)
    record.gaps = exchange.gaps
    if exchange.isEncrypted { record.tls = TLSFacts() }
    if let request = exchange.request {
      read(request, of: exchange, at: moment, into: record)
    } else {
      record.tunnelTarget = Authority(host: exchange.host, port: exchange.port)
    }
    record.fill(&facts)
    onFlow(facts)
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
    request.add(logged.content)
    let place = record.http.add(request: request, version: .http1, isEncrypted: isEncrypted)
    record.http.close(&request, of: place)

    if let answer = exchange.response {
      var response = HTTPMessage(from: .server, scanner: toolkit.scanner)
      response.begin(at: moment)
      response.status = answer.status
      response.add(answer.content)
      let answered = record.http.add(response: response, to: place, isEncrypted: isEncrypted)
      record.http.close(&response, of: answered)
    }
    for message in exchange.messages {
      var scan = MessageScan(
        toolkit.scanner, role: message.sender == .client ? .request : .response)
      let bytes = message.body.bytes
      scan.scan(webSocketText: Reader(bytes))
      record.http.add(scan, method: nil, from: message.sender, at: moment, to: place)
      if !message.body.isWhole { record.gaps.insert(.unreadBody) }
    }
  }
}

extension HTTPMessage {
  fileprivate mutating func add(_ content: ProxyExchange.Content) {
    // The pseudo-headers of HTTP/2 repeat the URL.
    for field in content.fields where field.name.first != UInt8(ascii: ":") {
      let (name, value) = (field.name, field.value)
      add(field: Reader(name).trimmed(), value: Reader(value).trimmed())
    }
    let bytes = content.body.bytes
    append(body: Reader(bytes), isAll: true)
    if !content.body.isWhole { loseRestOfBody() }
  }
}
