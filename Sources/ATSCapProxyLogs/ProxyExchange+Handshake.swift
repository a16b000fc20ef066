import ATSCapFacts
import ATSCapWire

extension ProxyExchange.Handshake {
  init(version: LogValue, suite: LogValue, protocol selected: LogValue) {
    self.init(
      version: version.string.flatMap(TLSVersion.init(logged:)),
      suite: suite.string.flatMap(CipherSuite.init(logged:)), selectedProtocol: selected.string)
  }
}

extension TLSVersion {
  /// `TLSv1`, `TLS 1.2`, `SSLv3` and the like. QUIC always carries TLS 1.3.
  fileprivate init?(logged name: String) {
    switch name.asciiLowercased.filter({ !"v ._".contains($0) }) {
    case "ssl3", "ssl30": self = .ssl3
    case "tls1", "tls10": self = .tls10
    case "tls11": self = .tls11
    case "tls12": self = .tls12
    case "tls13", "quic", "quic1", "quic2": self = .tls13
    default: return nil
    }
  }
}

extension CipherSuite {
  /// Java gives the null suite for a handshake that failed, so that one is left out.
  private static let byOutline = Dictionary(
    names.filter { $0.key != 0 }.map { (outline(of: $1), CipherSuite(rawValue: $0)) }
  ) { $0.rawValue < $1.rawValue ? $0 : $1 }

  /// By the name that IANA, Java or OpenSSL gives it.
  package init?(logged name: String) {
    guard let suite = Self.byOutline[Self.outline(of: name)] else { return nil }
    self = suite
  }

  /// What those names have in common: `TLS_RSA_WITH_AES_128_CBC_SHA` and `AES128-SHA` both give
  /// `RSAAES128SHA`. TLS 1.3's names are the ones without a key exchange and without a hyphen.
  private static func outline(of name: String) -> String {
    let openSSLWords: [Substring: String] = [
      "ADH": "DHANON", "AECDH": "ECDHANON", "EDH": "DHE", "RC4": "RC4128", "DES": "",
      "CBC3": "3DES",
    ]
    let isOpenSSLs = name.contains("-")
    var words = name.uppercased().split { $0 == "_" || $0 == "-" }
      .filter { !["TLS", "SSL", "WITH", "CBC", "EDE"].contains($0) }
    if words.contains("POLY1305"), words.last == "SHA256" { words.removeLast() }
    guard isOpenSSLs, let first = words.first else { return words.joined() }
    if first == "ECDHE", words.dropFirst().first?.hasPrefix("ARIA") == true {
      words.insert("RSA", at: 1)
    }
    let exchanges: [Substring] = ["ECDHE", "ECDH", "DHE", "EDH", "DH", "ADH", "AECDH"]
    let spelled = words.map { word in
      word == "DES" && !words.contains("CBC3") ? "DES" : openSSLWords[word] ?? String(word)
    }
    return (exchanges.contains(first) ? "" : "RSA") + spelled.joined()
  }
}
