import ATSCapFacts
import ATSCapWire
import Foundation
import Testing

@testable import ATSCapCaptureFile

@Suite struct CaptureReadingTests {
  private let load = TestCapture(.http("http://a.example/"))

  @Test func everyContainerGivesTheSameFlows() throws {
    let pcap = load.pcap()
    let forms = [
      "big-endian": load.pcap(order: .big), "pcapng": load.pcapng(),
      "nanoseconds": .u32(0xA1B2_3C4D, .little) + pcap.dropFirst(4),
      "gzip": gzip(pcap), "gzipped pcapng": gzip(load.pcapng()),
      "gzip members": pcap.pieces(of: 7).flatMap(gzip), "padded gzip": gzip(pcap) + .filler(512),
    ]
    let expected = try CaptureReading(pcap).flows
    #expect(expected.map(\.targets) == [["/"]])
    for (name, file) in forms {
      let reading = try CaptureReading(file)
      #expect(reading.flows == expected && reading.summary.damage == nil, "\(name)")
    }
  }

  /// Offload and merging make such files, and Wireshark reads them whole.
  @Test func packetsLongerThanTheStatedSnapLengthAreKept() throws {
    var file = load.pcap()
    file.replaceSubrange(16..<20, with: [UInt8].u32(48, .little))
    #expect(try CaptureReading(file).flows == CaptureReading(load.pcap()).flows)
  }

  @Test func sectionsKeepTheirOwnByteOrderAndInterfaces() throws {
    var file = PcapngWriter()
    for (index, packet) in load.packets.enumerated() {
      file.order = index % 2 == 0 ? .big : .little
      file.section()
      for _ in 0..<index { file.interface(link: 1) }
      file.interface(link: 101)
      file.block(0x8000_0002, .filler(24))
      file.packet(packet.ip, interface: index)
    }
    #expect(try CaptureReading(file.bytes).flows == load.flows())
  }

  @Test func simpleAndObsoletePacketBlocksAreRead() throws {
    var file = PcapngWriter()
    file.section()
    file.interface(link: 101)
    for packet in load.packets {
      let length = [UInt8].u32(packet.ip.count, .little)
      if packet.sender == .client {
        file.block(3, length + packet.ip)
      } else {
        file.block(2, .joining([0, 0, 9, 0], .filler(8), length, length, packet.ip))
      }
    }
    #expect(try CaptureReading(file.bytes).flows.first?.requests.map(\.status) == [200])
  }

  @Test(
    arguments: [
      ([9: [9]], 1_700_000_000_000_000_000, 1_700_000_000),
      ([9: [0x8A]], 1_700_000_000 << 10, 1_700_000_000),
      ([14: .number(1_700_000_000, size: 8, .little)], 5_000_000, 1_700_000_005),
      ([:], 0, nil), ([:], 86_400_000_000, nil), ([9: [0x7F]], -1, nil),
    ] as [(PcapngWriter.Options, Int, Int?)])
  func timestamps(options: PcapngWriter.Options, ticks: Int, seconds: Int?) throws {
    var file = PcapngWriter()
    file.section()
    file.interface(link: 101, options: options)
    file.packet(load.packets[0].ip, ticks: ticks)
    #expect(try CaptureReading(file.bytes).flows.map(\.start.time?.seconds) == [seconds])
  }

  @Test func aFileCutAnywhereGivesItsWholePacketsOrAnError() throws {
    for file in [load.pcap(), load.pcapng(), gzip(load.pcap())] {
      var counts: [Int] = []
      for length in stride(from: 1, to: file.count, by: 10) {
        do {
          let summary = try CaptureReading(Array(file.prefix(length))).summary
          counts.append(summary.packetCount)
          // Between two packets of a pcap file, nothing shows that there were more.
          #expect(summary.damage?.hasSuffix("cut short") ?? (file[0] == 0xD4))
        } catch is InputError {
          #expect(counts.allSatisfy { $0 == 0 })
        }
      }
      #expect(counts == counts.sorted() && counts.last ?? 0 >= load.packets.count - 1)
    }
  }

  @Test(arguments: [0, 4]) func blockSizeLimit(excess: Int) throws {
    var file = PcapngWriter(bytes: load.pcapng())
    file.block(0x99, .filler(BlockStream.blockLimit - 12 + excess))
    file.packet(load.packets[0].ip)
    let summary = try CaptureReading(file.bytes).summary
    #expect(summary.packetCount == load.packets.count + (excess == 0 ? 1 : 0))
    #expect(summary.damage?.contains("the limit is 16 MiB") == (excess == 0 ? nil : true))
  }

  @Test func aPacketOfAnUnknownInterfaceIsCountedAndPassedOver() throws {
    var file = PcapngWriter(bytes: load.pcapng())
    file.packet([0x45], interface: 7)
    file.packet(load.packets[0].ip)
    let summary = try CaptureReading(file.bytes).summary
    #expect(summary.packetCount == load.packets.count + 1)
    #expect(summary.gaps(in: "a").map(\.count) == [1] && summary.damagedBlocks == 1)
  }

