import ATSCapFacts
import ATSCapReporting
import Testing

@testable import ATSCapAnalyzers

@Suite struct LongConnectionTests {
  private static func request(_ number: Int) -> HTTPRequest {
    HTTPRequest(
      moment: Moment(frame: number), version: number % 3 == 0 ? .http2 : .http1, method: "GET",
      host: number % 2 == 0 ? nil : "a.example", target: "/é\(number)\"requests\": []")
  }

  @Test func onlyTheNewerRequestsStayInMemory() throws {
    let shelf = RequestShelf()
    var list = RequestList(shelf: shelf)
    var expected = (0..<12_000).map(Self.request)
    for index in expected.indices {
      list.set(status: 204, at: list.append(expected[index]))
      expected[index].status = 204
    }
    list.set(status: 500, at: 0)
    #expect(list.held.count <= RequestList.heldLimit / 256)
    #expect(try list.shelved.flatMap(shelf.requests) + list.held == expected)
  }

  /// The listing of a flow is the same, however its requests were kept.
  @Test(arguments: [true, false]) func shelvedRequestsAreListedInPlace(asJSON: Bool) {
    let all = (0..<9).map(Self.request)
    let texts = [[], [0..<1, 1..<6]].map { (batches: [Range<Int>]) in
      var flow = FlowFacts.cleartext("a.example", leaks: [.advertisingID])
      flow.shelvedRequests = batches
      flow.requests = Array(all.dropFirst(batches.last?.upperBound ?? 0))
      var listing = FlowListing(asJSON: asJSON, inColor: false)
      var text = ""
      listing.write(flow, fetching: { Array(all[$0]) }, to: { text += $0 })
      return text
    }
    #expect(texts[0] == texts[1] && texts[0].ranges(of: "GET").count == all.count)
  }

  @Test func flowsListsALongConnectionOnce() throws {
    let padding = String(repeating: "x", count: 40_000)
    let link = (0..<60).reduce(Conversation()) {
      $0.client(.request("http://a.example/\($1)?\(padding)"), size: 60_000).server(.response(404))
    }
    let scratch = try Scratch()
    let run = Tool(
      "flows", try scratch.write("run.pcap", TestCapture(link).pcap()), "--format", "json")
    let lines = run.output.utf8.split(separator: 0x0A).map { String(decoding: $0, as: UTF8.self) }
    #expect(lines.count { $0.hasSuffix(#""status": 404"#) } == 60)
    #expect(lines.count { $0.hasSuffix(#""protocol": "http","#) } == 1)
  }
}
