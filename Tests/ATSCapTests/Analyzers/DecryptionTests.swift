import ATSCapFacts
import ATSCapFuzzHarnesses
import ATSCapWire
import Foundation
import Testing

@testable import ATSCapAnalyzers

@Suite struct DecryptionTests {
  private static let folder = "\(projectRoot)/Tests/ATSCapTests/Fixtures/decryption/"

  private func keyLog(_ path: String) throws -> String {
    try String(contentsOfFile: path + ".keylog", encoding: .utf8)
  }

  private func open(_ name: String, keyLog: String) throws -> FlowFacts {
    try #require(try CaptureReading(path: lab(name + ".pcap"), keyLog: keyLog).flows.first)
  }

  /// In TLS 1.3, the second exchange follows a key update on both sides. The CBC suites come with
  /// and without encrypt-then-MAC, from TLS 1.0 on.
  @Test(arguments: [("suites", 11), ("cbc", 10)])
  func everySuiteOfOpenSSLOpens(name: String, count: Int) throws {
    let path = Self.folder + name
    let flows = try CaptureReading(path: path + ".pcap", keyLog: keyLog(path)).flows
    #expect(flows.count == count)
    for flow in flows {
      let suite = try #require(flow.tls?.serverHello?.suite.name)
      #expect(flow.requests.map(\.status) == [204, 204], "\(suite)")
      #expect(flow.tls?.keys == .opened && flow.tls?.chain != nil, "\(suite)")
      #expect(flow.requests.allSatisfy(\.isEncrypted) && flow.gaps.isEmpty, "\(suite)")
    }
  }

