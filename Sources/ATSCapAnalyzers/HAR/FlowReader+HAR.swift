package import ATSCapFacts
import ATSCapLeaks
import ATSCapWire

extension FlowReader {
  package static let harSizeLimit = 512 << 20

  /// Makes a flow of each entry. HAR records no TLS version, suite or certificate, so the facts
  /// of an `https` entry are empty. With `devices`, entries from other known clients are left out.
  package func readHAR(
    _ bytes: [UInt8], name: String, part: Int32, devices: [AddressRange]
  ) throws(InputError) -> (entries: Int, unreadable: Int) {
    let entries = try HARFile(bytes, name: name).log.entries
    var unreadable = 0
    for (index, lenient) in entries.enumerated() {
      guard let entry = lenient.value, let url = entry.request.webURL else {
        if lenient.value?.request.hasOtherScheme != true { unreadable += 1 }
        continue
      }
      let client = entry.clientAddress?.value.flatMap(Authority.init)?.host.address
      if let client, !devices.isEmpty, !devices.contains(where: { $0.contains(client) }) {
        continue
      }
      let time = entry.startedDateTime?.value.flatMap(Timestamp.init(iso8601:))
      let moment = Moment(part: part, frame: index + 1, time: time)
      onFlow(facts(of: entry, url: url, client: client, at: moment))
    }
    return (entries.count, unreadable)
  }

  private func facts(of entry: HARFile.Entry, url: WebURL, client: IPAddress?, at moment: Moment)
    -> FlowFacts
  {
    let isTunnel = entry.request.isTunnel
    let server = entry.serverIPAddress?.value.flatMap {
      IPAddress($0) ?? Authority($0)?.host.address
    }
    var facts = FlowFacts(
      transport: .tcp, client: Endpoint(address: client ?? .unspecified, port: 0),
      server: Endpoint(
        address: server ?? url.authority.host.address ?? .unspecified, port: url.port),
      start: moment)
    facts.owner = entry.clientBundlePath?.value.flatMap(Self.owner)
    let record = FlowRecord(toolkit)
    if url.isSecure || (isTunnel && url.port != 80) { record.tls = TLSFacts() }
    if isTunnel {
      record.tunnelTarget = url.authority
    } else {
      read(entry, url: url, at: moment, into: &record.http)
    }
    record.fill(&facts)
    return facts
  }

  private static func owner(bundlePath: String) -> ProcessOwner? {
    guard let folder = bundlePath.split(separator: "/").last, folder.hasSuffix(".app") else {
      return nil
    }
    return ProcessOwner(process: String(folder.dropLast(".app".count)))
  }

  private func read(_ entry: HARFile.Entry, url: WebURL, at moment: Moment, into log: inout HTTPLog)
  {
    var request = HTTPMessage(from: .client, scanner: toolkit.scanner)
    request.begin(at: moment)
    let (method, target) = (
      Array((entry.request.method?.value ?? "GET").utf8), Array(entry.request.url.utf8)
    )
    request.set(method: Reader(method))
    request.set(target: Reader(target))
    // The URL names the host, even where it is too long for the target to be kept whole.
    request.add("Host", url.authority.description)
    let cookies = entry.request.cookies.readable().map { "\($0.name)=\($0.value)" }
    if !cookies.isEmpty { request.add("Cookie", cookies.joined(separator: "; ")) }
    request.add(entry.request.headers.readable(), body: entry.request.postData?.value)
    let exchange = log.add(request: request, version: .http1, isEncrypted: url.isSecure)
    log.close(&request, of: exchange)

    if let answer = entry.response?.value, let status = answer.status?.value, status > 0 {
      var response = HTTPMessage(from: .server, scanner: toolkit.scanner)
      response.begin(at: moment)
      response.status = status
      if let location = answer.redirectURL?.value, !location.isEmpty {
        response.add("Location", location)
      }
      response.add(answer.headers.readable(), body: answer.content?.value)
      let answered = log.add(response: response, to: exchange, isEncrypted: url.isSecure)
      log.close(&response, of: answered)
    }
    for message in entry.webSocketMessages.readable() {
      let sender: Side = message.type == "send" ? .client : .server
      var scan = MessageScan(toolkit.scanner, role: sender == .client ? .request : .response)
      let text = Array(message.data.utf8)
      scan.scan(webSocketText: Reader(text))
      log.add(scan, method: nil, from: sender, at: moment, to: exchange)
    }
  }
}

extension HTTPMessage {
  fileprivate mutating func add(_ name: String, _ value: String) {
    let (nameBytes, valueBytes) = (Array(name.utf8), Array(value.utf8))
    add(field: Reader(nameBytes).trimmed(), value: Reader(valueBytes).trimmed())
  }

  fileprivate mutating func add(_ headers: [HARFile.Pair], body: HARFile.Body?) {
    if let type = body?.mimeType?.value { add("Content-Type", type) }
    // Bodies are stored decoded, whatever the header said.
    for header in headers
    where header.name.asciiLowercased != "content-encoding" && !header.name.hasPrefix(":") {
      add(header.name, header.value)
    }
    guard let body else { return }
    guard let bytes = body.bytes else { return loseRestOfBody() }
    append(body: Reader(bytes), isAll: true)
  }
}
