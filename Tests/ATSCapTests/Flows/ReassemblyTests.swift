import ATSCapCaptureFile
import ATSCapFacts
import ATSCapWire
import Testing

@testable import ATSCapFlows

/// Writes down what a client's stream delivers: its text, `[3]` for a gap, `[?]` for an unknown one.
private final class Notebook: FlowConsumer, FlowAnalyzer {
  var text = ""
  var outlines: [FlowOutline] = []
  var heldBytes: Int { 0 }

  init(_ packets: [TestPacket], snapLength: Int = .max) {
    var tracker = FlowTracker(consumer: self)
    for packet in packets {
      let bytes = Array(packet.ip.prefix(snapLength))
      tracker.receive(
        Packet(
          Reader(bytes), originalLength: packet.ip.count, link: .raw, frame: 1,
          seconds: packet.seconds))
    }
    _ = tracker.finish()
  }

  func makeAnalyzer(for flow: FlowOutline) -> any FlowAnalyzer { self }
  func finish(_ flow: FlowOutline, analyzer: (any FlowAnalyzer)?) { outlines.append(flow) }
  func shed() {}

  func receive(_ bytes: Reader, from side: Side, at moment: Moment) -> Interest {
    if side == .client { text += bytes.text }
    return .both
  }

  func skip(missing count: Int?, from side: Side) -> Interest {
    if side == .client { text += "[\(count.map(String.init) ?? "?")]" }
    return .both
  }
}

@Suite struct ReassemblyTests {
  private let link = Conversation()

  private func data(_ text: String, at offset: Int, flags: Conversation.Flags = .ack) -> TestPacket
  {
    link.segment(from: .client, at: offset, .text(text), flags: flags)
  }

  /// Each segment is its offset and then its text.
  @Test(
    arguments: [
      ("0ab 2cd", "abcd"), ("2cd 0ab", "abcd"), ("0ab 0AB 2cd", "abcd"), ("0abc 1BCd", "abcd"),
      ("0abcd 1BC", "abcd"), ("2cd 0ABCDE", "ABCDE"), ("2cde 0ABC", "ABCde"),
      ("2cd 2CD 0ab", "abcd"), ("2c 2CD 0ab", "abcD"), ("3de 2CD 0ab", "abCDe"),
      ("4e 2c 3d 1b 0a", "abcde"), ("0ab 5fg", "ab[3]fg"), ("3d", "[3]d"),
      ("0a 2c 5f 1b", "abc[2]f"), ("2cd 3DE", "[2]cdE"),
    ], [1000, UInt32.max - 2, 0x7FFF_FFFD])
  func overlaps(_ row: (segments: String, stream: String), initialSequence: UInt32) {
    let link = Conversation(initialSequence: initialSequence)
    let segments = row.segments.split(separator: " ").map {
      link.segment(from: .client, at: Int($0.prefix(1)) ?? 0, Array($0.utf8.dropFirst()))
    }
    #expect(Notebook(link.packets + segments).text == row.stream)
  }

  @Test func withoutASYNTheLowestBytesComeFirst() {
    #expect(Notebook([data("cd", at: 2), data("ab", at: 0)]).text == "[?]abcd")
  }

  @Test func aSYNCapturedLateStillOpensTheStream() {
    let notebook = Notebook([data("cd", at: 2)] + link.packets.reversed() + [data("ab", at: 0)])
    #expect(notebook.text == "abcd" && notebook.outlines.count == 1)
  }

  @Test func fastOpenDataCountsOnce() {
    let packets = [data("ab", at: -1, flags: .syn), link.packets[1], data("abcd", at: 0)]
    #expect(Notebook(packets).text == "abcd")
  }

  @Test func keepAlivesAndResetsAddNothing() {
    let packets = [
      data("?", at: -1), data("ab", at: 0), data("?", at: 1), data("no", at: 2, flags: .reset),
    ]
    #expect(Notebook(link.packets + packets).text == "ab")
  }

  @Test func aSnapLengthLeavesGapsOfKnownSize() {
    let packets = link.packets + [data("abcde", at: 0), data("ijk", at: 8), data("fgh", at: 5)]
    #expect(Notebook(packets, snapLength: 42).text == "ab[3]fg[1]ij[1]")
  }

  @Test(arguments: [0..<3, 1..<3, 0..<1]) func theSYNTellsWhoServes(kept: Range<Int>) {
    let packets = Conversation(to: "203.0.113.10:60000", from: 80).packets[kept]
    #expect(Notebook(Array(packets)).outlines.map(\.server.port) == [60_000])
  }

