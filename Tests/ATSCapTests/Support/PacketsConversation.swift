import ATSCapFacts

/// An IP packet, with what a capture file may say about it.
struct TestPacket {
  var ip: [UInt8]
  var sender = Side.client
  var process: String?
  var effective: String?
  /// 2026-01-01.
  var seconds = 1_767_225_600

  init(ip: [UInt8]) {
    self.ip = ip
  }

  /// Checksums are left at zero, as offload leaves them.
  init(from source: IPAddress, to destination: IPAddress, protocol number: UInt8, _ body: [UInt8]) {
    if let from = source.v4, let to = destination.v4 {
      ip = .joining(
        [0x45, 0], .u16(20 + body.count), [0, 1, 0, 0, 64, number, 0, 0], .u32(from), .u32(to), body
      )
    } else {
      ip = .joining(
        [0x60, 0, 0, 0], .u16(body.count), [number, 64], .number(source.bits, size: 16),
        .number(destination.bits, size: 16), body)
    }
  }
}

/// The packets of one TCP connection or UDP exchange, written as a script:
///
///     Conversation(to: "203.0.113.10:80", process: "Shop")
///       .client(.request("http://ads.example.net/ad")).server(.response()).closed()
struct Conversation {
  struct Flags: OptionSet {
    let rawValue: UInt8
    static let fin = Flags(rawValue: 0x01)
    static let syn = Flags(rawValue: 0x02)
    static let reset = Flags(rawValue: 0x04)
    static let ack = Flags(rawValue: 0x10)
  }

  /// For TCP, the first three are the opening handshake.
  var packets: [TestPacket] = []
  let ends: Sided<Endpoint>
  private let transport: Transport
  private let owner: (process: String?, effective: String?)
  private let initialSequence: Sided<UInt32>
  private var sent = Sided(both: 0)

  /// The client is 192.0.2.1, or 2001:db8::1 for an IPv6 server, unless `device` says otherwise.
  init(
    _ transport: Transport = .tcp, to server: String = "203.0.113.10:443",
    from port: UInt16 = 50_000, device: String? = nil, process: String? = nil,
    effective: String? = nil, initialSequence: UInt32 = 1000
  ) {
    let remote = Authority(server)
    let address = remote?.host.address ?? .unspecified
    let local = IPAddress(device ?? (address.v4 == nil ? "2001:db8::1" : "192.0.2.1"))
    ends = Sided(
      client: Endpoint(address: local ?? .unspecified, port: port),
      server: Endpoint(address: address, port: remote?.port ?? 443))
    self.transport = transport
    owner = (process, effective)
    self.initialSequence = Sided(client: initialSequence, server: initialSequence &- 77)
    guard transport == .tcp else { return }
    packets = [
      segment(from: .client, at: -1, flags: .syn),
      segment(from: .server, at: -1, flags: [.syn, .ack]), segment(from: .client, at: 0),
    ]
  }

  func client(_ bytes: [UInt8], size: Int = 1400) -> Self { send(bytes, from: .client, size: size) }
  func server(_ bytes: [UInt8], size: Int = 1400) -> Self { send(bytes, from: .server, size: size) }
  func client(_ text: String) -> Self { client(.text(text)) }
  func server(_ text: String) -> Self { server(.text(text)) }

  /// One datagram, or TCP segments of at most `size` bytes.
  func send(_ bytes: [UInt8], from side: Side, size: Int = 1400) -> Self {
    var next = self
    guard transport == .tcp else {
      next.packets.append(packet(from: side, .u16(8 + bytes.count) + [0, 0] + bytes))
      return next
    }
    for piece in bytes.pieces(of: size) {
      next.packets.append(next.segment(from: side, at: next.sent[side], piece))
      next.sent[side] += piece.count
    }
    return next
  }

  /// Bytes that were sent, but that the capture lacks.
  func losing(_ count: Int, from side: Side) -> Self {
    var next = self
    next.sent[side] += count
    return next
  }

  func closed() -> Self {
    var next = self
    next.packets += [Side.client, .server].map {
      segment(from: $0, at: sent[$0], flags: [.fin, .ack])
    }
    return next
  }

  /// A segment that is not added to `packets`. A side's first byte is at offset 0, its SYN at -1.
  func segment(from side: Side, at offset: Int, _ bytes: [UInt8] = [], flags: Flags = .ack)
    -> TestPacket
  {
    let sequence = Int(initialSequence[side]) + 1 + offset
    let acknowledged = Int(initialSequence[side.peer]) + 1 + sent[side.peer]
    let rest: [UInt8] = [0x50, flags.rawValue, 0xFF, 0xFF, 0, 0, 0, 0]
    return packet(from: side, .joining(.u32(sequence), .u32(acknowledged), rest, bytes))
  }

  private func packet(from side: Side, _ afterPorts: [UInt8]) -> TestPacket {
    let (source, destination) = (ends[side], ends[side.peer])
    var packet = TestPacket(
      from: source.address, to: destination.address, protocol: transport == .tcp ? 6 : 17,
      .joining(.u16(source.port), .u16(destination.port), afterPorts))
    (packet.sender, packet.process, packet.effective) = (side, owner.process, owner.effective)
    return packet
  }
}

/// Whole exchanges, for tests that are about something other than packets.
extension Conversation {
  /// One cleartext request and its response.
  static func http(
    _ url: String, headers: [String] = [], body: String = "", response: [UInt8] = .response(),
    address: String = "203.0.113.10", from port: UInt16 = 50_000, process: String? = nil,
    effective: String? = nil
  ) -> Self {
    let server = "\(address):\(WebURL(url)?.port ?? 80)"
    return Self(to: server, from: port, process: process, effective: effective)
      .client(.request(url, headers: headers, body: .text(body))).server(response).closed()
  }

  /// A handshake that the client accepts. `chain` is DER, leaf first; TLS 1.3 hides it.
  static func tls(
    _ host: String, version: TLSVersion = .tls13, suite: CipherSuite? = nil, chain: [[UInt8]] = [],
    hello: TestHello? = nil, address: String = "203.0.113.10", from port: UInt16 = 50_000,
    process: String? = nil, effective: String? = nil
  ) -> Self {
    let opening = Self(to: "\(address):443", from: port, process: process, effective: effective)
      .client(.record(22, (hello ?? TestHello(host)).message))
    let answer = [UInt8].serverHello(version, suite: suite)
    let encrypted = [UInt8].record(23, .filler(64, 0xEE))
    guard version < .tls13 else {
      return opening.server(.record(22, answer) + encrypted).client(encrypted).closed()
    }
    let certificates: [UInt8] = chain.isEmpty ? [] : .certificates(chain)
    let finished = [UInt8].record(20, [1]) + .record(22, .filler(40, 0xEE))
    return opening.server(.record(22, answer + certificates + .handshake(14, [])))
      .client(.record(22, .handshake(16, .filler(33))) + finished).server(finished)
      .client(encrypted).closed()
  }

  /// A DNS response that leads from `name`, through `aliases`, to `addresses`.
  static func dns(
    _ name: String, via aliases: [String] = [], is addresses: String..., from port: UInt16 = 53_000
  ) -> Self {
    Self(.udp, to: "192.0.2.53:53", from: port, process: "mDNSResponder")
      .server(.dnsAnswer(name, via: aliases, is: addresses))
  }
}
