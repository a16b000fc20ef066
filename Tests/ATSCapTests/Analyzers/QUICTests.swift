import ATSCapFacts
import ATSCapFuzzHarnesses
import Foundation
import Testing

@testable import ATSCapAnalyzers

@Suite struct QUICTests {
  private let link = Conversation(.udp)
  private let hello = QUICSealer.crypto(TestHello("a.example").message)
  private let answer = QUICSealer.crypto(.serverHello(.tls13))
  private let retry = [UInt8].hex("f0 00000001 00 08 c2c1c1c1c1c1c1c1") + .filler(21)

  private func sealer(id: UInt8, version: Int = 1) -> QUICSealer {
    var sealer = QUICSealer(version: version)
    sealer.connectionID[0] = id
    return sealer
  }

  private func handshake(_ host: String, id: UInt8, on link: Conversation) -> Conversation {
    link.client(sealer(id: id).initial(QUICSealer.crypto(TestHello(host).message), from: .client))
      .server(sealer(id: id).initial(answer, from: .server))
  }

  /// The server's Initial of RFC 9001, appendix A.3, and of RFC 9369, appendix A.3.
  @Test(arguments: [
    (
      1,
      """
      cf000000010008f067a5502a4262b5004075c0d95a482cd0991cd25b0aac406a
      5816b6394100f37a1c69797554780bb38cc5a99f5ede4cf73c3ec2493a1839b3
      dbcba3f6ea46c5b7684df3548e7ddeb9c3bf9c73cc3f3bded74b562bfb19fb84
      022f8ef4cdd93795d77d06edbb7aaf2f58891850abbdca3d20398c276456cbc4 2158407dd074ee
      """
    ),
    (
      QUICSealer.version2,
      """
      dc6b3343cf0008f067a5502a4262b5004075d92faaf16f05d8a4398c47089698
      baeea26b91eb761d9b89237bbf87263017915358230035f7fd3945d88965cf17
      f9af6e16886c61bfc703106fbaf3cb4cfa52382dd16a393e42757507698075b2
      c984c707f0a0812d8cd5a6881eaf21ceda98f4bd23f6fe1a3e2c43edd9ce7ca8 4bed8521e2e140
      """
    ),
  ])
  func thePublishedServerInitialsOpen(version: Int, packet: String) throws {
    var client = QUICSealer(version: version)
    client.connectionID = .hex("8394c8f03e515708")
    let flow = try link.client(client.initial(hello, from: .client)).server(.hex(packet)).facts()
    #expect(flow.tls?.serverHello?.version == .tls13 && flow.tls?.serverHello?.suite == 0x1301)
  }

