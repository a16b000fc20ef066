import ATSCapAttribution
import ATSCapFacts
import Testing

@testable import ATSCapAnalyzers

@Suite struct TLSTests {
  private let hello = [UInt8].record(22, TestHello("a.example").message)
  private let encrypted = [UInt8].record(23, .filler(40, 0xEE))
  private let opened = Conversation().client(.record(22, TestHello("a.example").message))

  private func recorded(_ name: String) throws -> [TLSFacts] {
    try CaptureReading(path: lab(name + ".pcap")).flows.compactMap(\.tls)
  }

  /// The fingerprints of URLSession on iOS 15 to 17, with and without forward secrecy required.
  @Test(arguments: [
    (TestHello("a.example"), "t13d1314h2_f57a46bbacb6_14788d8d241b"),
    (TestHello("a.example").permissive, "t13d2014h2_a09f3c656075_14788d8d241b"),
  ])
  func aHelloIsReadWellEnoughToFingerprint(hello: TestHello, ja4: String) throws {
    let flow = try Conversation.tls("a.example", hello: hello).facts()
    #expect(flow.tls?.clientHello?.ja4(over: .tcp) == ja4)
  }

  /// The examples in JA4's specification.
  @Test(arguments: [
    ("ab", "ab"), ("20", "20"), ("abcd", "ad"), ("2061", "21"), ("30ab", "3b"), ("6120", "60"),
    ("3031abcd", "3d"), ("30abcd31", "01"), ("68", "hh"), ("", "00"),
  ])
  func theFingerprintOfABinaryProtocolName(name: String, mark: String) throws {
    var hello = TestHello("a.example")
    hello.protocols = []
    hello.otherExtensions[16] = ([UInt8].hex(name).counted(1) + .hex("02 6832")).counted(2)
    let flow = try Conversation.tls("a.example", hello: hello).facts()
    #expect(flow.tls?.clientHello?.ja4(over: .tcp)?.hasPrefix("t13d1314\(mark)_") == true)
  }

  @Test(arguments: [1, 7, 16_384]) func aHelloMaySpanRecords(size: Int) throws {
    let message = TestHello("a.example").message
    let flow = try Conversation(to: "203.0.113.10:80").client(.record(22, message, size: size))
      .facts()
    let seen = try #require(flow.tls?.clientHello)
    #expect(seen.serverName == "a.example" && seen.protocols == ["h2", "http/1.1"] && seen.isWhole)
    #expect(seen.highestVersion == .tls13 && seen.suites.map(\.rawValue) == TestHello(nil).suites)
  }

  @Test(arguments: [TLSVersion.ssl3, .tls10, .tls11, .tls12, .tls13, TLSVersion(rawValue: 0x7F1C)])
  func theNegotiatedVersionIsTheServers(version: TLSVersion) throws {
    let tls = try #require(try Conversation.tls("a.example", version: version).facts().tls)
    #expect(tls.serverHello?.version == version && tls.wasAccepted && !tls.wasResumed)
  }

  @Test(arguments: [1, 1400]) func aHelloInTheFormOfSSL2(size: Int) throws {
    let old = [UInt8].hex("801f 01 0301 0006 0000 0010 00002f 010080") + .filler(16)
    let flow = try Conversation().client(old, size: size).server(.record(22, .serverHello(.tls10)))
      .facts()
    #expect(flow.tls?.clientHello?.suites == [0x002F] && flow.tls?.serverHello?.version == .tls10)
    let answer = try Conversation().client(old).server(.hex("800b 04 00 01 0002 0000 0000 0000"))
      .facts()
    #expect(answer.tls?.serverHello?.version.name == "SSLv2")
  }

