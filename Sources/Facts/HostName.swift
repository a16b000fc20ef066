/// The host of a URL: a name in lower case, or an address in its usual spelling. No port.
package struct HostName: Hashable, Sendable, CustomStringConvertible {
  /// Twice what DNS allows. Anything longer is no name, and is cut to keep reports legible.
  private static let lengthLimit = 512

  package let description: String
  package let address: IPAddress?

  package init(_ address: IPAddress) {
    description = address.description
    self.address = address
  }

  package init(_ text: String) {
    if let address = IPAddress(text) {
      self.init(address)
    } else {
      self.init(name: text)
    }
  }

  private init(name: String) {
    let fits = name.utf8.count <= Self.lengthLimit
    let kept = fits ? name : String(decoding: name.utf8.prefix(Self.lengthLimit), as: UTF8.self)
    description = kept.asciiLowercased
    address = nil
  }

  /// Whether this is `domain` or lies under it, by whole labels. A trailing dot is ignored.
  package func isWithin(_ domain: String) -> Bool {
    guard address == nil else { return description == domain }
    let name = withoutTrailingDot
    return name == domain || name.hasSuffix("." + domain)
  }

  package var withoutTrailingDot: String {
    description.hasSuffix(".") ? String(description.dropLast()) : description
  }

  /// `a.b.example`, `b.example`, `example`: the name, then each parent. Empty for an address.
  package var lineage: [String] {
    guard address == nil else { return [] }
    let bytes = description.utf8
    let starts = bytes.indices.filter { bytes[$0] == UInt8(ascii: ".") }.map(bytes.index(after:))
    return [description] + starts.map { String(decoding: bytes[$0...], as: UTF8.self) }
  }

  package static func == (left: Self, right: Self) -> Bool {
    left.description == right.description
  }

  package func hash(into hasher: inout Hasher) {
    hasher.combine(description)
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
    // Nearly all are a bare name, and one is read for every flow.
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
