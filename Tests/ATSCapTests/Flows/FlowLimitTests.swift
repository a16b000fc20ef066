import ATSCapFacts
import ATSCapWire
import Testing

@testable import ATSCapAnalyzers
@testable import ATSCapFlows

@Suite struct FlowLimitTests {
  private func limits(openFlows: Int = 8, heldBytes: Int = 1 << 20, stateBytes: Int = 1 << 20)
    -> FlowLimits
  {
    var limits = FlowLimits()
    limits.stateBytes = stateBytes
    (limits.openFlows, limits.sweepInterval, limits.heldBytes) = (openFlows, 4, heldBytes)
    return limits
  }

  private func others(_ count: Int, from first: Int = 20_000) -> [Conversation] {
    (0..<count).map { Conversation(to: "203.0.113.99:443", from: UInt16(first + $0)) }
  }

  @Test(arguments: 0..<4) func theTableAgreesWithADictionary(seed: Int) {
    var random = SeededRandom(seed: seed)
    var table = FlowTable()
    var model: [[Int]: Int] = [:]
    for step in 0..<6000 {
      let parts = [2, 3, 3, 8, 20].map { Int.random(in: 0..<$0, using: &random) }
      let address = IPAddress(high: UInt64(parts[1]), low: UInt64(parts[2]))
      let key = FlowKey(
        parts[0] == 0 ? .tcp : .udp, lower: Endpoint(address: address, port: UInt16(parts[3])),
        upper: Endpoint(address: IPAddress(v4: 1), port: UInt16(parts[4])))
      #expect(table.index(of: key).map { table.flows[$0].lastSeen.packets } == model[parts])
      if model[parts] == nil {
        let clock = Flow.Clock(packets: step)
        _ = table.append(Flow(key: key, clientIsLower: true, start: Moment(frame: 0), clock: clock))
        model[parts] = step
      }
      if step % 1000 == 999 {
        table.removeAll { $0.lastSeen.packets % 3 == seed }
        model = model.filter { $0.value % 3 != seed }
      }
    }
    #expect(table.flows.map(\.lastSeen.packets) == model.values.sorted())
  }

  /// Lone SYNs, and flows that have nothing more to tell, between all the packets of a handshake.
  @Test(arguments: ["", "SSH-2.0-x\r\n"]) func aFloodLosesNoHandshake(greeting: String) throws {
    let real = Conversation().replaying(try recordedTurns(lab("tls10.pcap")), size: 300)
    let packets = real.packets.enumerated().flatMap { index, packet in
      [packet]
        + others(40, from: 20_000 + index * 40).flatMap {
          greeting.isEmpty ? [$0.packets[0]] : $0.client(greeting).packets
        }
    }
    let found = try TestCapture(packets).flows(limits: limits()).filter { $0.tls?.chain != nil }
    #expect(found.map(\.tls?.serverHello?.version) == [.tls10])
    #expect(try found.first?.tls?.chain == real.facts().tls?.chain)
    #expect(found.first?.tls?.clientHello?.serverName == "tls10.lab.example.com")
  }

  @Test(arguments: [(8, false), (40, true)])
  func flowsEndedEarlyKeepTheirFactsAndSaySo(count: Int, isOver: Bool) throws {
    let open = others(count).flatMap { $0.client(.request("http://a.example/")).packets }
    let flows = try TestCapture(open).flows(limits: limits())
    #expect(flows.map(\.targets) == Array(repeating: ["/"], count: count))
    #expect(flows.contains { $0.gaps.contains(.limitReached) } == isOver)
  }

  @Test func aConnectionThatOutlivesItsFlowIsStillJudged() throws {
    let first = Conversation().client(.request("http://a.example/1"))
    let later = first.client(.request("http://b.example/2")).packets.suffix(1)
    let crowd = others(40).flatMap { $0.client(.request("http://c.example/")).packets }
    let flows = try TestCapture(first.packets + crowd + later).flows(limits: limits())
    #expect(flows.filter { $0.client.port == 50_000 }.map(\.targets) == [["/1"], ["/2"]])
  }

  @Test(arguments: [(1 << 20, false), (4000, true)])
  func buffersGivenUpKeepTheirFactsAndSaySo(heldBytes: Int, isOver: Bool) throws {
    let head = "GET / HTTP/1.1\r\nHost: a.example\r\nX: " + String(repeating: "x", count: 1000)
    let packets = others(6).flatMap { $0.losing(5, from: .client).client(head).packets }
    let flows = try TestCapture(packets).flows(limits: limits(heldBytes: heldBytes))
    #expect(flows.flatMap(\.requests).map(\.host) == Array(repeating: "a.example", count: 6))
    #expect(flows.contains { $0.gaps.contains(.limitReached) } == isOver)
  }

