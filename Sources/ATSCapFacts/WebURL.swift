/// An absolute URL of a kind that Apple's URL loading fetches.
package struct WebURL: Hashable, Sendable {
  package var isSecure: Bool
  package var authority: Authority
  /// The path and query.
  package var target: String

  package var port: UInt16 { authority.port ?? (isSecure ? 443 : 80) }

  package init?(_ text: String) {
    let bytes = text.utf8
    let scheme = bytes.prefix { $0 != UInt8(ascii: ":") }
    switch String(decoding: scheme, as: UTF8.self).asciiLowercased {
    case "http", "ws": isSecure = false
    case "https", "wss": isSecure = true
    default: return nil
    }
    guard bytes[scheme.endIndex...].starts(with: "://".utf8) else { return nil }
    let rest = bytes[scheme.endIndex...].dropFirst(3)
    let name = rest.prefix { !"/?#".utf8.contains($0) }
    guard let authority = Authority(String(decoding: name, as: UTF8.self)) else { return nil }
    self.authority = authority
    let path = rest[name.endIndex...].prefix { $0 != UInt8(ascii: "#") }
    target = (path.first == UInt8(ascii: "/") ? "" : "/") + String(decoding: path, as: UTF8.self)
  }
}

/// `user@host:port`, as in a URL, a `Host` header or a CONNECT request (RFC 3986, section 3.2).
package struct Authority: Hashable, Sendable, CustomStringConvertible {
  package var host: HostName
  package var port: UInt16?

  package init(host: HostName, port: UInt16?) {
    self.host = host
    self.port = port
  }

  package init?(_ text: String) {
    var text = text
    // This runs for every flow, and nearly every authority is a bare name that needs no parsing.
    if text.withUTF8({ !$0.isEmpty && !$0.contains { $0 == 0x3A || $0 == 0x40 || $0 == 0x5B } }) {
      (host, port) = (HostName(text), nil)
      return
    }
    var bytes = Array(text.utf8)[...]
    if let at = bytes.lastIndex(of: UInt8(ascii: "@")) { bytes = bytes[(at + 1)...] }
    var portDigits: ArraySlice<UInt8> = []
    if bytes.first == UInt8(ascii: "["), let close = bytes.firstIndex(of: UInt8(ascii: "]")) {
      portDigits = bytes[close...].dropFirst(2)
      bytes = bytes[..<close].dropFirst().prefix { $0 != UInt8(ascii: "%") }
    } else if let colon = bytes.firstIndex(of: UInt8(ascii: ":")),
      bytes[colon...].dropFirst().allSatisfy({ $0 &- 0x30 < 10 })
    {
      portDigits = bytes[colon...].dropFirst()
      bytes = bytes[..<colon]
    }
    guard !bytes.isEmpty else { return nil }
    host = HostName(String(decoding: bytes, as: UTF8.self))
    port = UInt16(String(decoding: portDigits, as: UTF8.self))
  }

  package var description: String {
    let isV6 = host.address.map { $0.v4 == nil } ?? false
    return (isV6 ? "[\(host)]" : host.description) + (port.map { ":\($0)" } ?? "")
  }
}
