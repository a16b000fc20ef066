import ATSCapFacts

/// A ClientHello as URLSession sends it on iOS 17, until a test changes it.
struct TestHello {
  var serverName: String?
  var random = [UInt8].filler(32, 0x11)
  var suites: [UInt16] = [
    0x0A0A, 0x1301, 0x1302, 0x1303, 0xC02C, 0xC02B, 0xCCA9, 0xC030, 0xC02F, 0xCCA8, 0xC00A, 0xC009,
    0xC014, 0xC013,
  ]
  var versions: [UInt16] = [0x1A1A, 0x0304, 0x0303]
  var protocols = ["h2", "http/1.1"]
  var signatureSchemes: [UInt16] = [
    0x0403, 0x0804, 0x0401, 0x0503, 0x0203, 0x0805, 0x0805, 0x0501, 0x0806, 0x0601, 0x0201,
  ]
  /// All but those above, by number.
  var otherExtensions: [UInt16: [UInt8]] = [
    0x2A2A: [], 23: [], 0xFF01: [0], 10: .hex("0004 001d 0017"), 11: [1, 0], 5: [1, 0, 0, 0, 0],
    18: [], 51: .hex("0024 001d 0020") + .filler(32, 0x33), 45: [1, 1], 27: [2, 0, 1],
    21: .filler(16),
  ]

  init(_ serverName: String?) {
    self.serverName = serverName
  }

  /// The same client under a policy that does not require forward secrecy.
  var permissive: Self {
    var hello = self
    hello.suites += [0x009D, 0x009C, 0x0035, 0x002F, 0xC008, 0xC012, 0x000A]
    hello.versions += [0x0302, 0x0301]
    return hello
  }

  var message: [UInt8] {
    func list(_ numbers: [UInt16]) -> [UInt8] { numbers.flatMap { [UInt8].u16($0) } }
    var extensions = otherExtensions
    extensions[0] = serverName.map { ([0] + [UInt8].text($0).counted(2)).counted(2) }
    extensions[13] = list(signatureSchemes).counted(2)
    if !versions.isEmpty { extensions[43] = list(versions).counted(1) }
    if !protocols.isEmpty {
      extensions[16] = protocols.flatMap { [UInt8].text($0).counted(1) }.counted(2)
    }
    let body = [UInt8].joining(
      [3, 3], random, [0], list(suites).counted(2), [1, 0], .extensions(extensions))
    return .handshake(1, body)
  }
}

/// TLS.
extension [UInt8] {
  /// Records of one content type: 20 ChangeCipherSpec, 21 alert, 22 handshake, 23 data.
  static func record(_ type: UInt8, _ content: Self, size: Int = 16_384) -> Self {
    content.pieces(of: size).flatMap { [type, 3, 3] + $0.counted(2) }
  }

  static func handshake(_ type: UInt8, _ body: Self) -> Self { [type] + body.counted(3) }

  static func extensions(_ contents: [UInt16: Self]) -> Self {
    contents.sorted { $0.key < $1.key }.flatMap { u16($0) + $1.counted(2) }.counted(2)
  }

  /// Without `suite`, one that ATS accepts at that version.
  static func serverHello(
    _ version: TLSVersion, suite: CipherSuite? = nil, random: Self = .filler(32, 0x22),
    extensions more: [UInt16: Self] = [:]
  ) -> Self {
    let usual: CipherSuite = version >= .tls13 ? 0x1301 : version == .tls12 ? 0xC02F : 0xC013
    var all = more
    if version >= .tls13 { all[43] = u16(version.rawValue) } else { all[23] = [] }
    let body = joining(
      u16(Swift.min(version, .tls12).rawValue), random, [0], u16((suite ?? usual).rawValue), [0],
      extensions(all))
    return handshake(2, body)
  }

  /// The Certificate message of TLS 1.2 and before.
  static func certificates(_ chain: [Self]) -> Self {
    handshake(11, chain.flatMap { $0.counted(3) }.counted(3))
  }
}

/// HTTP/1.1.
extension [UInt8] {
  /// A GET, or with a body a POST.
  static func request(_ url: String, headers: [String] = [], body: Self = []) -> Self {
    let parts = WebURL(url)
    let start = "\(body.isEmpty ? "GET" : "POST") \(parts?.target ?? "/") HTTP/1.1"
    let length = body.isEmpty ? [] : ["Content-Length: \(body.count)"]
    return head([start, "Host: \(parts?.authority.description ?? "")"] + headers + length) + body
  }

  static func response(_ status: Int = 200, headers: [String] = [], body: Self = []) -> Self {
    head(["HTTP/1.1 \(status) Status", "Content-Length: \(body.count)"] + headers) + body
  }

  static func head(_ lines: [String]) -> Self { text(lines.map { $0 + "\r\n" }.joined() + "\r\n") }
}

/// DNS.
extension [UInt8] {
  static func dnsName(_ name: String) -> Self {
    name.split(separator: ".").flatMap { Array($0.utf8).counted(1) } + [0]
  }

  static func dnsRecord(_ name: Self, type: Int, _ data: Self) -> Self {
    joining(name, u16(type), [0, 1], u32(60), data.counted(2))
  }

  static func dnsResponse(to name: String, _ records: [Self]) -> Self {
    joining(
      hex("1234 8180 0001"), u16(records.count), u32(0), dnsName(name), [0, 1, 0, 1],
      records.flatMap { $0 })
  }

  static func dnsAnswer(_ name: String, via aliases: [String] = [], is addresses: [String]) -> Self
  {
    let links = zip([name] + aliases, aliases).map { dnsRecord(dnsName($0), type: 5, dnsName($1)) }
    let last = dnsName(aliases.last ?? name)
    let ends = addresses.compactMap { IPAddress($0) }.map { address in
      address.v4.map { dnsRecord(last, type: 1, u32($0)) }
        ?? dnsRecord(last, type: 28, number(address.bits, size: 16))
    }
    return dnsResponse(to: name, links + ends)
  }
}
