import ATSCapFacts
import ATSCapWire
import Testing

@testable import ATSCapCaptureFile

@Suite struct AppleCaptureTests {
  private let load = Conversation.http("http://a.example/")
  private let delegated = ProcessOwner(process: "nsurlsessiond", effective: "Shop")

  private func owner(in file: [UInt8]) throws -> ProcessOwner? {
    let flow = try #require(try CaptureReading(file).flows.first)
    #expect(flow.targets == ["/"])
    return flow.owner
  }

  @Test func processBlocksAreFoundByIndexWithinTheirSection() throws {
    let first = TestCapture(
      .http("http://a.example/", from: 50_001, process: "Mail"),
      .http("http://a.example/", from: 50_002, process: "nsurlsessiond", effective: "Shop"))
    let second = TestCapture(.http("http://a.example/", process: "Maps\0", effective: "Maps"))
    #expect(
      try CaptureReading(first.pcapng() + second.pcapng()).flows.map(\.owner) == [
        ProcessOwner(process: "Mail"), delegated, ProcessOwner(process: "Maps"),
      ])
  }

  /// Packets 0, 2 and 3 are the client's, and 1 and 4 the server's.
  @Test(arguments: 0..<5) func oneTellingPacketNamesTheFlow(place: Int) throws {
    let fallbacks: [(String?, String?)] = [
      (nil, nil), ("kernel_task", nil), ("kernel_task", "Shop"), ("nsurlsessiond", nil),
    ]
    for fallback in fallbacks {
      var packets = load.packets
      for index in packets.indices {
        (packets[index].process, packets[index].effective) =
          index == place ? ("nsurlsessiond", "Shop") : fallback
      }
      #expect(try owner(in: TestCapture(packets).pcapng()) == delegated)
    }
  }

  @Test(arguments: [0, 1]) func onLoopbackTheClientOwnsTheFlow(dropped: Int) throws {
    var packets = Conversation(to: "127.0.0.1:80", device: "127.0.0.1", process: "Shop")
      .client(.request("http://localhost/")).server(.response()).packets
    for index in packets.indices where packets[index].sender == .server {
      packets[index].process = "node"
    }
    #expect(try owner(in: TestCapture(Array(packets.dropFirst(dropped))).pcapng())?.name == "Shop")
  }

  @Test(
    arguments: [
      (
        "PID: 88, ProcName: nsurlsessiond, EPID: 5, EProcName: Shop, SVC: 0", "nsurlsessiond",
        "Shop"
      ),
      ("PID: 5, ProcName: Shop, Inc, EPID: 4294967295, EProcName: , SVC: 0", "Shop, Inc", nil),
      ("PID: 4294967295, ProcName: , EPID: 4294967295, EProcName: , SVC: 0", nil, nil),
      ("proc Shop:501, svc BE, out", "Shop", nil),
      ("proc My: App:501, eproc Shop:77, svc BE, in, flowid 0x1", "My: App", "Shop"),
      ("svc BE, in", nil, nil), ("look at this one", nil, nil),
    ] as [(String, String?, String?)])
  func comments(comment: String, process: String?, effective: String?) throws {
    var file = PcapngWriter()
    file.section()
    file.interface(link: 101)
    for packet in load.packets { file.packet(packet.ip, options: [1: .text(comment)]) }
    let found = try owner(in: file.bytes)
    #expect(found?.process == process && found?.effective == effective)
  }

  private func name(_ text: String, size: Int) -> [UInt8] { [UInt8].text(text).padded(to: size) }

  @Test(arguments: [149, 258], [108, 156, 172])
  func pktapVersion1(link: Int, length: Int) throws {
    let header = [UInt8].joining(
      .u32(length, .little), .u32(1, .little), .u32(0, .little), name("pdp_ip0", size: 24),
      .filler(20), name("nsurlsessiond", size: 32), name("Shop", size: length - 88))
    let frame: (TestPacket) -> [UInt8] = { header + [2, 0, 0, 0] + $0.ip }
    #expect(try owner(in: TestCapture(load).pcap(link: link, frame: frame)) == delegated)
    var file = PcapngWriter()
    file.section()
    file.interface(link: link)
    for packet in load.packets { file.packet(frame(packet)) }
    #expect(try owner(in: file.bytes) == delegated)
  }

  @Test(arguments: [true, false]) func pktapVersion2(isDelegated: Bool) throws {
    let header = [UInt8].joining(
      [64, 0, 0, 0, 40, isDelegated ? 56 : 0], .u16(12, .little), .filler(28),
      .u32(0x80002, .little), name("nsurlsessiond", size: 16), name("Shop", size: 8))
    let found = try owner(in: TestCapture(load).pcap(link: 149) { header + $0.ip })
    #expect(found == (isDelegated ? delegated : ProcessOwner(process: "nsurlsessiond")))
  }

  @Test func aSenselessPKTAPHeaderIsCounted() throws {
    let reading = try CaptureReading(TestCapture(load).pcap(link: 258) { .filler(60) + $0.ip })
    #expect(reading.flows.isEmpty && reading.losses.unknownLinks == [258: load.packets.count])
  }

  @Test(
    arguments: [
      ("iPhone14,2", "Darwin Kernel Version 23.6.0: Mon Jul", nil, "iOS 17.6"),
      ("iPad13,1", "Darwin 25.0.0", nil, "iOS 26.0"), ("arm64", "Darwin 24.1.0", nil, nil),
      ("artificial", "iOS", "iOS 18.6", "iOS 18.6"), ("x86_64", "Linux 6.1", "Linux 6.1", nil),
    ] as [(String, String, String?, String?)])
  func deviceOS(hardware: String, system: String, interface: String?, expected: String?) throws {
    var file = PcapngWriter()
    file.section(options: [2: .text(hardware), 3: .text(system)])
    file.interface(link: 1, options: interface.map { [12: .text($0)] } ?? [:])
    #expect(try CaptureReading(file.bytes).summary.deviceOS == expected)
  }

  @Test func zeroTimestampsLeaveDatesUnknown() throws {
    let scratch = try Scratch()
    let expired = Conversation().replaying(try recordedTurns(lab("expired.pcap")))
    let path = try scratch.write("run", TestCapture(expired).at(seconds: 0).pcap())
    let report = try analyze(path, "--trust", lab("root.pem"))
    #expect(report.hosts.map(\.verdict) == [.unverified])
    #expect(report.warnings.contains { $0.kind == .noClock })
  }
}
