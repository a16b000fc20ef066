import ATSCapCaptureFile
import ATSCapFacts
import ATSCapWire
import Testing

@Suite struct WritingTests {
  private static let moment: UInt64 = 1_767_225_600_250_000

  private func add(_ conversation: Conversation, to writer: inout CaptureWriter, link: LinkType) {
    for packet in conversation.packets {
      let frame = (link == .null ? [2, 0, 0, 0] : []) + packet.ip
      writer.add(
        packet: Reader(frame), link: link, microseconds: Self.moment,
        owner: ProcessOwner(process: packet.process, effective: packet.effective))
    }
  }

  @Test func linksProcessesAndTimesAreReadBack() throws {
    var writer = CaptureWriter(application: "test", comments: ["odd"], deviceOS: "iOS 18.6")
    add(.http("http://a.example/1", from: 50_001, process: "Shop"), to: &writer, link: .raw)
    let firstPart = writer.takeBytes()
    add(
      .http("http://b.example/22", from: 50_002, process: "nsurlsessiond", effective: "Shop"),
      to: &writer, link: .null)
    add(.http("http://c.example/333", from: 50_003), to: &writer, link: .raw)
    let reading = try CaptureReading(firstPart + writer.takeBytes())
    #expect(reading.flows.map(\.targets) == [["/1"], ["/22"], ["/333"]])
    #expect(
      reading.flows.map(\.owner) == [
        ProcessOwner(process: "Shop"), ProcessOwner(process: "nsurlsessiond", effective: "Shop"),
        nil,
      ])
    #expect(reading.flows.allSatisfy { $0.start.time?.iso8601 == "2026-01-01T00:00:00Z" })
    #expect(reading.summary.deviceOS == "iOS 18.6")
    #expect(reading.summary.damage == nil)
  }

  @Test func aKeyLogAndACutPacketAreReadBack() throws {
    var writer = CaptureWriter(application: "test")
    writer.add(keyLog: "CLIENT_RANDOM 1 2\n")
    writer.add(packet: Reader(literal: "abcde"), link: .raw, microseconds: 0, missing: 7)
    let scratch = try Scratch()
    var (secrets, packets) = ([String](), [String]())
    _ = try CaptureInput(path: scratch.write("cut.pcapng", writer.takeBytes()))
      .readPackets(
        owners: OwnerTable(), onSecrets: { secrets.append($0.text) },
        onPacket: { packets.append("\($0.bytes.text) and \($0.missing) more") })
    #expect(secrets == ["CLIENT_RANDOM 1 2\n"])
    #expect(packets == ["abcde and 7 more"])
  }
}
