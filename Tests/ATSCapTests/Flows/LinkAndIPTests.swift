import ATSCapFacts
import Testing

@testable import ATSCapFlows

@Suite struct LinkAndIPTests {
  private static let macs = "020000000001 020000000002"
  private static let snap = "aaaa03 000000 0800"
  private static let wifi = "0000 \(macs) 020000000003 0000"

  private func load(to server: String) -> Conversation {
    Conversation(to: server).client(.request("http://a.example/")).server(.response())
  }

  private static let headers: [(name: String, link: Int, header: String)] = [
    ("Ethernet", 1, "\(macs) 0800"), ("VLAN", 1, "\(macs) 8100 0001 0800"),
    ("QinQ", 1, "\(macs) 88a8 0001 8100 0002 86dd"),
    ("PPPoE", 1, "\(macs) 8864 1100 0001 0000 0021"),
    ("MPLS", 1, "\(macs) 8847 00001040 00002140"),
    ("pseudowire", 1, "\(macs) 8847 00002140 00000000 \(macs) 0800"),
    ("SNAP", 1, "\(macs) 0100 \(snap)"), ("VN-Tag", 1, "\(macs) 8926 00000000 8100 0001 0800"),
    ("backbone bridge", 1, "\(macs) 88e7 00000001 \(macs) 0800"),
    ("FabricPath", 1, "\(macs) 8903 0000 \(macs) 0800"),
    ("pymobiledevice3", 1, "beefbeefbeef beefbeefbeef 0800"),
    ("bare IP as Ethernet", 1, ""), ("a family as Ethernet", 1, "1e000000"),
    ("NULL", 0, "1e000000"), ("LOOP", 108, "00000002"), ("raw", 101, ""), ("DLT 12", 12, ""),
    ("DLT 14", 14, ""), ("PPP", 9, "ff03 0021"), ("short PPP", 9, "57"),
    ("Cisco HDLC", 104, "0f00 0800"), ("Cisco HDLC as PPP", 50, "0f00 0800"),
    ("NFLOG", 239, "02000000 0500 0100 01000000 0000 0900"),
    ("SLL", 113, "0000 0001 0006 0200000000010000 0800"),
    ("SLL2", 276, "0800 0000 00000001 0001 00 06 0200000000010000"),
    ("802.11", 105, "0801 \(wifi) \(snap)"), ("802.11 QoS", 105, "8801 \(wifi) 0000 \(snap)"),
    ("802.11 bridge", 105, "0803 \(wifi) 020000000004 \(snap)"),
    ("radiotap", 127, "0000 0800 00000000 8801 \(wifi) 0000 0000 \(snap)"),
    ("PPI", 192, "0000 0800 01000000 \(macs) 0800"),
  ]

  @Test(arguments: headers, ["203.0.113.10:80", "[2001:db8::2]:80"])
  func links(_ link: (name: String, link: Int, header: String), server: String) throws {
    let capture = TestCapture(load(to: server))
    let file = capture.pcap(link: link.link) { .hex(link.header) + $0.ip }
    let reading = try CaptureReading(file)
    let expected = try capture.flows()
    #expect(reading.flows == expected)
    #expect(reading.flows.map(\.targets) == [["/"]] && reading.losses == FlowTracker.Losses())
  }

  @Test func paddingAndFrameChecksumsAreNoPayload() throws {
    let capture = TestCapture(load(to: "203.0.113.10:80"))
    let file = capture.pcap(link: 1) { .hex("\(Self.macs) 0800") + $0.ip + .filler(10, 0x41) }
    #expect(try CaptureReading(file).flows == capture.flows())
  }

  private func losses(link: Int, _ frame: [UInt8]) throws -> FlowTracker.Losses {
    try CaptureReading(TestCapture([TestPacket(ip: frame)]).pcap(link: link)).losses
  }

  @Test func framesThatMightHaveHeldALoadAreCounted() throws {
    func ip(_ number: UInt8, _ body: [UInt8] = .filler(20)) -> [UInt8] {
      TestPacket(from: IPAddress(v4: 1), to: IPAddress(v4: 2), protocol: number, body).ip
    }
    #expect(try losses(link: 1, .hex("\(Self.macs) 0806") + .filler(28)) == FlowTracker.Losses())
    #expect(try losses(link: 101, ip(1)) == FlowTracker.Losses())
    #expect(try losses(link: 1, .hex("\(Self.macs) 8899") + .filler(28)) == FlowTracker.Losses())
    #expect(try losses(link: 9, .hex("ff03 c021") + .filler(8)) == FlowTracker.Losses())
    #expect(try losses(link: 9, .hex("ff03 00fd") + .filler(8)).tunnelled == 1)
    #expect(try losses(link: 101, ip(47)).tunnelled == 1)
    #expect(try losses(link: 101, ip(6)).malformed == 1)
    #expect(try losses(link: 101, ip(17, [0, 1])).malformed == 1)
    #expect(try losses(link: 101, [0x43] + ip(17).dropFirst()).malformed == 1)
    #expect(try losses(link: 105, .hex("0841 \(Self.wifi)") + .filler(40, 7)).encryptedWiFi == 1)
    #expect(try losses(link: 147, ip(6)).unknownLinks == [147: 1])
  }

