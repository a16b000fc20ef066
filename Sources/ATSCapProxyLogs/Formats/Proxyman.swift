import ATSCapFacts
import ATSCapWire

/// A `.proxymanlogv2` file: a ZIP archive with one JSON file `request_INDEX_ID` for each entry.
///
/// The certificate that it describes is Proxyman's own, and so is never read.
enum Proxyman {
  /// The index in the name of a file in the archive.
  static func index(ofFile name: Substring) -> Int? {
    let words = name.split(separator: "_")
    guard words.count == 3, words[0] == "request", !name.contains(".") else { return nil }
    return UInt32(words[1]).map { Int($0) }
  }

  static func read(_ stream: any ByteStream, into tally: EntryTally) throws(LogError) {
    try tally.forEachFile(inZIP: stream, named: index) { index, file in
      tally.add(LogEntry(json: file), number: index + 1, as: meaning)
    }
  }

  private static func meaning(of entry: LogValue) -> LogEntry.Meaning {
    let (request, response) = (entry["request"], entry["response"])
    let (summary, tls) = (entry["summary"], entry["extraInfo"])
    return LogEntry.Meaning(
      method: request["method"]["name"].string, url: request["fullPath"].bytes,
      content: content(of: request)
    ) { exchange in
      exchange.time = entry["timing"]["requestStartedAt"].unixTime
      exchange.client = summary["clientIpAddress"].address
      exchange.owner = owner(entry["client"])
      exchange.serverAddress = summary["serverIpAddress"].address ?? exchange.serverAddress
      // The misspelling is Proxyman's.
      exchange.handshake = ProxyExchange.Handshake(
        version: tls["tlsVersion"], suite: tls["negotiatedCipherSuite"],
        protocol: tls["aplnProtocol"])
      exchange.answer(
        status: response["status"]["code"].number, content(of: response), messages: nil)
    }
  }

  private static func content(of message: LogValue) -> ProxyExchange.Content {
    ProxyExchange.Content(
      fields: message["header"]["entries"].items.compactMap {
        ProxyExchange.Field(name: $0["key"]["name"], value: $0["value"])
      }, stored: ProxyExchange.Body(base64: message["bodyData"]))
  }

  /// Only a program on the proxy's own Mac has a process id. Its name is the one shown to people.
  private static func owner(_ client: LogValue) -> ProcessOwner? {
    guard client["pid"].number ?? 0 > 0 else { return nil }
    guard let file = client["path"].string?.split(separator: "/").last else {
      return client["name"].string.map(ProcessOwner.init(bundleName:))
    }
    return client["path"].owner ?? ProcessOwner(process: String(file))
  }
}
