import ATSCapFacts
import ATSCapWire

extension LogEntry.Meaning {
  /// Makes an exchange of a request, and lets `complete` add what else the entry tells.
  init(
    method: String?, url: [UInt8]?, content: ProxyExchange.Content,
    complete: (inout ProxyExchange) -> Void
  ) {
    let request = ProxyExchange.Request(method: method ?? "GET", url: url ?? [], content: content)
    guard var exchange = ProxyExchange(request) else {
      self = request.hasOtherScheme ? .noLoad : .unreadable
      return
    }
    complete(&exchange)
    self = .exchange(exchange)
  }
}

extension ProxyExchange {
  init(host: HostName, port: UInt16, isEncrypted: Bool) {
    self.init(host: host, port: port, serverAddress: host.address, isEncrypted: isEncrypted)
  }

  /// Nil unless the URL is of a kind that Apple's URL loading fetches.
  fileprivate init?(_ request: Request) {
    let text = String(decoding: request.url, as: UTF8.self)
    let isTunnel = request.method.asciiLowercased == "connect"
    guard let url = WebURL(text) ?? (isTunnel ? WebURL("https://" + text) : nil) else { return nil }
    self.init(
      host: url.authority.host, port: url.port,
      isEncrypted: isTunnel ? url.port != 80 : url.isSecure)
    self.request = isTunnel ? nil : request
    let fields = request.content.fields
    name(hostAs: (fields["host"] ?? fields[":authority"]).flatMap(Authority.init)?.host)
    let hasCutText = fields.contains { $0.value.count >= EntryBudget.textLimit }
    if hasCutText || request.url.count >= EntryBudget.textLimit { gaps.insert(.limitReached) }
  }

  /// Puts `name` in place of an address. A transparent proxy sees only where the packets go, and
  /// writes that into the URL.
  mutating func name(hostAs name: HostName?) {
    guard host.address != nil, let name, name.address == nil else { return }
    host = name
    guard let url = request?.url, let slash = url.firstIndex(of: UInt8(ascii: "/")) else { return }
    let authority = url.dropFirst(slash + 2).prefix { !$0.isOne(of: "/?#") }
    let start = authority.lastIndex(of: UInt8(ascii: "@")).map { $0 + 1 } ?? authority.startIndex
    let named = Authority(host: name, port: port == (isEncrypted ? 443 : 80) ? nil : port)
    request?.url.replaceSubrange(start..<authority.endIndex, with: named.description.utf8)
  }

  /// Takes the response, if there was one: logs write status 0 where there was not. `messages` is
  /// nil if the log holds none of a WebSocket's in a form that is known.
  mutating func answer(status: Int?, _ content: Content, messages: [Message]?) {
    guard let request else { return }
    self.messages = messages ?? []
    guard let status, status > 0 else { return }
    if status == 101, messages == nil { gaps.insert(.unreadBody) }
    response = Response(status: status, content: content)
    // These state the length of a body that is not sent (RFC 9110, section 6.4.1).
    if request.method.asciiLowercased == "head" || status < 200 || status == 204 || status == 304 {
      response?.content.body.isWhole = true
    }
  }
}

extension ProxyExchange.Request {
  /// A `data:`, `blob:` or other URL that is sound, but reaches no web server.
  fileprivate var hasOtherScheme: Bool {
    let scheme = url.prefix { $0.isASCIILetter || $0 == UInt8(ascii: "-") }
    let name = String(decoding: scheme, as: UTF8.self).asciiLowercased
    return url.dropFirst(scheme.count).first == UInt8(ascii: ":")
      && !["", "http", "https", "ws", "wss"].contains(name)
  }
}

extension [UInt8] {
  /// The URL of a request that a log holds in parts. Nil without a host.
  init?(scheme: String, host: LogValue, port: LogValue, target: [UInt8]) {
    guard let host = host.host else { return nil }
    let usualPort: UInt16 = scheme == "https" || scheme == "wss" ? 443 : 80
    let authority = Authority(host: host, port: port.port == usualPort ? nil : port.port)
    let slash = target.first == UInt8(ascii: "/") ? "" : "/"
    self = "\(scheme)://\(authority)\(slash)".utf8 + target
  }
}
