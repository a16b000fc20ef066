import ATSCapFacts

/// One entry of a Charles session, which Charles writes as JSON or as XML with the same parts.
struct CharlesTransaction {
  /// The attributes, under their names in JSON.
  private var attribute: (String) -> LogValue
  private var time: Timestamp?
  private var handshake: ProxyExchange.Handshake
  private var request: ProxyExchange.Content
  private var status: Int?
  private var response: ProxyExchange.Content

  /// An archive holds the bodies in files of their own.
  init(json item: LogValue, bodies: Sided<ProxyExchange.Body?> = Sided(both: nil)) {
    func content(of message: LogValue, body: ProxyExchange.Body?) -> ProxyExchange.Content {
      let encoded = message["body"]["encoded"]
      let inline =
        encoded.isAbsent
        ? ProxyExchange.Body(text: message["body"]["text"]) : ProxyExchange.Body(base64: encoded)
      return ProxyExchange.Content(
        fields: message["header"]["headers"].items.compactMap(ProxyExchange.Field.init(pair:)),
        stored: body ?? inline, size: message["sizes"]["body"].number)
    }
    attribute = { item[$0] }
    time = item["times"]["start"].isoTime
    handshake = ProxyExchange.Handshake(
      version: item["ssl"]["protocol"], suite: item["ssl"]["cipherSuite"],
      protocol: item["alpn"]["protocol"])
    request = content(of: item["request"], body: bodies.client)
    status = item["response"]["status"].number
    response = content(of: item["response"], body: bodies.server)
  }

  init(xml element: LogValue) {
    func content(of message: LogValue) -> ProxyExchange.Content {
      let body = message["body"]
      return ProxyExchange.Content(
        fields: message["headers"].members.compactMap {
          ProxyExchange.Field(name: $0.value["name"][""], value: $0.value["value"][""])
        },
        stored: body["@encoding"].string == "base64"
          ? ProxyExchange.Body(base64: body[""]) : ProxyExchange.Body(text: body[""]),
        size: message["@body"].number)
    }
    attribute = { element[$0 == "scheme" ? "@protocol" : "@" + $0] }
    time =
      element["@startTimeMillis"].number.map { Timestamp(seconds: $0 / 1000) }
      ?? element["@startTime"].isoTime
    handshake = ProxyExchange.Handshake(
      version: element["ssl"]["@protocol"], suite: element["ssl"]["@cipherSuite"],
      protocol: element["alpn"]["@protocol"])
    request = content(of: element["request"])
    status = element["response"]["@status"].number
    response = content(of: element["response"])
  }

  var meaning: LogEntry.Meaning {
    guard let scheme = attribute("scheme").string?.asciiLowercased else { return .unreadable }
    // Charles also relays bare sockets, under schemes of its own.
    let isWeb = ["http", "https", "ws", "wss"].contains(scheme)
    let isTunnel = !isWeb || (attribute("tunnel").isTrue && attribute("path").isAbsent)
    let query = attribute("query").bytes.map { "?".utf8 + $0 } ?? []
    let url = [UInt8](
      scheme: isWeb ? scheme : "https", host: attribute("host"),
      port: attribute("port").or(attribute("actualPort")),
      target: (attribute("path").bytes ?? []) + query)
    return LogEntry.Meaning(
      method: isTunnel ? "CONNECT" : attribute("method").string, url: url, content: request
    ) { exchange in
      if !isWeb { exchange.isEncrypted = handshake.version != nil }
      exchange.time = time
      exchange.client = address("clientAddress")
      exchange.serverAddress = address("remoteAddress") ?? exchange.serverAddress
      exchange.handshake = handshake
      exchange.answer(status: status, response, messages: nil)
    }
  }

  /// Java writes an address behind its name and a slash.
  private func address(_ name: String) -> IPAddress? {
    let text = attribute(name).bytes?.split(separator: UInt8(ascii: "/")).last
    return text.flatMap { LogValue.text(Array($0)).address }
  }
}
