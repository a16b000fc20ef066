import ATSCapFacts
import ATSCapFuzzHarnesses
import Foundation
import Testing

@testable import ATSCapAnalyzers

@Suite struct HTTP3Tests {
  private let sealer = QUICSealer()
  private let body = [UInt8].text(#"{"email":"jo.doe@mailbox.org"}"#)
  /// Allows a table of 64 bytes: room for one short entry, and insert counts that wrap at four.
  private let settings = QUICSealer.stream(3, .hex("00 04 03 01 4040"))

  private func greeting(protocols: [String] = ["h3"]) -> Conversation {
    var hello = TestHello("a.example")
    hello.protocols = protocols
    return Conversation(.udp).client(
      sealer.initial(QUICSealer.crypto(hello.message), from: .client))
  }

  private var answer: [UInt8] {
    sealer.initial(QUICSealer.crypto(.serverHello(.tls13)), from: .server)
  }

  private var opened: Conversation { greeting().server(answer) }

  private func frame(_ type: UInt8, _ payload: [UInt8]) -> [UInt8] {
    [type] + .u32(1 << 31 | payload.count) + payload
  }

  /// `POST /` to a.example, from the static table and a literal.
  private var post: [UInt8] {
    frame(1, .hex("0000 d4 c1 50") + [UInt8].text("a.example").counted(1))
  }

  private func packet(_ id: Int, _ bytes: [UInt8], at offset: Int = 0, isLast: Bool = true)
    -> [UInt8]
  {
    sealer.data(QUICSealer.stream(id, bytes, at: offset, isLast: isLast))
  }

  private func facts(_ link: Conversation) throws -> FlowFacts {
    try link.facts(keyLog: QUICSealer.dataKeyLog)
  }

  /// aioquic at both ends. The POST refers to the dynamic table.
  @Test func aRealExchange() throws {
    let path = "\(projectRoot)/Tests/ATSCapTests/Fixtures/decryption/http3"
    let keyLog = try String(contentsOfFile: path + ".keylog", encoding: .utf8)
    let flow = try #require(try CaptureReading(path: path + ".pcap", keyLog: keyLog).flows.first)
    #expect(flow.http.map(\.host?.description) == ["in.metrics.example"] && flow.gaps.isEmpty)
    #expect(flow.requests.last?.method == "POST" && flow.leakKinds.contains(.idfa))
    #expect(flow.requests.allSatisfy { $0.version == .http3 && $0.isEncrypted && $0.status != nil })
    #expect(try CaptureReading(path: path + ".pcap").flows.first?.http == [])
  }

  @Test(arguments: 0..<4) func framesSplitShuffledAndRepeated(seed: Int) throws {
    var random = SeededRandom(seed: seed)
    let stream = frame(0x21, [1, 2]) + post + body.pieces(of: 20).flatMap { frame(0, $0) }
    let packets = [3, 11].flatMap { size in
      stream.pieces(of: size).enumerated().map {
        packet(0, $1, at: $0 * size, isLast: ($0 + 1) * size >= stream.count)
      }
    }
    let asked = packets.shuffled(using: &random).reduce(opened) { $0.client($1) }
    let flow = try facts(asked.server(packet(0, frame(1, .hex("0000 d9")))))
    #expect(flow.requests.map(\.status) == [200] && flow.leakKinds == [.email] && flow.gaps.isEmpty)
  }

  /// Each request waits for its own entry, and there are more than nghttp3 queues answers for.
  @Test(arguments: [true, false]) func theTableMayComeLateAndWrap(settingsFirst: Bool) throws {
    var link = settingsFirst ? opened.server(sealer.data(settings)) : opened
    var encoder = [UInt8].hex("02 3f21")
    link = link.client(packet(2, encoder, isLast: false))
    let hosts = (0..<2100).map { "\($0 % 7).example" }
    for (place, host) in hosts.enumerated() {
      let entry = [0xC0] + [UInt8].text(host).counted(1)
      let request = frame(1, [UInt8((place + 1) % 4 + 1), 0, 0xD1, 0xC1, 0x80])
      link = link.client(packet(4 * place, request))
        .client(packet(2, entry, at: encoder.count, isLast: false))
      encoder += entry
      if place == 0, !settingsFirst { link = link.server(sealer.data(settings)) }
    }
    let flow = try facts(link)
    #expect(flow.requests.compactMap(\.host) == hosts && flow.gaps.isEmpty)
  }

  @Test func earlyDataAndKeyUpdates() throws {
    func request(_ id: Int) -> [UInt8] { QUICSealer.stream(id, post, isLast: true) }
    let early = greeting().client(sealer.early(request(0))).server(answer)
    let link = [1, 0, 2].enumerated().reduce(early) { link, step in
      link.client(sealer.data(request(4 + 4 * step.offset), keyUpdates: step.element))
    }
    let flow = try facts(link)
    #expect(flow.requests.count == 4 && flow.gaps.isEmpty && flow.tls?.keys == .opened)
  }

  @Test func whatIsLostIsAGap() throws {
    let first = opened.client(packet(0, post, isLast: false))
    let cases: [(Conversation, Set<Gap>)] = [
      (first, []),
      (first.client(packet(8, post)), [.missingBytes]),
      (first.client(sealer.data(.hex("04 04 00 00"))).client(packet(8, post)), []),
      (first.server(packet(4, frame(1, .hex("0000 d9")))), [.missingBytes]),
      (first.client(packet(0, body, at: 900)), [.unreadBody]),
      (first.client(packet(4, frame(1, .hex("0200 80")))), [.missingBytes]),
      (first.client(packet(4, frame(1, .hex("0000 ff7f")))), [.malformed]),
      (first.client(sealer.data([0x3F])), [.malformed]),
      (first.client(sealer.data([0x30, 1])), [.unreadBody]),
      (first.client(Array(packet(4, post).dropLast())), [.unreadBody]),
    ]
    for (place, (link, gaps)) in cases.enumerated() {
      #expect(try facts(link).gaps == gaps, "case \(place)")
    }
  }

  @Test func anotherProtocolIsLeftAlone() throws {
    let flow = try facts(greeting(protocols: ["doq"]).server(answer).client(packet(4, post)))
    #expect(flow.tls?.keys == .opened && flow.http.isEmpty && flow.gaps.isEmpty)
  }

  @Test(arguments: [0, 1]) func tableSizeLimit(excess: Int) throws {
    // Set Dynamic Table Capacity, to 31 and then 7 bits at a time.
    let rest = QPACKDecoder.tableLimit + excess - 31
    let capacity = [0x3F, 0x80 | rest & 0x7F, 0x80 | rest >> 7 & 0x7F, rest >> 14].map { UInt8($0) }
    let link = opened.server(packet(3, .hex("00 04 05 01 80100000"), isLast: false))
      .client(packet(2, [2] + capacity + .hex("c0 01 61"), isLast: false))
    let flow = try facts(link.client(packet(0, frame(1, .hex("0200 d1 c1 80")))))
    #expect(flow.requests.count == 1 - excess && flow.gaps.count == excess)
  }

  @Test(arguments: [0, 1]) func openStreamLimit(excess: Int) throws {
    let frames = (0..<MultiplexedMessages.streamLimit + excess).flatMap {
      QUICSealer.stream(4 * $0, post)
    }
    let flow = try facts(opened.client(sealer.data(frames)))
    #expect(flow.requests.count == MultiplexedMessages.streamLimit)
    #expect(flow.gaps == (excess == 0 ? [] : [.limitReached]))
  }

  @Test(arguments: [0, 1]) func bytesWaitingForAGap(excess: Int) throws {
    let size = 60_000
    // A frame of a reserved type, which is passed over once it is in order.
    let rest = frame(0x21, .filler(HTTP3Connection.byteLimit - 5 + excess))
    let early = rest.pieces(of: size).enumerated().reduce(opened) {
      $0.client(packet(0, $1.element, at: post.count + $1.offset * size, isLast: false))
    }
    let flow = try facts(early.client(packet(0, post, isLast: false)))
    #expect(flow.requests.count == 1 - excess && flow.gaps == (excess == 0 ? [] : [.limitReached]))
  }

  @Test(arguments: [0, 1]) func framesWaitingForAGap(excess: Int) throws {
    let frames = (0..<HTTP3Connection.frameLimit + excess).flatMap {
      QUICSealer.stream(0, [0], at: post.count + $0)
    }
    let flow = try facts(opened.client(sealer.data(frames)).client(packet(0, post, isLast: false)))
    #expect(flow.requests.count == 1 - excess && flow.gaps == (excess == 0 ? [] : [.limitReached]))
  }
}