  @Test(arguments: [(0x99, 1), (4, 0), (0xBAD, 0), (0x8000_0002, 0)])
  func aBlockThatMayHoldPacketsIsCounted(type: Int, count: Int) throws {
    var file = PcapngWriter(bytes: load.pcapng())
    file.block(type, .filler(40))
    #expect(try CaptureReading(file.bytes).summary.gaps(in: "a").compactMap(\.count).total == count)
  }

  @Test func packetsThatTheCaptureToolDroppedAreCounted() throws {
    var file = PcapngWriter(bytes: load.pcapng())
    for total in [0, 3, 5] {
      file.block(
        5, .filler(12), options: [5: .number(total, size: 8, .little), 7: .filler(8, 0xFF)])
    }
    #expect(try CaptureReading(file.bytes).summary.gaps(in: "a").map(\.count) == [5])
  }

  @Test(arguments: [0, 512]) func whatFollowsGzipIsNotPassedOver(padding: Int) throws {
    let file = gzip(load.pcap()) + .filler(padding) + load.pcap()
    #expect(try CaptureReading(file).summary.damage == "its gzip data is damaged")
  }

  @Test func damagedGzipIsNamed() throws {
    var file = gzip(load.pcap())
    file[file.count - 6] ^= 1
    #expect(try CaptureReading(file).summary.damage == "its gzip data is damaged")
  }

  @Test(
    arguments: [
      ([], "is empty"), (.text("hello"), "not a capture"), (.text("bplist00"), "property list"),
      (.hex("504b0304"), "ZIP"), (.hex("28b52ffd"), "compressed"), (.text("<HTML>"), "web page"),
      (.text("CLIENT_RANDOM 00"), "key log"), (.text(#"{"schemaVersion":1}"#), "report"),
      (.text("version https://git-lfs"), "LFS"), (.hex("d4c3b2a1 0200"), "cut short"),
      (.hex("d4c3b2a1 0300 0000") + .filler(16), "version"),
      (.hex("0a0d0d0a 1c000000 00000000"), "damaged"), (.hex("1f8b08"), "cut short"),
    ] as [([UInt8], String)])
  func unusableFilesGetOneLine(content: [UInt8], cause: String) throws {
    let scratch = try Scratch()
    let path = try scratch.write("run.pcap", content)
    let run = Tool("analyze", path)
    #expect(run.status == 2 && run.output.isEmpty && run.errors.count { $0 == "\n" } == 1)
    #expect(run.errors.contains(path) && run.errors.contains(cause))
    #expect(Tool("flows", scratch.path + "/absent").errors.contains("no such file"))
  }

  @Test func aCaptureCutShortIsJudgedWithAWarning() throws {
    let scratch = try Scratch()
    let report = try analyze(scratch.write("run", load.pcapng().dropLast(5)))
    #expect(report.outcome == .fail && report.warnings.contains { $0.kind == .damagedInput })
  }

  @Test func aCaptureWithoutPacketsIsInconclusive() throws {
    let scratch = try Scratch()
    for file in [TestCapture([]).pcap(), TestCapture([]).pcapng()] {
      #expect(Tool("analyze", try scratch.write("run", file)).status == 3)
    }
  }

  @Test func partsAreReadAsOneRecording() throws {
    let scratch = try Scratch()
    let packets = Conversation().client(.request("http://a.example/"), size: 20).packets
    let first = try scratch.write("1", TestCapture(Array(packets.prefix(4))).pcap())
    let second = try scratch.write("2", TestCapture(Array(packets.dropFirst(4))).pcapng())
    #expect(try analyze(first, second, "--parts").hosts.map(\.host) == ["a.example"])
    #expect(try !analyze(first, second).hosts.map(\.host).contains("a.example"))
  }

  @Test func olderLayoutsOfPcapAreRead() throws {
    func file(magic: Int, minor: Int, record: (_ length: Int) -> [Int]) -> [UInt8] {
      // The top bits of the link type announce a frame check sequence.
      let header = [magic, minor << 16 | 2, 0, 0, 65_535, 0x2400_0065]
      return load.packets.reduce(header.flatMap { [UInt8].u32($0, .little) }) { file, packet in
        file + ([packet.seconds, 0] + record(packet.ip.count)).flatMap { [UInt8].u32($0, .little) }
          + packet.ip
      }
    }
    let modified = file(magic: 0xA1B2_CD34, minor: 4) { [$0, $0 + 4, 1, 0x0800] }
    let swapped = file(magic: 0xA1B2_C3D4, minor: 2) { [$0 + 4, $0] }
    #expect(try CaptureReading(modified).flows == load.flows())
    #expect(try CaptureReading(swapped).flows == load.flows())
  }

  @Test(arguments: [0, 1]) func aPcapPacketIsLimited(excess: Int) throws {
    let large = TestPacket(ip: .filler(PcapReader.packetLimit + excess))
    let reading = try CaptureReading(TestCapture(load.packets + [large]).pcap(snapLength: 1 << 21))
    #expect(reading.summary.packetCount == load.packets.count + 1 - excess)
    #expect(
      reading.summary.damage
        == (excess == 0 ? nil : "it is damaged (a packet claims 1048577 bytes)"))
  }
}

extension FlowFacts {
  var targets: [String] { requests.map(\.target) }
}
