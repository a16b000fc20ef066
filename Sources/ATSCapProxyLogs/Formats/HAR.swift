import ATSCapFacts
import ATSCapWire

/// HAR 1.2, with the additions of Chrome, mitmproxy and Proxyman. It has no TLS parameters.
enum HAR {
  private static let ownKeys: [StaticString] = [#""creator""#, #""pages""#, #""entries""#]

  static func begins(text: Reader) -> Bool {
    guard text.hasPrefix("{") else { return false }
    var rest = text
    while let key = rest.firstIndex(of: Reader(literal: "\"log\"")) {
      rest = rest.dropFirst(key + 5).trimmed()
      if rest.hasPrefix(":"), rest.dropFirst().trimmed().hasPrefix("{") {
        // The settings of many tools have an object named `log` too. One whose end is not in sight
        // may be that of a HAR file that is cut, or has its own keys further on.
        return rest.firstIndex(of: UInt8(ascii: "}")) == nil
          || ownKeys.contains { rest.firstIndex(of: Reader(literal: $0)) != nil }
      }
    }
    return false
  }

  static func read(_ stream: any ByteStream, into tally: EntryTally) throws(LogError) {
    var json = JSONStream(stream)
    var hasEntries = false
    _ = try json.forEachMember { (json, name) throws(LogError) in
      guard name == "log" else { return try json.skipValue() }
      let isObject = try json.forEachMember { (json, name) throws(LogError) in
        guard name == "entries" else { return try json.skipValue() }
        let isList = try json.forEachItem { (json) throws(LogError) in
          tally.add(try json.entry(), as: meaning)
        }
        if isList { hasEntries = true } else { try json.skipValue() }
      }
      if !isObject { try json.skipValue() }
    }
    try json.expectEnd()
    guard hasEntries else { throw .other("has no list at log.entries") }
  }

  private static func meaning(of entry: LogValue) -> LogEntry.Meaning {
    let (request, response) = (entry["request"], entry["response"])
    return LogEntry.Meaning(
      method: request["method"].string, url: request["url"].bytes,
      content: content(ofRequest: request)
    ) { exchange in
      exchange.time = entry["startedDateTime"].isoTime
      exchange.client = entry["_clientAddress"].address
      exchange.owner = entry["_clientBundlePath"].owner
      exchange.serverAddress = entry["serverIPAddress"].address ?? exchange.serverAddress
      let messages = entry["_webSocketMessages"]
      exchange.answer(
        status: response["status"].number, content(ofResponse: response),
        messages: messages.isAbsent ? nil : messages.items.map(message))
      exchange.restore(connection: entry["_atscap"], messages: messages.items.lazy.map(message))
    }
  }

  private static func content(ofRequest request: LogValue) -> ProxyExchange.Content {
    let data = request["postData"]
    var fields = fields(of: request, body: data)
    if case let cookies = joined(request["cookies"], by: "; "), !cookies.isEmpty {
      fields.insert(ProxyExchange.Field("Cookie", cookies), at: 0)
    }
    let size = request["bodySize"].number
    var content = ProxyExchange.Content(fields: fields, stored: body(data), size: size)
    let parameters = data["params"]
    if content.body.bytes.isEmpty, !parameters.items.isEmpty {
      // An uploaded file is listed by its name alone.
      let hasValues = parameters.items.allSatisfy {
        $0["value"].bytes != nil && ($0["fileName"].string == nil || $0["value"].string != nil)
      }
      content.body = ProxyExchange.Body(bytes: joined(parameters, by: "&"), isWhole: hasValues)
    } else if fields["content-encoding"] == nil, fields["transfer-encoding"] == nil,
      content.body.bytes.count < size ?? 0
    {
      content.body.isWhole = false
    } else if data["text"].isAbsent, data["mimeType"].string != nil, size == nil,
      fields["content-length"] == nil, request["method"].string != "GET"
    {
      // It names the type of a body, and neither holds one nor says that it was empty.
      content.body.isWhole = false
    }
    return content
  }

  private static func content(ofResponse response: LogValue) -> ProxyExchange.Content {
    let data = response["content"]
    var fields = fields(of: response, body: data)
    if let location = response["redirectURL"].bytes, !location.isEmpty {
      fields.insert(ProxyExchange.Field("Location", location), at: 0)
    }
    var content = ProxyExchange.Content(
      fields: fields, stored: body(data), size: data["size"].number ?? response["bodySize"].number)
    // Text that was stored in another charset may be half as long as it was, but no shorter.
    if content.body.bytes.count < (data["size"].number ?? 0) / 3 { content.body.isWhole = false }
    return content
  }

  private static func fields(of message: LogValue, body: LogValue) -> [ProxyExchange.Field] {
    let type = body["mimeType"].bytes.map { [ProxyExchange.Field("Content-Type", $0)] } ?? []
    let headers = message["headers"]
    // Scripts that write HAR often leave the headers as the dictionary that they had.
    return type + headers.items.compactMap(ProxyExchange.Field.init(pair:))
      + headers.members.compactMap { member in
        member.value.bytes.map { ProxyExchange.Field(member.name, $0) }
      }
  }

  private static func body(_ data: LogValue) -> ProxyExchange.Body {
    guard case .members = data else { return ProxyExchange.Body(text: data) }
    let encoding = data["encoding"].string ?? data["_encoding"].string
    var body =
      encoding?.asciiLowercased == "base64"
      ? ProxyExchange.Body(base64: data["text"]) : ProxyExchange.Body(text: data["text"])
    if !data["_isPartial"].isAbsent { body.isWhole = false }
    return body
  }

  private static func joined(_ pairs: LogValue, by separator: String) -> [UInt8] {
    let parts = pairs.items.compactMap(ProxyExchange.Field.init(pair:))
    return Array(parts.map { $0.name + "=".utf8 + $0.value }.joined(separator: separator.utf8))
  }

  private static func message(_ item: LogValue) -> ProxyExchange.Message {
    let (data, isBinary) = (item["data"], item["opcode"].number == 2)
    return ProxyExchange.Message(
      sender: item["type"].string == "receive" ? .server : .client,
      body: data.isAbsent
        ? .lost : isBinary ? ProxyExchange.Body(base64: data) : ProxyExchange.Body(text: data))
  }
}