  @Test(arguments: [true, false], [500, 900_000_000] as [UInt32])
  func reusedPortsMakeANewFlow(wasClosed: Bool, initialSequence: UInt32) throws {
    let first = link.client(.request("http://a.example/1")).server(.response())
    let second = Conversation(initialSequence: initialSequence)
      .client(.request("http://a.example/2"))
      .server(.response(302, headers: ["Location: http://b.example/"]))
    let capture = TestCapture(wasClosed ? first.closed() : first, second)
    #expect(try capture.flows().map(\.targets) == [["/1"], ["/2"]])
    let answers = try TestCapture(capture.packets.filter { $0.sender == .server }).flows()
    #expect(answers.map { $0.http.flatMap(\.insecureRedirects).count } == [0, 1])
  }

  /// The second's sequence numbers lie ahead of the first's, or behind them.
  @Test(
    arguments: [(0x2000_0000, true), (0xC000_0000, true), (0xC000_0000, false), (9000, false)]
      as [(UInt32, Bool)])
  func dataAfterTheEndMakesANewFlowWithoutItsSYNs(initialSequence: UInt32, wasReset: Bool) throws {
    let request = [UInt8].request("http://a.example/1")
    let open = link.client(request).server(.response())
    let reset = open.segment(from: .client, at: request.count, flags: .reset)
    let first = wasReset ? open.packets + [reset] : open.closed().packets
    let second = Conversation(initialSequence: initialSequence)
      .client(.request("http://b.example/2")).server(.response())
    let capture = TestCapture(first + second.packets.dropFirst(2))
    #expect(try capture.flows().map(\.targets) == [["/1"], ["/2"]])
    // A late retransmission is no new connection.
    #expect(try TestCapture(first + open.packets.dropFirst(3)).flows().map(\.targets) == [["/1"]])
  }

  /// The capture lacks the end of the first connection too.
  @Test(arguments: [0x2000_0000, 0xC000_0000] as [UInt32], [true, false])
  func dataFromFarAwayMakesANewFlow(initialSequence: UInt32, firstIsTLS: Bool) throws {
    let first =
      firstIsTLS
      ? Conversation.tls("a.example").packets.dropLast(2)
      : link.client(.request("http://a.example/1")).server(.response()).packets[...]
    let second = Conversation(initialSequence: initialSequence).client(
      .request("http://b.example/2"))
    let flows = try TestCapture(Array(first + second.packets.dropFirst(2))).flows()
    #expect(flows.count == 2 && flows.last?.targets == ["/2"])
  }

  @Test func aLongGapInOneDirectionStaysOneFlow() throws {
    let download = link.client("a").server("b").losing(1 << 26, from: .server).server("c").client(
      "d")
    #expect(Notebook(download.packets).outlines.count == 1)
  }

  @Test(arguments: [(0, "ab"), (1, "ab"), (2, "ab[2]")])
  func aFINShowsThatTheLastBytesWereLost(count: Int, stream: String) {
    #expect(
      Notebook(link.client("ab").losing(count, from: .client).closed().packets).text == stream)
  }

  @Test(arguments: 0..<3) func aLostRequestLeavesAGap(situation: Int) throws {
    let request = [UInt8].request("http://a.example/")
    let (answered, lost) = (
      link.client(request).server(.response()), link.losing(40, from: .client)
    )
    let whole = [answered.losing(40, from: .client), lost, lost.client(request)][situation].closed()
    #expect(try whole.facts().gaps == [.missingBytes])
    #expect(try answered.closed().facts().gaps == [])
  }

  @Test(arguments: [-5, 5], [true, false])
  func aJoinedCaptureMayRepeatPortsAndNumbers(delay: Int, wasClosed: Bool) throws {
    let first = TestCapture(.http("http://a.example/1")).packets.dropLast(wasClosed ? 0 : 2)
    let second = TestCapture(.http("http://b.example/2")).at(seconds: first[0].seconds + delay)
    #expect(
      try TestCapture(Array(first) + second.packets).flows().flatMap(\.targets).sorted() == [
        "/1", "/2",
      ])
  }

  /// Some stacks, and most generators, begin every connection at the same number.
  @Test func aClosedFlowMayBeReopenedAtTheSameSequenceNumber() throws {
    let first = TestCapture(.http("http://a.example/1"))
    let second = TestCapture(.http("http://b.example/2")).at(seconds: first.packets[0].seconds + 5)
    #expect(
      try TestCapture(first.packets + second.packets).flows().map(\.targets) == [["/1"], ["/2"]])
    #expect(try TestCapture(first.packets + first.packets).flows().map(\.targets) == [["/1"]])
  }

  @Test(arguments: [0, 1]) func waitingForAGapHasLimits(excess: Int) {
    let size = TCPStream.byteLimit / 128 - TCPStream.segmentOverhead
    for (count, size) in [(TCPStream.segmentLimit + excess, 1), (128 + excess, size)] {
      let later = (0..<count).map { link.segment(from: .client, at: 1 + $0 * size, .filler(size)) }
      let notebook = Notebook(link.packets + later + [data("a", at: 0)])
      #expect(notebook.text.hasPrefix(excess == 0 ? "a" : "[1]"))
      #expect(notebook.outlines.map(\.reachedLimit) == [excess == 1])
    }
  }
}