  @Test(
    arguments: [("suites", 0), ("suites", 2), ("suites", 6), ("cbc", 0), ("cbc", 1), ("cbc", 7)],
    [true, false])
  func decryptionResumesAfterALostOrDamagedRecord(_ source: (name: String, flow: Int), isLost: Bool)
    throws
  {
    let path = Self.folder + source.name
    let turns = try recordedTurns(path + ".pcap", flow: source.flow)
    // Each flight is one turn, so the first request comes after the client's two of the handshake.
    let place = try #require(
      turns.indices.filter { turns[$0].sender == .client }.dropFirst(2).first)
    var damaged = turns[place].bytes
    damaged[damaged.count - 60] ^= 1
    let before = Conversation().replaying(Array(turns[..<place]))
    let link = isLost ? before.losing(damaged.count, from: .client) : before.client(damaged)
    let facts = try link.replaying(Array(turns[(place + 1)...])).facts(keyLog: keyLog(path))
    #expect(facts.requests.count == 1 && facts.gaps.contains(isLost ? .missingBytes : .unreadBody))
  }

  @Test func http2InsideTLS() throws {
    let flow = try open("h2-tls13", keyLog: keyLog(lab("h2-tls13")))
    #expect(flow.targets == ["/v1/feed"] && flow.requests.map(\.version) == [.http2])
    #expect(flow.tls?.serverHello?.selectedProtocol == "h2")
  }

  @Test(arguments: [
    ("HANDSHAKE", true, false), ("TRAFFIC_SECRET_0", false, true), ("CLIENT_", false, true),
    ("EXPORTER", false, false),
  ])
  func partialKeysOpenWhatTheyCan(label: String, opensChain: Bool, opensRequest: Bool) throws {
    let lines = try keyLog(lab("tls13-good")).split(separator: "\n").filter { $0.contains(label) }
    let flow = try open("tls13-good", keyLog: lines.joined(separator: "\n"))
    #expect((flow.tls?.chain != nil) == opensChain && flow.requests.isEmpty != opensRequest)
    #expect(flow.tls?.wasAccepted == true)
    #expect(flow.gaps == (label == "HANDSHAKE" ? [.unreadBody] : []))
  }

  @Test func wrongKeysLeaveAFlowUnverified() throws {
    let scratch = try Scratch()
    let wrong = try keyLog(lab("tls13-expired")).split(separator: "\n").map {
      $0.dropLast(8) + "00000000\n"
    }
    for path in [try scratch.write("wrong", wrong.joined()), lab("tls13-good.keylog")] {
      let report = try analyze(
        lab("tls13-expired.pcap"), "--keylog", path, "--trust", lab("root.pem"))
      #expect(report.hosts.map(\.verdict) == [.unverified])
      #expect(report.warnings.contains { $0.kind == .keyLog })
    }
  }

  @Test(arguments: [
    ("", "\r\n"), ("[iPhone::Shop]-> ", "\n"), ("\u{1B}[32m", "\u{1B}[0m\n"), ("\u{1B}[K", "\r"),
    ("{'payload': '", "'}\n"), ("", #"\n"#), ("CLIENT_RANDOM 12 ", "\n# note\n\n"),
  ])
  func untidyKeyLogs(before: String, after: String) throws {
    let lines = try keyLog(lab("tls13-good")).uppercased().split(separator: "\n")
    let flow = try open("tls13-good", keyLog: lines.map { before + $0 + after }.joined())
    #expect(flow.tls?.chain != nil && flow.requests.map(\.status) == [200])
  }

  @Test(arguments: [
    ("notes\n", "no TLS secrets"), ("-----BEGIN PRIVATE KEY-----\n", "a private key"),
    ("", "empty"),
  ])
  func aFileWithoutSecretsIsRefused(content: String, cause: String) throws {
    let scratch = try Scratch()
    let run = Tool(
      "analyze", lab("tls13-good.pcap"), "--keylog", try scratch.write("keys", content))
    #expect(run.status == 2 && run.errors.contains(cause))
  }

  @Test func secretsMayBeEmbedded() throws {
    let link = Conversation().replaying(try recordedTurns(lab("tls13-good.pcap")))
    let file = TestCapture(link).pcapng(keyLog: try keyLog(lab("tls13-good")))
    #expect(try CaptureReading(file).flows.first?.tls?.keys == .opened)
  }

  private func protected(_ content: [UInt8], type: UInt8, number: Int = 0) -> [UInt8] {
    let inner = content + [type, 0, 0]
    let header = [23, 3, 3] + [UInt8].u16(inner.count + 16)
    return header + seal(inner, header: header, secret: .filler(32, 0x44), number: number)
  }

  /// Each holds `00 000006 000001 01 0000`: a chain whose one certificate is the byte 01.
  @Test(arguments: [
    (1, "7801 01 0a00 f5ff 00000006000001010000 003b0009", 10, true),
    (2, "8b0480 00000006000001010000 03", 10, true),
    (3, "28b52ffd 200a 510000 00000006000001010000", 10, true),
    (3, "28b52ffd 200a 510000 00000006000001010000", 11, false), (2, "8b0480 0000", 10, false),
    (9, "00", 10, false),
  ])
  func compressedCertificates(algorithm: Int, data: String, length: Int, isSound: Bool) throws {
    let body = [UInt8].joining(
      .u16(algorithm), .number(length, size: 3), [UInt8].hex(data).counted(3))
    let flow = try Conversation().client(.record(22, TestHello("a.example").message))
      .server(.record(22, .serverHello(.tls13)) + protected(.handshake(25, body), type: 22))
      .facts(keyLog: QUICSealer.keyLog)
    #expect(flow.tls?.chain?.digests.map { $0.prefix(4) } == (isSound ? ["4bf5"] : nil))
    #expect(flow.gaps == (isSound ? [] : [.malformed]))
  }

  @Test func earlyDataIsRead() throws {
    let keyLog = QUICSealer.keyLog.replacing("CLIENT_HANDSHAKE", with: "CLIENT_EARLY")
    let early = protected(.request("http://a.example/early"), type: 23)
    let link = Conversation().client(
      .record(22, TestHello("a.example").message) + .record(20, [1]) + early)
    #expect(try link.facts(keyLog: keyLog).targets == ["/early"])
  }

  @Test(arguments: [Side.client, .server])
  func underTLSOnlyTheClientsUnreadBodyIsAGap(sender: Side) throws {
    let keyLog = QUICSealer.keyLog.replacing("HANDSHAKE_TRAFFIC_SECRET", with: "TRAFFIC_SECRET_0")
    let (headers, body) = (["Content-Encoding: compress"], [UInt8].filler(20, 1))
    let request = [UInt8].request(
      "http://a.example/", headers: headers, body: sender == .client ? body : [])
    let flow = try Conversation().client(.record(22, TestHello("a.example").message))
      .server(.record(22, .serverHello(.tls13))).client(protected(request, type: 23))
      .server(protected(.response(headers: headers, body: body), type: 23)).facts(keyLog: keyLog)
    #expect(flow.requests.map(\.status) == [200])
    #expect(flow.gaps == (sender == .client ? [.unreadBody] : []))
  }

  @Test func withoutKeysAGapAfterTheHellosLosesNothing() throws {
    let data = [UInt8].record(23, .filler(64, 0xEE))
    let flow = try Conversation().client(.record(22, TestHello("a.example").message))
      .server(.record(22, .serverHello(.tls13))).losing(900, from: .server).server(data)
      .client(data).facts()
    #expect(flow.tls?.wasAccepted == true && flow.gaps.isEmpty)
  }
}
