import ATSCapFacts
import Testing

@testable import ATSCapCaptureFile

/// Files that `cat` made of several captures.
@Suite struct JoinedCaptureTests {
  private func forms(of host: String, port: UInt16) -> [[UInt8]] {
    let capture = TestCapture(.http("http://\(host)/\(host)", from: port))
    let nanoseconds = [UInt8].u32(0xA1B2_3C4D, .little) + capture.pcap().dropFirst(4)
    let framed = capture.pcap(link: 0) { [2, 0, 0, 0] + $0.ip }
    return [capture.pcap(), capture.pcap(order: .big), nanoseconds, framed, capture.pcapng()]
  }

  @Test func everyPairOfFormatsIsReadWhole() throws {
    for first in forms(of: "a", port: 50_000) {
      for second in forms(of: "b", port: 50_001) {
        let reading = try CaptureReading(first + TestCapture([]).pcap() + second)
        #expect(reading.flows.map(\.targets) == [["/a"], ["/b"]])
        #expect(reading.summary.gaps(in: "") == [] && reading.summary.packetCount == 14)
      }
    }
  }

  @Test(arguments: [1, 5, 20, 39, 45, 50]) func aCaptureAfterACutOneIsRead(cut: Int) throws {
    for first in forms(of: "a", port: 50_000) {
      for second in forms(of: "b", port: 50_001) {
        let reading = try CaptureReading(first.dropLast(cut) + second)
        #expect(reading.flows.map(\.targets) == [["/a"], ["/b"]])
        #expect(reading.summary.damage != nil)
      }
    }
  }

  /// Around the first peek at the file, and the end of the first `ReadWindow`.
  @Test(arguments: [4096, 256 << 10, 4096 + (256 << 10)]) func aSeamMayLieAcrossTwoReads(edge: Int)
    throws
  {
    let second = forms(of: "b", port: 50_001)[0]
    for length in stride(from: edge - 18, through: edge + 2, by: 4) {
      let sizes = [length / 2, length - length / 2 - 24 - 2 * 16]
      let first = TestCapture(sizes.map { TestPacket(ip: .filler($0)) }).pcap()
      #expect(try CaptureReading(first + second).flows.map(\.targets) == [["/b"]])
    }
  }

  @Test func aCaptureInsideAPacketIsNoSeam() throws {
    let download = Conversation.http(
      "http://a/a", response: .response(body: forms(of: "b", port: 1)[0]))
    let reading = try CaptureReading(TestCapture(download).pcap())
    #expect(reading.flows.map(\.targets) == [["/a"]] && reading.summary.damage == nil)
  }

  @Test(arguments: [0, 1]) func joinsAreLimited(excess: Int) throws {
    let empty = TestCapture([]).pcap()
    let file = repeatElement(empty, count: CaptureInput.joinLimit - 1 + excess).joined()
    let reading = try CaptureReading(file + forms(of: "b", port: 50_001)[0])
    #expect(reading.flows.count == 1 - excess)
    #expect(reading.summary.gaps(in: "").map(\.extent) == (excess == 0 ? [] : [.whole]))
  }
}
