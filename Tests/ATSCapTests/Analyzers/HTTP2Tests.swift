import ATSCapFacts
import Testing

@testable import ATSCapAnalyzers

@Suite struct HTTP2Tests {
  private let preface = [UInt8].text("PRI * HTTP/2.0\r\n\r\nSM\r\n\r\n")
  private let body = [UInt8].text(#"{"email":"jo.doe@mailbox.org"}"#)

  private func frame(_ kind: UInt8, flags: UInt8 = 0, stream: Int = 1, _ payload: [UInt8] = [])
    -> [UInt8]
  {
    .joining(.number(payload.count, size: 3), [kind, flags], .u32(stream), payload)
  }

  /// Each field is also added to HPACK's table, where the last is number 62 (0xBE).
  private func fields(_ pairs: KeyValuePairs<String, String>) -> [UInt8] {
    pairs.flatMap { [0x40] + [UInt8].text($0).counted(1) + [UInt8].text($1).counted(1) }
  }

  private var post: [UInt8] {
    fields([":method": "POST", ":path": "/", ":authority": "a.example"])
  }
  private var opened: Conversation { Conversation().client(preface + frame(4, stream: 0)) }

  @Test func aRealClient() throws {
    let flow = try #require(try CaptureReading(path: lab("h2c-prior-knowledge.pcap")).flows.first)
    #expect(flow.targets == ["/v1/feed"] && flow.requests.map(\.version) == [.http2])
    #expect(flow.http.map(\.host?.description) == ["h2c-prior-knowledge.lab.example.com"])
  }

  @Test(arguments: [1, 1400]) func interleavedStreamsPaddingAndContinuation(size: Int) throws {
    let requests = [UInt8].joining(
      frame(1, flags: 0x28, .joining([2], .filler(5), Array(post.prefix(9)), [0, 0])),
      frame(9, flags: 4, Array(post.dropFirst(9))), frame(0, Array(body.prefix(14))),
      frame(1, flags: 5, stream: 3, [0x82, 0x85, 0xBE]),
      frame(0, flags: 9, .joining([1], Array(body.dropFirst(14)), [0])))
    let responses = [UInt8].joining(
      frame(5, flags: 4, .u32(2) + fields([":status": "404"])),
      frame(1, flags: 5, stream: 3, [0xBE]),
      frame(1, flags: 5, fields([":status": "302", "location": "http://b.example/"])))
    let flow = try opened.client(requests, size: size).server(responses, size: size).facts()
    #expect(flow.targets == ["/", "/index.html"] && flow.requests.map(\.status) == [302, 404])
    #expect(flow.http.map(\.requestCount) == [2] && flow.leakKinds == [.email])
    #expect(flow.http.flatMap(\.insecureRedirects).count == 1 && flow.gaps.isEmpty)
  }

  @Test func anUpgradeIsAnsweredOnStreamOne() throws {
    let flow = try Conversation().client(.request("http://a.example/", headers: ["Upgrade: h2c"]))
      .server(.head(["HTTP/1.1 101 OK", "Upgrade: h2c"]) + frame(1, flags: 5, [0x88]))
      .client(preface + frame(1, flags: 5, stream: 3, post)).facts()
    #expect(flow.requests.map(\.version) == [.http1, .http2] && flow.requests.first?.status == 200)
  }

  @Test func onlyAGapInsideDataIsSurvived() throws {
    let start = opened.client(frame(1, flags: 4, post) + frame(0, .filler(50)).prefix(20))
    let second = frame(1, flags: 5, stream: 3, post)
    let inside = try start.losing(39, from: .client).client(second).facts()
    #expect(inside.requests.count == 2 && inside.gaps == [.unreadBody])
    let beyond = try start.losing(40, from: .client).client(second).facts()
    #expect(beyond.requests.count == 1 && beyond.gaps.contains(.missingBytes))
  }

  @Test func aFrameThatTheCaptureEndsInIsSearched() throws {
    let data = frame(0, body + .filler(100, 0x20)).dropLast(50)
    #expect(try opened.client(frame(1, flags: 4, post) + data).facts().leakKinds == [.email])
  }

  @Test func badCompressionAndBombsAreReported() throws {
    let bomb = fields(["x": String(repeating: "x", count: 120)]) + .filler(3000, 0xBE)
    for block in [[0xFF, 0x7F], bomb] {
      let flow = try opened.client(frame(1, flags: 5, post) + frame(1, flags: 5, stream: 3, block))
        .facts()
      #expect(flow.requests.count == 1 && flow.gaps == [.malformed])
    }
  }

  /// Each request after the first takes three bytes, and stands for 60,000.
  @Test(arguments: [(2000, false), (2600, true)]) func growthOverAConnection(
    count: Int, isOver: Bool
  ) throws {
    let entry = [UInt8].hex("3fe1ff03 40 023a78 7fe1d303") + .filler(60_000, 0x78)
    let first = frame(1, flags: 5, entry + [0x82, 0x84])
    let rest = (0..<count).flatMap { frame(1, flags: 5, stream: 3 + 2 * $0, [0x82, 0x84, 0xBE]) }
    let flow = try opened.client(first + rest).facts()
    #expect((flow.requests.count <= count) == isOver && flow.gaps.isEmpty != isOver)
  }

  @Test(arguments: [0, 1]) func frameSizeLimit(excess: Int) throws {
    let data = frame(0, flags: 1, .filler(HTTP2Stream.frameLimit + excess))
    let requests = frame(1, flags: 4, post) + data + frame(1, flags: 5, stream: 3, post)
    let flow = try opened.client(requests, size: 60_000).facts()
    #expect(flow.requests.count == 2 && flow.gaps == (excess == 0 ? [] : [.unreadBody]))
  }

  @Test(arguments: [0, 1]) func openStreamLimit(excess: Int) throws {
    let count = MultiplexedMessages.streamLimit + excess
    let heads = (0..<count).flatMap { frame(1, flags: 4, stream: 2 * $0 + 1, post) }
    let flow = try opened.client(heads + frame(0, flags: 1, body)).facts()
    #expect(flow.requests.count == count)
    #expect(excess == 0 ? flow.leakKinds == [.email] : flow.gaps.contains(.limitReached))
  }

  /// Only the first request is to b.example, and it is answered last.
  @Test(arguments: [0, 1]) func unansweredRequestLimit(excess: Int) throws {
    let first = fields([":method": "GET", ":path": "/", ":authority": "b.example"])
    let later = (1..<MultiplexedMessages.streamLimit + excess).flatMap {
      frame(1, flags: 5, stream: 2 * $0 + 1, post)
    }
    let redirect = frame(1, flags: 5, fields([":status": "302", "location": "http://c.example/"]))
    let flow = try opened.client(frame(1, flags: 5, first) + later).server(redirect).facts()
    let redirected = flow.http.filter { !$0.insecureRedirects.isEmpty }.map(\.host?.description)
    #expect(redirected == [excess == 0 ? "b.example" : "a.example"])
    #expect(flow.gaps == (excess == 0 ? [] : [.limitReached]))
  }

  @Test func trailersAreSearched() throws {
    let trailers = frame(1, flags: 5, fields(["x-email": "jo.doe@mailbox.org"]))
    let flow = try opened.client(frame(1, flags: 4, post) + trailers).facts()
    #expect(flow.requests.count == 1 && flow.leakKinds == [.email] && flow.gaps.isEmpty)
  }

  @Test func aWebSocketOnAStreamIsSearched() throws {
    let connect = fields([":method": "CONNECT", ":protocol": "websocket", ":path": "/chat"])
    let masked = [0x81, 0x80 | UInt8(body.count), 1, 1, 1, 1] + body.map { $0 ^ 1 }
    let flow = try opened.client(frame(1, flags: 4, connect) + frame(0, masked)).facts()
    #expect(flow.leakKinds == [.email] && flow.gaps.isEmpty)
  }

  @Test func whatIsLeftUnreadIsAGap() throws {
    let tunnel = frame(1, flags: 4, fields([":method": "CONNECT"])) + frame(0, body)
    #expect(try opened.client(tunnel).facts().gaps == [.unreadBody])
    #expect(
      try opened.client(Array(frame(1, flags: 5, post).dropLast())).facts().gaps == [.missingBytes])
  }
}
