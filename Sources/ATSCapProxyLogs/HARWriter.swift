package import ATSCapFacts
import ATSCapWire

#if canImport(FoundationEssentials)
  import FoundationEssentials
#else
  import Foundation
#endif

/// Makes a HAR 1.2 file, an entry at a time, of the exchanges from any proxy's log.
package struct HARWriter {
  private let opening: String
  private var isEmpty = true
  private let encoder = JSONEncoder()

  package init(version: String) {
    opening =
      #"{"log":{"version":"1.2","creator":{"name":"atscap","version":"\#(version)"},"entries":["#
    encoder.outputFormatting = [.sortedKeys, .withoutEscapingSlashes]
  }

  /// The next part of the file.
  package mutating func bytes(for exchange: ProxyExchange) throws(InputError) -> [UInt8] {
    guard let entry = try? encoder.encode(Entry(exchange)) else {
      throw InputError("entry \(exchange.number)", "cannot be written as JSON")
    }
    defer { isEmpty = false }
    return Array(((isEmpty ? opening : ",") + "\n").utf8) + entry
  }

  /// What follows the last entry.
  package var closing: [UInt8] { Array(((isEmpty ? opening : "") + "\n]}}\n").utf8) }
}

/// HAR requires the sizes and timings, which are -1 or 0 where they are not known.
private struct Entry: Encodable {
  let startedDateTime: String
  let time = 0
  let request: Request
  let response: Response
  let cache: [String: Int] = [:]
  let timings = ["send": 0, "wait": 0, "receive": 0]
  let serverIPAddress: String?
  let clientAddress: String?
  let clientBundlePath: String?
  let webSocketMessages: [Message]?
  let connection: Connection

  enum CodingKeys: String, CodingKey {
    case startedDateTime, time, request, response, cache, timings, serverIPAddress
    case clientAddress = "_clientAddress"
    case clientBundlePath = "_clientBundlePath"
    case webSocketMessages = "_webSocketMessages"
    case connection = "_atscap"
  }

  init(_ exchange: ProxyExchange) {
    startedDateTime = (exchange.time ?? Timestamp(seconds: 0)).iso8601
    request = Request(exchange)
    response = Response(exchange.response)
    serverIPAddress = exchange.serverAddress?.description
    clientAddress = exchange.client?.description
    clientBundlePath = exchange.owner?.name.map { $0 + ".app" }
    let hasMessages = !exchange.messages.isEmpty || exchange.response?.status == 101
    webSocketMessages = hasMessages ? exchange.messages.map(Message.init) : nil
    connection = Connection(exchange)
  }
}

/// What other logs tell and HAR has no place for, so that the file gives the same findings.
private struct Connection: Encodable {
  let transport: Transport
  let isEncrypted: Bool
  let tlsVersion: String?
  let cipherSuite: String?
  let alpn: String?
  let certificates: [Data]
  let refusal: ProxyRefusal?
  let gaps: [Gap]

  init(_ exchange: ProxyExchange) {
    let handshake = exchange.handshake
    (transport, isEncrypted) = (exchange.transport, exchange.isEncrypted)
    (tlsVersion, cipherSuite) = (handshake.version?.name, handshake.suite?.name)
    (alpn, refusal) = (handshake.selectedProtocol, handshake.refusal)
    certificates = handshake.certificates.map { Data($0) }
    gaps = exchange.gaps.sorted()
  }
}

extension ProxyExchange {
  /// Takes back what `HARWriter` put under `_atscap`, and the bytes that passed through a tunnel.
  mutating func restore(connection: LogValue, messages: some Sequence<Message>) {
    guard let name = connection["transport"].string else { return }
    if request == nil { self.messages = Array(messages) }
    transport = Transport(rawValue: name) ?? transport
    isEncrypted = connection["isEncrypted"].string == "true"
    handshake = Handshake(
      version: connection["tlsVersion"], suite: connection["cipherSuite"],
      protocol: connection["alpn"])
    handshake.certificates = connection["certificates"].items.map { Body(base64: $0).bytes }
    handshake.refusal = connection["refusal"].string.flatMap(ProxyRefusal.init)
    gaps.formUnion(connection["gaps"].items.compactMap { $0.string.flatMap(Gap.init) })
  }
}

private struct Request: Encodable {
  let method: String
  let url: String
  let httpVersion = ""
  let cookies: [Pair] = []
  let headers: [Pair]
  let queryString: [Pair] = []
  let postData: Content?
  let headersSize = -1
  let bodySize = -1

  init(_ exchange: ProxyExchange) {
    let tunnel = "https://\(Authority(host: exchange.host, port: exchange.port))"
    method = exchange.request?.method ?? "CONNECT"
    url = exchange.request.map { Self.text(ofURL: $0.url) } ?? tunnel
    headers = Pair.all(of: exchange.request?.content)
    let content = exchange.request?.content
    let hasBody = content.map { !$0.body.bytes.isEmpty || !$0.body.isWhole } ?? false
    postData = hasBody ? Content(content) : nil
  }

  private static func text(ofURL bytes: [UInt8]) -> String {
    String(validating: bytes, as: UTF8.self)
      ?? bytes.map { $0 < 0x80 ? String(Unicode.Scalar($0)) : "%" + [$0].hex }.joined()
  }
}

private struct Response: Encodable {
  let status: Int
  let statusText = ""
  let httpVersion = ""
  let cookies: [Pair] = []
  let headers: [Pair]
  let content: Content
  let redirectURL = ""
  let headersSize = -1
  let bodySize = -1

  init(_ response: ProxyExchange.Response?) {
    status = response?.status ?? 0
    headers = Pair.all(of: response?.content)
    content = Content(response?.content)
  }
}

private struct Pair: Encodable, Hashable {
  let name: String
  let value: String

  /// A log may hold a field twice: among the headers, and beside the body.
  static func all(of content: ProxyExchange.Content?) -> [Pair] {
    (content?.fields ?? []).map {
      Pair(
        name: String(decoding: $0.name, as: UTF8.self),
        value: String(decoding: $0.value, as: UTF8.self))
    }
    .uniqued { Pair(name: $0.name.asciiLowercased, value: $0.value) }
  }
}

private struct Content: Encodable {
  let size: Int
  let mimeType: String
  let text: String
  let encoding: String?
  let isPartial: Bool?

  enum CodingKeys: String, CodingKey {
    case size, mimeType, text, encoding
    case isPartial = "_isPartial"
  }

  init(_ content: ProxyExchange.Content?) {
    let body = content?.body ?? ProxyExchange.Body()
    size = body.bytes.count
    mimeType = content?.fields["content-type"] ?? ""
    text = body.plainText ?? body.base64
    encoding = body.plainText == nil ? "base64" : nil
    isPartial = body.isWhole ? nil : true
  }
}

private struct Message: Encodable {
  let type: String
  let opcode: Int
  /// Absent if the log lost it.
  let data: String?

  init(_ message: ProxyExchange.Message) {
    let body = message.body
    type = message.sender == .client ? "send" : "receive"
    opcode = body.plainText == nil ? 2 : 1
    data = body.bytes.isEmpty && !body.isWhole ? nil : body.plainText ?? body.base64
  }
}

extension ProxyExchange.Body {
  fileprivate var plainText: String? {
    bytes.allSatisfy { $0 >= 0x20 || $0.isASCIISpace }
      ? String(validating: bytes, as: UTF8.self) : nil
  }

  fileprivate var base64: String { Data(bytes).base64EncodedString() }
}
