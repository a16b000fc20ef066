import ATSCapFacts
import Testing

@testable import ATSCapAnalyzers

@Suite struct ProxyTests {
  private static let connect = [UInt8].head(["CONNECT a.example:443 HTTP/1.1"])
  private static let granted = [UInt8].head(["HTTP/1.1 200 Connection established"])
  private static let socksGranted = [UInt8].hex("05 00 00 01 00000000 0000")

  /// The client's and the server's turns, alternately.
  private static let openings: [(turns: [[UInt8]], target: String)] = [
    ([connect, granted], "a.example:443"),
    ([connect, .response(407, body: .text("who?")), connect, granted], "a.example:443"),
    ([.hex("04 01 01bb cb00710a 00"), .hex("005a 0000 00000000")], "203.0.113.10:443"),
    (
      [.hex("04 01 01bb 00000001 7500") + .text("a.example\0"), .hex("005a 0000 00000000")],
      "a.example:443"
    ),
    (
      [
        [5, 1, 0], [5, 0], .hex("05 01 00 04 20010db8 00000000 00000000 00000002 01bb"),
        socksGranted,
      ], "[2001:db8::2]:443"
    ),
    (
      [
        [5, 1, 2], [5, 2], [1, 1, 117, 1, 112], [1, 0],
        .hex("05 01 00 03 09") + .text("a.example") + .u16(443), socksGranted,
      ],
      "a.example:443"
    ),
  ]

  @Test(arguments: openings, [1, 1400])
  func theOriginIsSeenThroughTheTunnel(_ opening: (turns: [[UInt8]], target: String), size: Int)
    throws
  {
    let turns: [Turn] = opening.turns.enumerated().map { ($0 % 2 == 0 ? .client : .server, $1) }
    let link = Conversation(to: "192.0.2.8:3128").replaying(turns, size: size)
      .client(.record(22, TestHello("a.example").message)).server(.record(22, .serverHello(.tls10)))
    let flow = try link.facts()
    #expect(flow.tunnelTarget?.description == opening.target && flow.http.isEmpty)
    #expect(
      flow.tls?.clientHello?.serverName == "a.example" && flow.tls?.serverHello?.version == .tls10)
    let outbound = try TestCapture(link.packets.filter { $0.sender == .client }).flows()
    #expect(outbound.map(\.tls?.clientHello?.serverName) == ["a.example"])
  }

  @Test(arguments: [granted, [5, 0] + socksGranted, .hex("005a 0000 00000000")])
  func theProxysAnswerAloneIsNoCleartext(answer: [UInt8]) throws {
    let flow = try Conversation().server(answer).server(.record(22, .serverHello(.tls10))).facts()
    #expect(flow.tls?.serverHello?.version == .tls10 && flow.http.isEmpty)
  }

  @Test func anAbsoluteTargetOutranksTheHostHeader() throws {
    let request = [UInt8].head(["GET http://Origin.example:81/x HTTP/1.1", "Host: proxy.example"])
    #expect(
      try Conversation().client(request).facts().http.map(\.host?.description) == [
        "origin.example:81"
      ])
  }

  @Test func aLoadBalancersPreambleIsPassedOver() throws {
    let link = Conversation().client("PROXY TCP4 192.0.2.1 192.0.2.2 50000 443\r\n")
    #expect(try link.client(.request("http://a.example/")).facts().targets == ["/"])
    #expect(
      try link.client(.record(22, TestHello("a.example").message)).facts().tls?.clientHello != nil)
  }

  @Test(arguments: [0, 1]) func nestingLimit(excess: Int) throws {
    let link = (0..<Layer.depthLimit + excess).reduce(Conversation()) { link, _ in
      link.client(Self.connect).server(Self.granted)
    }
    let flow = try link.client(.request("http://a.example/")).facts()
    #expect(flow.http.count == 1 && flow.gaps == (excess == 0 ? [] : [.limitReached]))
  }
}
