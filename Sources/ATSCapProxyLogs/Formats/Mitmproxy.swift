import ATSCapFacts
import ATSCapWire

/// The flows that mitmproxy saves: a dictionary for each, as `mitmproxy/io` writes it.
enum Mitmproxy {
  /// That of mitmproxy 3. Chains are there from mitmproxy 6, and suites from mitmproxy 7.
  private static let oldestFormat = 7
  private static let shapes = [
    "request": "}", "response": "}", "websocket": "}", "backup": "}",
    "messages": "]]", "headers": "]]", "trailers": "]]",
  ]

  /// The length of a flow, and then a key.
  static func begins(text: Reader) -> Bool {
    var rest = text
    guard rest.take(until: UInt8(ascii: ":")).number() != nil,
      let length = rest.take(until: UInt8(ascii: ":")).number(), length > 0
    else { return false }
    return rest.take(upTo: length).allSatisfy { $0.isASCIILetter || $0 == UInt8(ascii: "_") }
      && rest[0]?.isOne(of: ";,") == true
  }

  static func read(_ stream: any ByteStream, into tally: EntryTally) throws(LogError) {
    var flows = NetstringStream(stream, shapes: shapes)
    while let entry = try flows.entry() {
      let version = entry.value["version"]
      guard version.isAbsent || version.number ?? 0 >= oldestFormat else {
        throw .other("is in the format of mitmproxy 2 or older")
      }
      tally.add(entry, as: meaning)
    }
  }

  private static func meaning(of flow: LogValue) -> LogEntry.Meaning {
    switch flow["type"].string {
    case "http": httpMeaning(of: flow)
    case "tcp": streamMeaning(of: flow, over: .tcp)
    case "udp": streamMeaning(of: flow, over: .udp)
    case "dns": .noLoad
    default: .unreadable
    }
  }

  private static func httpMeaning(of flow: LogValue) -> LogEntry.Meaning {
    // Where the tester edited a request, the backup holds the app's own.
    let request = flow["backup"]["request"].or(flow["request"])
    let response = flow["response"]
    let method = request["method"].string
    let url = [UInt8](
      scheme: request["scheme"].string ?? "https", host: request["host"], port: request["port"],
      target: request["path"].bytes ?? [])
    let mayHaveBody = method != "GET" && method != "HEAD"
    return LogEntry.Meaning(
      method: method, url: url, content: content(of: request, mayHaveBody: mayHaveBody)
    ) { exchange in
      exchange.name(hostAs: request["authority"].host)
      addConnections(of: flow, to: &exchange)
      exchange.time = request["timestamp_start"].unixTime ?? exchange.time
      let socket = flow["websocket"]
      exchange.answer(
        status: response["status_code"].number, content(of: response, mayHaveBody: true),
        // Each begins with its opcode.
        messages: socket.isAbsent
          ? nil : socket["messages"].items.map { message(sentByClient: $0[1], $0[2]) })
    }
  }

  /// A connection that is not HTTP, or one whose TLS was passed through unopened.
  private static func streamMeaning(of flow: LogValue, over transport: Transport)
    -> LogEntry.Meaning
  {
    let address = flow["server_conn"]["address"]
    guard let host = address[0].host, let port = address[1].port else { return .unreadable }
    let isEncrypted = flow["server_conn"]["tls"].isTrue || flow["client_conn"]["tls"].isTrue
    var exchange = ProxyExchange(host: host, port: port, isEncrypted: isEncrypted)
    exchange.transport = transport
    addConnections(of: flow, to: &exchange)
    exchange.messages = flow["messages"].items.map { message(sentByClient: $0[0], $0[1]) }
    return .exchange(exchange)
  }

  private static func addConnections(of flow: LogValue, to exchange: inout ProxyExchange) {
    let (client, server) = (flow["client_conn"], flow["server_conn"])
    exchange.time = client["timestamp_start"].unixTime
    exchange.client = client["peername"].or(client["address"])[0].address
    exchange.serverAddress =
      exchange.host.address ?? server["peername"].or(server["ip_address"])[0].address
    guard exchange.isEncrypted else { return }
    if !client["sni"].isTrue { exchange.name(hostAs: client["sni"].host) }
    var handshake = ProxyExchange.Handshake(
      version: server["tls_version"], suite: server["cipher"].or(server["cipher_name"]),
      protocol: server["alpn"])
    handshake.certificates = server["certificate_list"].items.map(der)
    handshake.refusal = refusal(in: server["error"].or(flow["error"]["msg"]))
    exchange.handshake = handshake
    if server["tls_version"].string?.hasPrefix("QUIC") == true { exchange.transport = .udp }
  }

  /// A body is still compressed. One that was streamed through is null, as is a missing one.
  private static func content(of message: LogValue, mayHaveBody: Bool) -> ProxyExchange.Content {
    let fields = (message["headers"].items + message["trailers"].items).compactMap {
      ProxyExchange.Field(name: $0[0], value: $0[1])
    }
    let length = fields["content-length"].flatMap { Int($0) }
    let isLost = message["content"].isAbsent && length.map { $0 > 0 } ?? mayHaveBody
    return ProxyExchange.Content(
      fields: fields, body: isLost ? .lost : ProxyExchange.Body(raw: message["content"]))
  }

  private static func message(sentByClient: LogValue, _ content: LogValue) -> ProxyExchange.Message
  {
    ProxyExchange.Message(
      sender: sentByClient.isTrue ? .client : .server, body: ProxyExchange.Body(raw: content))
  }

  private static func der(fromPEM text: LogValue) -> [UInt8] {
    let lines = (text.bytes ?? []).split(separator: UInt8(ascii: "\n"))
    let digits = lines.filter { $0.first != UInt8(ascii: "-") }.joined()
    return ProxyExchange.Body(base64: .text(Array(digits))).bytes
  }

  /// The words are those of `mitmproxy/proxy/layers/tls.py`.
  private static func refusal(in error: LogValue) -> ProxyRefusal? {
    guard let bytes = error.bytes else { return nil }
    let text = Reader(bytes)
    if text.containsMatch("certificate has expired") { return .expired }
    if text.containsMatch("certificate verify failed") { return .certificate }
    return text.containsMatch("agree on a tls version") ? .version : nil
  }
}