  @Test(arguments: [
    ("010080", "", "SSL_CK_RC4_128_WITH_MD5"), ("010080 0700c0", "", "SSL_CK_UNKNOWN"),
    ("010080 0700c0", "800a 02 0700c0 0000 0000 0000", "SSL_CK_DES_192_EDE3_CBC_WITH_MD5"),
  ])
  func theCipherOfSSL2IsTheClientsChoice(shared: String, masterKey: String, name: String) throws {
    let hello = [UInt8].hex("801f 01 0002 0006 0000 0010 010080 0700c0") + .filler(16)
    let kinds = [UInt8].hex(shared)
    let answer = [UInt8].joining(
      .hex("04 00 01 0002 0002"), .u16(kinds.count), .hex("0000 3000"), kinds)
    let flow = try Conversation().client(hello).server([0x80] + answer.counted(1))
      .client(.hex(masterKey)).facts()
    #expect(flow.tls?.serverHello?.suite.name == name)
  }

  @Test func retriesResumptionAndAlertsOfRealStacks() throws {
    #expect(try recorded("tls13-hello-retry").map(\.wasRetried) == [true])
    #expect(try recorded("resume-ticket").map(\.wasResumed) == [false, true])
    #expect(try recorded("client-alert").map(\.alert?.description?.name) == ["unknown_ca"])
    #expect(try recorded("client-alert").map(\.wasAccepted) == [false])
    #expect(try recorded("no-server-hello").map(\.wentUnanswered) == [true])
    #expect(
      try recorded("tls12-rsa-good").map(\.serverHello?.suite.name) == [
        "TLS_ECDHE_RSA_WITH_AES_128_GCM_SHA256"
      ])
  }

  @Test func aPreSharedKeyIsAResumption() throws {
    let answer = [UInt8].record(22, .serverHello(.tls13, extensions: [41: [0, 0]]))
    #expect(try opened.server(answer).facts().tls?.wasResumed == true)
  }

  @Test func onlyTheServersFirstChainCounts() throws {
    let flow = try opened.server(.record(22, .serverHello(.tls12) + .certificates([[1], [2]])))
      .client(.record(22, .certificates([[3]])))
      .server(.record(22, .serverHello(.tls10) + .certificates([[4]]))).facts()
    #expect(flow.tls?.chain?.digests.map { $0.prefix(4) } == ["4bf5", "dbc1"])
    #expect(flow.tls?.serverHello?.version == .tls12)
    let anonymous = opened.server(.record(22, .serverHello(.tls12)))
    #expect(try anonymous.client(.record(22, .certificates([[3]]))).facts().tls?.chain == nil)
  }

  @Test func warningsEndNothing() throws {
    let flow = try opened.server(.record(21, [1, 112]) + .record(22, .serverHello(.tls12))).facts()
    #expect(flow.tls?.alert == nil && flow.tls?.serverHello != nil)
    #expect(try opened.server(.record(21, [2, 40])).facts().tls?.alert?.sender == .server)
  }

  /// A client that refuses the version does so before the rest of the flight reaches it.
  @Test func theServersFlightIsReadAfterTheClientsAlert() throws {
    let flow = try opened.server(.record(22, .serverHello(.tls10))).client(.record(21, [2, 70]))
      .server(.record(22, .certificates([[1]]))).facts()
    #expect(flow.tls?.alert?.sender == .client && flow.tls?.chain?.digests.count == 1)
  }

  @Test(arguments: [(19, false), (53, true)])
  func anEncryptedAlertShowsByItsLength(length: Int, wasAccepted: Bool) throws {
    let flow = try opened.server(.record(22, .serverHello(.tls13)) + encrypted)
      .client(.record(20, [1]) + .record(23, .filler(length))).facts()
    #expect(flow.tls?.wasAccepted == wasAccepted && (flow.tls?.alert == nil) == wasAccepted)
  }

  @Test func silenceCountsOnlyIfTheServerCouldHaveBeenHeard() throws {
    #expect(try opened.closed().facts().tls?.wentUnanswered == true)
    #expect(try opened.facts().tls?.wentUnanswered == false)
    let outbound = opened.closed().packets.filter { $0.sender == .client }
    #expect(try TestCapture(outbound).flows().map(\.tls?.wentUnanswered) == [false])
  }

  @Test(arguments: [Side.client, .server]) func oneDirectionWithMisleadingPorts(side: Side) throws {
    let whole = Conversation(to: "203.0.113.10:60000", from: 443)
      .replaying(try recordedTurns(lab("tls10.pcap")))
    let flow = try #require(
      try TestCapture(whole.packets.dropFirst(3).filter { $0.sender == side }).flows().first)
    #expect(flow.server.port == 60_000 && flow.gaps.isEmpty)
    #expect(side == .client ? flow.tls?.clientHello != nil : flow.tls?.chain?.isWhole == true)
  }

  @Test func aWarningBeforeTheHelloDoesNotHideWhoServes() throws {
    let link = Conversation(to: "203.0.113.10:60000").server(
      .record(21, [1, 112]) + .record(22, .serverHello(.tls12)))
    let flows = try TestCapture([link.packets[3]]).flows()
    #expect(
      flows.map(\.server.port) == [60_000] && flows.map(\.tls?.serverHello?.version) == [.tls12])
  }

  @Test(arguments: [1, 3, 1400]) func readingResumesAtTheNextRecord(size: Int) throws {
    let flow = try opened.losing(50, from: .server)
      .server(.filler(9, 3) + .record(22, .certificates([[1]])), size: size).facts()
    #expect(flow.tls?.chain?.digests.count == 1 && flow.gaps == [.missingBytes])
  }

  @Test func whatASnapLengthCutsIsUnknownAndNeverWrong() throws {
    let capture = TestCapture(Conversation().replaying(try recordedTurns(lab("tls10.pcap"))))
    let whole = try #require(try capture.flows().first?.tls)
    for length in stride(from: 40, to: 1440, by: 7) {
      let tls = try CaptureReading(capture.pcap(snapLength: length)).flows.first?.tls
      let name = tls?.clientHello?.serverName
      #expect(name == nil || name == whole.clientHello?.serverName)
      #expect(length < 200 || tls?.serverHello?.version == .tls10)
      #expect(tls?.chain?.isWhole != true && tls?.wasResumed != true && tls?.wentUnanswered != true)
    }
  }

  @Test func aMalformedFlowStopsOnlyItself() throws {
    let broken = opened.server(.record(22, .handshake(2, [3, 3, 0])))
    let flows = try TestCapture(broken, .tls("b.example", from: 50_001)).flows()
    #expect(flows.map(\.gaps) == [[.malformed], []])
    #expect(flows.map(\.tls?.serverHello?.version) == [nil, .tls13])
  }

  @Test(arguments: [0, 1]) func messageSizeLimit(excess: Int) throws {
    let chain = [UInt8].certificates([.filler(MessageAssembler.messageLimit - 6 + excess, 0xEE)])
    let flow = try opened.server(.record(22, .serverHello(.tls10) + chain)).facts()
    #expect((flow.tls?.chain != nil) == (excess == 0) && flow.gaps.isEmpty == (excess == 0))
    #expect(flow.tls?.serverHello?.version == .tls10)
  }

  @Test func aConnectionCaughtInTheMiddleIsStillTLS() throws {
    let packets = Conversation().server(.filler(100, 0xEE) + encrypted + encrypted).packets
      .dropFirst(3)
    #expect(try TestCapture(Array(packets)).flows().map(\.tls) == [TLSFacts()])
  }

  @Test func otherProtocolsAreNotMistaken() throws {
    var random = SeededRandom(seed: 1)
    let noise = (0..<100_000).map { _ in UInt8.random(in: 0...255, using: &random) }
    let caught = Conversation().server(noise).client(noise).packets.dropFirst(3)
    let mail = Conversation(from: 50_001).server("220 mx\r\n").client("STARTTLS\r\n").client(hello)
    let stream = Conversation(from: 50_002).client("OPTIONS / RTSP/1.0\r\nCSeq: 1\r\n\r\n")
    let flows = try TestCapture(caught + mail.packets + stream.packets).flows()
    #expect(flows.count == 3 && flows.allSatisfy { $0.tls == nil && $0.http.isEmpty })
  }
}
