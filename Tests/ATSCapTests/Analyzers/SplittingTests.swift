import ATSCapFacts
import Foundation
import Testing

/// However a stream is split, reordered, overlapped or repeated, its facts are the same.
@Suite struct SplittingTests {
  private static let recordings = [
    "tls12-rsa-good", "tls10", "client-alert", "connect-proxy", "tls13-good", "tls13-hello-retry",
    "h2-tls13", "h2c-prior-knowledge", "http-pipelined", "http-redirect", "websocket",
    "leak-email-gzip-chunked", "leak-location-form", "resume-ticket",
  ]

  @Test(arguments: recordings, [true, false])
  func recordedStreams(name: String, hasSYN: Bool) throws {
    let turns = try recordedTurns(lab(name + ".pcap"), flow: name == "resume-ticket" ? 1 : 0)
    let keyLog =
      name.contains("tls13")
      ? try String(contentsOfFile: lab(name + ".keylog"), encoding: .utf8) : ""
    try check(turns, keyLog: keyLog, hasSYN: hasSYN)
  }

  @Test(arguments: [true, false]) func socksAndPipelining(hasSYN: Bool) throws {
    try check(
      [
        (.client, [5, 1, 0]), (.server, [5, 0]),
        (.client, [5, 1, 0, 3] + [UInt8].text("a.example").counted(1) + [0, 80]),
        (.server, .hex("05 00 00 01 00000000 0000")),
        (.client, .request("http://a.example/1") + .request("http://a.example/2", body: [1, 2])),
        (.server, .response(body: .text("HTTP/1.1 500 No\r\n\r\n")) + .response(404)),
      ], hasSYN: hasSYN)
  }

  private func check(_ turns: [Turn], keyLog: String = "", hasSYN: Bool) throws {
    let expected = essence(of: try Conversation().replaying(turns).facts(keyLog: keyLog))
    #expect(expected.tls?.serverHello != nil || expected.requests.first?.status != nil)
    // Under TLS 1.3 only decryption shows the certificates.
    #expect(keyLog.isEmpty || expected.tls?.chain != nil)
    for seed in 0..<6 {
      var random = SeededRandom(seed: seed)
      var link = Conversation(initialSequence: .max - UInt32.random(in: 0...900, using: &random))
      if !hasSYN { link.packets = [] }
      var sent = Sided(both: 0)
      for (sender, bytes) in turns {
        let longest = [1 + bytes.count / 200, 40, 900][seed % 3]
        var segments = ranges(covering: bytes.count, longest: longest, &random)
        // Without a SYN, the first bytes must come soon enough to be known for the first.
        let settled = hasSYN || sent[sender] > 0 ? 0 : min(8, segments.count)
        segments[..<settled].shuffle(using: &random)
        segments[settled...].shuffle(using: &random)
        link.packets += segments.map {
          link.segment(from: sender, at: sent[sender] + $0.lowerBound, Array(bytes[$0]))
        }
        sent[sender] += bytes.count
      }
      #expect(essence(of: try link.facts(keyLog: keyLog)) == expected, "seed \(seed)")
    }
  }

  /// In order, with some that overlap their neighbours and some repeated.
  private func ranges(covering count: Int, longest: Int, _ random: inout SeededRandom)
    -> [Range<Int>]
  {
    var ranges: [Range<Int>] = []
    while case let start = ranges.last?.upperBound ?? 0, start < count {
      let end = min(count, start + Int.random(in: 1...longest, using: &random))
      let overlap = Int.random(in: 0..<4, using: &random) == 0 ? longest / 2 : 0
      let copies = Int.random(in: 0..<8, using: &random) == 0 ? 2 : 1
      ranges += repeatElement(max(0, start - overlap)..<end, count: copies)
    }
    return ranges
  }

  /// Without frame numbers, which do depend on the packets.
  private func essence(of flow: FlowFacts) -> FlowFacts {
    let start = Moment(frame: 0)
    var facts = flow
    (facts.start, facts.sawOpening) = (start, true)
    facts.tls?.clientHello?.moment = start
    facts.tls?.serverHello?.moment = start
    facts.tls?.alert?.moment = start
    facts.tls?.chainMoment = nil
    for index in facts.requests.indices {
      facts.requests[index].moment = start
      for leak in facts.requests[index].leaks.indices {
        facts.requests[index].leaks[leak].moment = start
      }
    }
    for index in facts.http.indices {
      facts.http[index].start = start
      facts.http[index].firstRequest?.moment = start
      for leak in facts.http[index].leaks.indices { facts.http[index].leaks[leak].moment = start }
      for id in facts.http[index].identifiers.indices {
        facts.http[index].identifiers[id].moment = start
      }
    }
    return facts
  }
}