  @Test(arguments: [(600, 1), (601, 2)]) func idleFlowsEnd(pause: Int, count: Int) throws {
    let first = Conversation().client(.request("http://a.example/1")).server(.response())
    let rest =
      others(8).flatMap(\.packets) + first.client(.request("http://a.example/2")).packets.suffix(1)
    let later = TestCapture(rest).at(seconds: first.packets[0].seconds + pause)
    let flows = try TestCapture(first.packets + later.packets).flows(limits: limits())
    #expect(flows.count { !$0.requests.isEmpty } == count)
    #expect(flows.flatMap(\.targets) == ["/1", "/2"])
  }

  /// `whole` goes on from `first`, after an hour in which other flows call for sweeps.
  private func pausing(_ first: Conversation, then whole: Conversation, crowd: Int = 0) throws
    -> [FlowFacts]
  {
    let busy = others(crowd, from: 30_000).flatMap {
      $0.client(.request("http://c.example/")).packets
    }
    let rest = others(16).flatMap(\.packets) + busy + whole.packets.dropFirst(first.packets.count)
    let later = TestCapture(rest).at(seconds: first.packets[0].seconds + 3600)
    return try TestCapture(first.packets + later.packets).flows(limits: limits())
      .filter { $0.client.port == 50_000 }
  }