  @Test(arguments: [1, QUICSealer.version2], 0..<6)
  func cryptoFramesSplitShuffledAndRepeated(version: Int, seed: Int) throws {
    var random = SeededRandom(seed: seed)
    let message = TestHello("a.example").message
    let frames = [13, 40].flatMap { size -> [[UInt8]] in
      message.pieces(of: size).enumerated().map {
        QUICSealer.crypto($1, at: $0 * size) + [1, 0, 0]
      }
    }
    let packets = frames.shuffled(using: &random).enumerated().map {
      QUICSealer(version: version).initial($1, from: .client, number: $0)
    }
    // Two to a datagram.
    let flow = try stride(from: 0, to: packets.count, by: 2)
      .reduce(link) { $0.client(Array(packets[$1...].prefix(2).joined())) }.facts()
    #expect(
      flow.tls?.clientHello?.serverName == "a.example" && flow.tls?.clientHello?.isWhole == true)
    #expect(flow.gaps.isEmpty)
  }

  @Test(arguments: [true, false]) func handshakePacketsOpenInEitherOrder(isEarly: Bool) throws {
    let keys = QUICSealer()
    let certificate = [UInt8].handshake(11, [0] + [UInt8].hex("000001 01 0000").counted(3))
    let packets = [
      keys.initial(.hex("02 00 00 00 00") + answer, from: .server),
      keys.handshake(QUICSealer.crypto(certificate), from: .server),
    ]
    let link = link.client(keys.initial(hello, from: .client))
      .server(Array((isEarly ? packets.reversed() : packets).joined()) + [0x40, 1, 2])
    #expect(try link.facts(keyLog: QUICSealer.keyLog).tls?.chain?.digests.count == 1)
    let wrong = try link.facts(keyLog: QUICSealer.keyLog.replacing("44", with: "55"))
    #expect(wrong.tls?.chain == nil && wrong.tls?.keys == .useless)
  }

  @Test func aRealConnection() throws {
    let keyLog = try String(contentsOfFile: lab("quic-h3.keylog"), encoding: .utf8)
    let tls = try CaptureReading(path: lab("quic-h3.pcap"), keyLog: keyLog).flows.first?.tls
    #expect(tls?.chain?.leaf?.dnsNames == ["quic-h3.lab.example.com"] && tls?.wasAccepted == true)
    #expect(tls?.serverHello?.selectedProtocol == "h3")
  }

  @Test(arguments: [true, false]) func aRestartIsOneConnection(isRetry: Bool) throws {
    let first = sealer(id: 1).initial(hello, from: .client)
    let asked = link.client(first).server(isRetry ? retry : .hex("80 00000000 00 00 6b3343cf"))
    // The first packet comes again, as a merged capture or a slow path would have it.
    let flow = try handshake("a.example", id: 2, on: asked).client(first).facts()
    #expect(flow.tls?.serverHello != nil && flow.tls?.wentUnanswered == false)
  }

  @Test func anIgnoredRetryCostsNoConnection() throws {
    let first = link.client(sealer(id: 1).initial(hello, from: .client)).server(retry)
      .server(sealer(id: 1).initial(answer, from: .server))
    let flows = try TestCapture(handshake("b.example", id: 2, on: first)).flows()
    #expect(flows.map(\.tls?.clientHello?.serverName) == ["a.example", "b.example"])
  }

  @Test func theServerMayAnswerInTheOtherVersion() throws {
    let flow = try link.client(QUICSealer().initial(hello, from: .client))
      .server(QUICSealer(version: QUICSealer.version2).initial(answer, from: .server)).facts()
    #expect(flow.tls?.serverHello != nil)
  }

  @Test func theServersHelloIsReadThoughTheClientsWasCut() throws {
    let link = link.client(QUICSealer().initial(hello + .filler(900), from: .client))
      .server(QUICSealer().initial(answer, from: .server))
    let flows = try CaptureReading(TestCapture(link).pcap(snapLength: 200)).flows
    #expect(
      flows.map(\.tls?.serverHello?.suite) == [0x1301] && flows.map(\.gaps) == [[.missingBytes]]
    )
  }

  @Test func alertsAndSilence() throws {
    let asked = link.client(QUICSealer().initial(hello, from: .client))
    let refused = try asked.server(QUICSealer().initial(.hex("1c 4128 00 00"), from: .server))
      .facts()
    #expect(refused.tls?.alert?.description?.name == "handshake_failure")
    let later = TestCapture(.dns("a.example", is: "192.0.2.9")).at(
      seconds: asked.packets[0].seconds + 10)
    #expect(try asked.facts().tls?.wentUnanswered == false)
    #expect(
      try TestCapture(asked.packets + later.packets).flows().first?.tls?.wentUnanswered == true)
  }

  @Test(arguments: ["ff", "02 00 00 3f 00", "06 ffffffffffffffff 3f"])
  func badFramesAreReported(frames: String) throws {
    let flow = try link.client(QUICSealer().initial(hello + .hex(frames), from: .client)).facts()
    #expect(flow.gaps == [.malformed] && flow.tls?.clientHello != nil)
  }

  @Test(arguments: [0, 1]) func framesWaitingForAGap(excess: Int) throws {
    let frames = (1...CryptoStream.frameLimit + excess).flatMap { QUICSealer.crypto([0], at: $0) }
    let flow = try link.client(QUICSealer().initial(frames, from: .client)).facts()
    #expect(flow.gaps == (excess == 0 ? [.missingBytes] : [.missingBytes, .malformed]))
  }

  @Test(arguments: [0, 1]) func connectionsOnOneSocket(excess: Int) throws {
    let busy = (0..<DatagramAnalyzer.connectionLimit + excess).reduce(link) { link, number in
      var keys = QUICSealer()
      keys.connectionID = .number(number, size: 8)
      return link.client(keys.initial(hello, from: .client))
    }
    let flows = try TestCapture(busy).flows()
    #expect(flows.count == DatagramAnalyzer.connectionLimit)
    #expect(flows.count { $0.gaps == [.limitReached] } == excess)
  }
}
