import ATSCapFacts
import Testing

@Suite struct DNSTests {
  private func name(of address: String, after lookups: Conversation...) throws -> String? {
    let flow = Conversation(to: address).client([1, 2, 3])
    return try TestCapture(lookups.flatMap(\.packets) + flow.packets).flows().last?.resolvedName?
      .description
  }

  private func answer(_ records: [UInt8]...) -> Conversation {
    Conversation(.udp, to: "192.0.2.53:53").server(.dnsResponse(to: "a.example", records))
  }

  @Test func aFlowIsNamedAsItWasAskedFor() throws {
    let lookup = Conversation.dns(
      "A.example", via: ["b.cdn", "c.cdn"], is: "203.0.113.1", "2001:db8::2")
    #expect(try name(of: "203.0.113.1", after: lookup) == "a.example")
    #expect(try name(of: "[2001:db8::2]", after: lookup) == "a.example")
    #expect(try name(of: "203.0.113.2", after: lookup) == nil)
  }

  @Test func aSharedAddressGoesByTheLatestAnswerBeforeTheFlow() throws {
    let flows = try TestCapture(
      .dns("a.example", is: "203.0.113.10"), .dns("b.example", is: "203.0.113.10"),
      Conversation().client([1]), .dns("c.example", is: "203.0.113.10")
    ).flows()
    #expect(flows.last?.resolvedName?.description == "b.example")
  }

  @Test func compressionHintsAndGlue() throws {
    let lookup = answer(
      .dnsRecord([0xC0, 12], type: 65, .hex("0001 00 0001 0003 026833 0004 0004 cb007101")),
      .dnsRecord([2, 110, 115, 0xC0, 14], type: 1, [203, 0, 113, 2]))
    #expect(try name(of: "203.0.113.1", after: lookup) == "a.example")
    #expect(try name(of: "203.0.113.2", after: lookup) == nil)
  }

  @Test func loopsEndAndEarlierRecordsStand() throws {
    let lookup = answer(
      .dnsRecord([0xC0, 12], type: 1, [203, 0, 113, 1]),
      .dnsRecord([0xC0, 43], type: 1, [203, 0, 113, 2]))
    #expect(try name(of: "203.0.113.1", after: lookup) == "a.example")
    #expect(try name(of: "203.0.113.2", after: lookup) == nil)
    let circle = Conversation.dns("a.example", via: ["b.example", "a.example"], is: "203.0.113.1")
    #expect(try name(of: "203.0.113.1", after: circle) == "a.example")
  }

  @Test(arguments: [1, 1400]) func overTCP(size: Int) throws {
    let answers = ["1", "2"].flatMap {
      [UInt8].dnsAnswer("\($0).example", is: ["203.0.113.\($0)"]).counted(2)
    }
    let lookup = Conversation(to: "192.0.2.53:53").client([0, 2, 0, 0]).server(answers, size: size)
    #expect(try name(of: "203.0.113.2", after: lookup) == "2.example")
  }

  /// The prefixes and addresses of RFC 6052, section 2.4, all for 192.0.2.33.
  @Test(arguments: [
    ("64:ff9b::c000:aa", "64:ff9b::192.0.2.33"), ("2001:db8:c000:aa::", "2001:db8:c000:221::"),
    ("2001:db8:1c0:0:aa::", "2001:db8:1c0:2:21::"),
    ("2001:db8:122:c000:0:ab00::", "2001:db8:122:c000:2:2100::"),
    ("2001:db8:122:3c0:0:aa::", "2001:db8:122:3c0:0:221::"),
    ("2001:db8:122:344:c0:0:aa00::", "2001:db8:122:344:c0:2:2100::"),
    ("2001:db8:122:344::192.0.0.170", "2001:db8:122:344::192.0.2.33"),
  ])
  func nat64(discovery: String, server: String) throws {
    let prefix = Conversation.dns("ipv4only.arpa", is: discovery)
    #expect(try name(of: "[\(server)]", after: prefix) == "192.0.2.33")
    #expect(
      try name(of: "[\(server)]", after: prefix, .dns("a.example", is: "192.0.2.33")) == "a.example"
    )
  }

  @Test func otherProtocolsAreCountedByName() throws {
    let scratch = try Scratch()
    let capture = TestCapture(
      .dns("chat.example", is: "203.0.113.1"),
      Conversation(to: "203.0.113.1:5222").client("<stream>"),
      .http("http://203.0.113.1/", address: "203.0.113.1"))
    let report = try analyze(scratch.write("run", capture.pcap()))
    #expect(report.otherTraffic.contains { $0.host == "chat.example" && $0.port == 5222 })
    #expect(report.hosts.map(\.host) == ["203.0.113.1"])
  }
}