  @Test func anIdleWebSocketIsStillSearched() throws {
    let message = [UInt8].text(#"{"email":"jo.doe@mailbox.org"}"#)
    let first = Conversation()
      .client(.request("http://a.example/", headers: ["Upgrade: websocket"]))
      .server(.head(["HTTP/1.1 101 OK", "Upgrade: websocket"]))
    let flows = try pausing(first, then: first.client([0x81, UInt8(message.count)] + message))
    #expect(flows.map(\.leakKinds) == [[.email]])
  }

  @Test func aLongPollKeepsItsRequest() throws {
    let first = Conversation().client(.request("http://a.example/poll"))
    let flows = try pausing(first, then: first.server(.response(204)))
    #expect(flows.map { $0.requests.map(\.status) } == [[204]])
  }

  @Test(arguments: [(true, false), (true, true), (false, false)])
  func aStalledBodyIsStillSearched(hasSYNs: Bool, isHalfClosed: Bool) throws {
    let (start, end) = (#"{"email":"jo.doe"#, #"@mailbox.org"}"#)
    var first = Conversation().client(
      .head(["POST / HTTP/1.1", "Host: a.example", "Content-Length: \((start + end).count)"])
        + .text(start))
    if !hasSYNs { first.packets.removeFirst(3) }
    if isHalfClosed {
      first.packets.append(first.segment(from: .server, at: 0, flags: [.fin, .ack]))
    }
    #expect(try pausing(first, then: first.client(end)).map(\.leakKinds) == [[.email]])
  }

  @Test(arguments: [false, true]) func anIdleFlowThatMadeRoomWarnsOnlyIfItGoesOn(goesOn: Bool)
    throws
  {
    let first = Conversation().client(.request("http://a.example/poll"))
    let flows = try pausing(first, then: goesOn ? first.server(.response()) : first, crowd: 40)
    #expect(
      flows.map { $0.gaps.contains(.limitReached) } == (goesOn ? [false, true] : [false]))
  }

  @Test func abandonedBuffersMakeRoomForAnUpload() throws {
    let head = { (size: Int) in
      [UInt8].head(["POST / HTTP/1.1", "Host: a.example", "Content-Length: \(size)"])
    }
    let stalled = others(8).flatMap { $0.client(head(99_999) + .filler(20_000)).packets }
    let body = [UInt8].text(
      String(repeating: " ", count: 120_000) + #"{"email":"jo.doe@mailbox.org"}"#)
    let upload = TestCapture(Conversation().client(head(body.count) + body)).at(
      seconds: stalled[0].seconds + 3600)
    let flows = try TestCapture(stalled + upload.packets).flows(
      limits: limits(openFlows: 99, heldBytes: 200_000))
    #expect(
      flows.flatMap(\.leakKinds) == [.email]
        && !flows.contains { $0.gaps.contains(.limitReached) })
  }

  @Test func aQUICHandshakeUnderAKeyLogOutlastsSpentFlows() throws {
    let recorded = try recordedTurns(lab("quic-h3.pcap"))
    let keyLog = try String(contentsOfFile: lab("quic-h3.keylog"), encoding: .utf8)
    let packets = Conversation(.udp).replaying(recorded, size: 1400).packets.prefix(12).enumerated()
      .flatMap { index, packet in
        [packet]
          + others(20, from: 20_000 + index * 20).flatMap { $0.client("SSH-2.0-x\r\n").packets }
      }
    let flows = try TestCapture(packets).flows(keyLog: keyLog, limits: limits())
    #expect(flows.first { $0.transport == .udp }?.tls?.wasAccepted == true)
  }

  @Test func anIdleTunnelKeepsItsDestination() throws {
    let first = Conversation().client(.head(["CONNECT a.example:80 HTTP/1.1"])).server(.response())
    let flows = try pausing(first, then: first.client(.request("http://a.example/1")))
    #expect(flows.map(\.tunnelTarget?.host.description) == ["a.example"])
  }

  /// Before its answer, and long after the handshake.
  @Test(arguments: [1, 99]) func anIdleTLSConnectionStaysOneFlow(turns: Int) throws {
    let recorded = try recordedTurns(lab("tls10.pcap"))
    let first = Conversation().replaying(Array(recorded.prefix(turns)), size: 1400)
    let whole = Conversation().replaying(recorded, size: 1400).server(.record(23, .filler(99)))
    #expect(try pausing(first, then: whole).map(\.tls?.serverHello?.version) == [.tls10])
  }

  @Test func lookupsAreEndedBeforeConnections() throws {
    let first = Conversation().replaying(try recordedTurns(lab("tls10.pcap")), size: 1400)
    let lookups = (0..<40).flatMap {
      Conversation.dns("b.example", is: "192.0.2.9", from: UInt16(20_000 + $0)).packets
    }
    let later = first.server(.record(23, .filler(99))).packets.suffix(1)
    let flows = try TestCapture(first.packets + lookups + later).flows(limits: limits())
    #expect(flows.count { $0.transport == .tcp } == 1 && flows.allSatisfy(\.gaps.isEmpty))
  }

  @Test func aDownloadGivesUpItsBufferBeforeARequestDoes() throws {
    let request = Conversation().client(.request("http://a.example/1"), size: 20).packets
    let download = others(1)[0].losing(5, from: .server).server(.filler(300_000)).packets
    let packets = request.prefix(3) + request.dropFirst(4) + download + [request[3]]
    let flows = try TestCapture(Array(packets)).flows(limits: limits(heldBytes: 200_000))
    #expect(flows.map(\.targets) == [["/1"], []])
    #expect(flows.map { $0.gaps.contains(.limitReached) } == [false, true])
  }

  @Test func aLimitIsReportedThoughItLeftNothingToRecognise() throws {
    var flow = FlowFacts.silent(port: 80)
    flow.resolvedName = HostName("a.example")
    flow.gaps = [.limitReached]
    let warning = try Replay().report([flow]).warnings.first { $0.kind == .limitReached }
    #expect(warning?.message.contains("1 flow to a.example reached a limit") == true)
  }

  /// Each connection keeps over 2,000 bytes, and none is over the count of open flows.
  @Test(arguments: ["long target", "deflate", "HTTP/2"], [1 << 20, 8000])
  func whatOpenFlowsKeepIsBounded(kind: String, stateBytes: Int) throws {
    let packets = others(12).flatMap { link in
      switch kind {
      case "long target":
        link.client(.request("http://a.example/" + String(repeating: "x", count: 2000))).packets
      case "deflate":
        link.client(.request("http://a.example/", headers: ["Upgrade: websocket"]))
          .server(.head(["HTTP/1.1 101 OK", "Upgrade: websocket"])).client([0xC1, 1, 0]).packets
      default: link.client("PRI * HTTP/2.0\r\n\r\nSM\r\n\r\n").packets
      }
    }
    let flows = try TestCapture(packets).flows(
      limits: limits(openFlows: 99, stateBytes: stateBytes))
    #expect(flows.count == 12)
    #expect(flows.contains { $0.gaps.contains(.limitReached) } == (stateBytes == 8000))
  }

  @Test func theAliasesOfAHostOutliveAnyNumberOfLookups() throws {
    let table = NameTable()
    func lookUp(_ name: String) throws {
      let message = [UInt8].dnsAnswer(name, via: ["edge.b.example"], is: ["192.0.2.9"])
      table.add(try DNSAnswer(parsing: Reader(message)))
    }
    for name in ["used.example", "unused.example"] { try lookUp(name) }
    table.noteConnection(to: HostName("used.example"))
    for number in 0..<2 * NameTable.aliasLimit { try lookUp("n\(number).example") }
    try lookUp("late.example")
    let aliases = table.aliases
    #expect(
      ["used", "unused", "late"].map { aliases[HostName("\($0).example")] != nil } == [
        true, false, true,
      ])
    #expect(aliases.count <= 2 * NameTable.aliasLimit + 1)
  }

  @Test func chainsWithTheSameDatesHashApart() {
    let hashes = (0..<100).map { CertificateChain(digests: ["\($0)"], paths: []).hashValue }
    #expect(Set(hashes).count == 100)
  }
}