  @Test(arguments: [("203.0.113.10:80", 2), ("[2001:db8::2]:80", 4)])
  func offloadLeavesTheLengthAtZero(server: String, offset: Int) throws {
    let target = "/" + String(repeating: "a", count: 70_000)
    var load = Conversation(to: server).client(.request("http://a.example" + target), size: 1 << 17)
    load.packets[3].ip.replaceSubrange(offset..<offset + 2, with: [0, 0])
    #expect(try load.facts().targets == [target])
  }

  @Test func optionsAndExtensionHeadersAreSkipped() throws {
    var (v4, v6) = (load(to: "203.0.113.10:80"), load(to: "[2001:db8::2]:80"))
    v4.packets[3].ip.insert(contentsOf: [1, 1, 1, 0], at: 20)
    v4.packets[3].ip[0] = 0x46
    v4.packets[3].ip[3] += 4
    // Hop by hop, routing, authentication, destination, and a fragment that is the whole packet.
    let headers = [UInt8].joining(
      [43, 0], .filler(6), [51, 1], .filler(14), [60, 1], .filler(10), [44, 0], .filler(6), [6],
      .filler(7))
    v6.packets[3].ip.insert(contentsOf: headers, at: 40)
    v6.packets[3].ip[5] += UInt8(headers.count)
    v6.packets[3].ip[6] = 0
    #expect(try v4.facts().targets == ["/"] && v6.facts().targets == ["/"])
  }

  private func fragments(of packet: TestPacket, size: Int = 8, id: Int = 1) -> [TestPacket] {
    let isV4 = packet.ip[0] == 0x45
    let pieces = Array(packet.ip.dropFirst(isV4 ? 20 : 40)).pieces(of: size)
    return pieces.enumerated().map { index, piece in
      let more = index == pieces.count - 1 ? 0 : 1
      let header: [UInt8] =
        isV4
        ? .joining(
          [0x45, 0], .u16(20 + piece.count), .u16(id), .u16(more << 13 | index * size / 8),
          Array(packet.ip[8..<20]))
        : .joining(
          [0x60, 0, 0, 0], .u16(8 + piece.count), [44], Array(packet.ip[7..<40]), [6, 0],
          .u16(index * size | more), .u32(id))
      return TestPacket(ip: header + piece)
    }
  }

  @Test(arguments: ["203.0.113.10:80", "[2001:db8::2]:80"], 0..<5)
  func fragmentsInAnyOrder(server: String, seed: Int) throws {
    var random = SeededRandom(seed: seed)
    var load = load(to: server)
    let pieces = fragments(of: load.packets[3]) + fragments(of: load.packets[3], size: 24).prefix(1)
    load.packets.replaceSubrange(3...3, with: pieces.shuffled(using: &random))
    #expect(try load.facts().requests.map(\.host) == ["a.example"])
  }

  @Test(arguments: [0, 1]) func fragmentLimitsAreCounted(excess: Int) throws {
    let empty = Conversation(to: "203.0.113.10:80")
    let size = (FragmentTable.fragmentsPerPacket + excess) * 8 - 20
    let many = fragments(of: empty.segment(from: .client, at: 0, .filler(size)))
    #expect(try CaptureReading(TestCapture(many).pcap()).losses.fragments == excess * many.count)

    let halves = (0..<FragmentTable.packetLimit + excess).map {
      fragments(of: empty.packets[2], size: 16, id: $0)
    }
    let file = TestCapture(halves.map { $0[0] } + halves.reversed().map { $0[1] }).pcap()
    #expect(try CaptureReading(file).losses.fragments == excess * 2)
  }

  @Test(arguments: [(Transport.tcp, 1), (.udp, 0)])
  func onlyFragmentsThatMayHoldALoadAreLosses(transport: Transport, count: Int) throws {
    let packet = try #require(Conversation(transport).client(.filler(99)).packets.last)
    let file = TestCapture(Array(fragments(of: packet).prefix(1))).pcap()
    #expect(try CaptureReading(file).losses.fragments == count)
  }

  @Test(arguments: [(60, 0), (61, 2)]) func fragmentsExpire(delay: Int, unused: Int) throws {
    var halves = fragments(of: Conversation().packets[2], size: 16)
    halves[1].seconds += delay
    #expect(try CaptureReading(TestCapture(halves).pcap()).losses.fragments == unused)
  }
}
