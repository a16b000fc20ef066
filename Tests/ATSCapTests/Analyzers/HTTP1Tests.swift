import ATSCapFacts
import ATSCapLeaks
import Testing

@testable import ATSCapAnalyzers

extension FlowFacts {
  var leakKinds: [LeakKind] { http.flatMap(\.leaks).map(\.value.kind) }
}

@Suite struct HTTP1Tests {
  private let link = Conversation(to: "203.0.113.10:8080")
  private let next = [UInt8].request("http://b.example/next")
  private let email = [UInt8].text("email=jo.doe%40mailbox.org")

  /// Each is followed by a second exchange, which is read only if the first is framed rightly.
  @Test(
    arguments: [
      ("GET / HTTP/1.1\r\n\r\n", "HTTP/1.1 200 OK\r\nContent-Length: 12\r\n\r\nHTTP/1.1 500"),
      ("GET / HTTP/1.0\n\n\r\n", "HTTP/1.0 200\ncontent-length:0\n\n"),
      ("HEAD / HTTP/1.1\r\n\r\n", "HTTP/1.1 200 OK\r\nContent-Length: 900\r\n\r\n"),
      ("GET / HTTP/1.1\r\n\r\n", "HTTP/1.1 304 Same\r\nContent-Length: 900\r\n\r\n"),
      ("GET / HTTP/1.1\r\n\r\n", "HTTP/1.1 204 None\r\n\r\n"),
      (
        "POST / HTTP/1.1\r\nContent-Length: 2\r\nTransfer-Encoding: Chunked\r\n\r\n"
          + "A;x=1\r\nGET /x HTT\r\n0\r\nTrailer: 1\r\n\r\n",
        "HTTP/1.1 200 OK\r\nTransfer-Encoding: gzip, chunked\r\n\r\n0\r\n\r\n"
      ),
      (
        "PUT / HTTP/1.1\r\nExpect: 100-continue\r\nContent-Length: 3\r\n\r\nabc",
        "HTTP/1.1 100 Continue\r\n\r\nHTTP/1.1 103 Hints\r\n\r\nHTTP/1.1 204 None\r\n\r\n"
      ),
      ("GET / HTTP/1.1\r\nUpgrade: websocket\r\n\r\n", "HTTP/1.1 204 None\r\n\r\n"),
      ("GET / HTTP/1.1\r\n\r\n", "HTTP/1.1 200 OK\r\nContent-Length: 12, 12\r\n\r\nHTTP/1.1 500"),
      (
        "PUT / HTTP/1.1\r\nContent-Length: 1\r\nContent-Length : 1,\r\n\t1\r\n\r\na",
        "HTTP/1.1 200 OK\r\nTransfer-Encoding:\r\n chunked\r\n\r\n0\r\n\r\n"
      ),
      (
        "PUT / HTTP/1.1\r\nContent-Length: two\r\n\r\nab",
        "HTTP/1.1 200 OK\r\nContent-Length: 2, 900\r\n\r\nab"
      ),
      ("GET / HTTP/1.1\r\nContent-Length:\r\n\r\n", "HTTP/1.1 200 OK\r\n\r\nno length"),
      ("GET / HTTP/1.1\r\n\r\n", "ICY 200 OK\r\nContent-Type: audio/mpeg\r\n\r\nmusic"),
      ("M-SEARCH / HTTP/1.1\r\n\r\n", "HTTP/1.1 204 None\r\n\r\n"),
    ], [1, 1400])
  func framing(_ first: (request: String, response: String), size: Int) throws {
    let flow = try link.client(.text(first.request), size: size)
      .server(.text(first.response), size: size).client(next, size: size)
      .server(.response(404), size: size).facts()
    #expect(flow.targets == ["/", "/next"] && flow.gaps.isEmpty)
    #expect(flow.requests.map { $0.status == 404 } == [false, true])
  }

  @Test func oneConnectionMayServeSeveralHosts() throws {
    let requests = ["a.example", "B.example:81", "a.example", "192.0.2.9"]
      .flatMap { [UInt8].head(["GET / HTTP/1.1", "Host: \($0)"]) }
    let flow = try link.client(requests).facts()
    #expect(flow.http.map(\.host?.description) == ["a.example", "b.example:81", "192.0.2.9"])
    #expect(flow.http.map(\.requestCount) == [2, 1, 1])
  }

  @Test func aGapInsideABodyLosesOnlyThatBody() throws {
    let post = [UInt8].request("http://a.example/", body: .filler(100, 0x61))
    let flow = try link.client(post.dropLast(60)).losing(60, from: .client).client(next).facts()
    #expect(flow.targets == ["/", "/next"] && flow.gaps == [.unreadBody])
  }

  @Test(arguments: [1, 1400]) func readingResumesAtTheNextMessage(size: Int) throws {
    let flow = try link.client("GET /cut HTTP/1.1\r\nHost: a.example\r\nUser-Ag")
      .losing(500, from: .client).client(.text("the end of a body") + next, size: size).facts()
    #expect(flow.requests.map(\.host) == ["a.example", "b.example"])
    #expect(flow.gaps == [.missingBytes])
  }

  @Test func aHostThatWasCutIsNotReported() throws {
    let capture = TestCapture(link.client(.request("http://a.example/path")))
    for length in 46..<76 {
      let requests = try CaptureReading(capture.pcap(snapLength: length)).flows.flatMap(\.requests)
      #expect(requests.map(\.host) == [nil], "\(length)")
      #expect(requests.allSatisfy { "/path".hasPrefix($0.target) })
    }
  }

  @Test(
    arguments: [
      "junk\r\n\r\n", "HTTP/1.1 000 Zero\r\n\r\n", "\0\0\0\n\n", "GET /old\r\n",
      "POST / HTTP/1.1\r\nTransfer-Encoding: chunked\r\n\r\nzz\r\n",
      "POST / HTTP/1.1\r\nTransfer-Encoding: chunked\r\n\r\nfffffffffffffffffff\r\n",
    ], [1, 1400])
  func nonsenseStopsOnlyItself(nonsense: String, size: Int) throws {
    let flow = try link.client(.request("http://a.example/")).server(.response())
      .client(.text(nonsense) + next, size: size)
      .server(
        .text(nonsense) + .response(301, headers: ["Location: http://c.example/"]), size: size
      )
      .facts()
    #expect(flow.targets.last == "/next" && flow.gaps.contains(.malformed))
    #expect(flow.http.flatMap(\.insecureRedirects).count == 1)
  }

  @Test(arguments: [("GET /old\r\n\r\n", 1), ("\r\n", 32), ("\r\n", 2000)])
  func aBadBeginningHidesNoRequest(text: String, count: Int) throws {
    let start = [UInt8].text(String(repeating: text, count: count))
    #expect(try link.client(start + next, size: 2).facts().targets == ["/next"])
  }

  @Test func requestsThatAreNeverAnsweredAllCount() throws {
    let flow = try link.client(Array(repeatElement(next, count: 600).joined())).facts()
    #expect(flow.http.map(\.requestCount) == [600] && flow.gaps.isEmpty)
  }

  @Test func responsesAloneAreCleartextToo() throws {
    let flow = try #require(try TestCapture([link.server(.response()).packets[3]]).flows().first)
    #expect(flow.http.map(\.isEncrypted) == [false] && flow.server.port == 8080)
  }

  @Test(arguments: [
    (302, "HTTP://b.example/x", 1), (302, "https://b.example/", 0), (201, "http://b.example/", 0),
    (302, "//c.example/", 1),
  ])
  func redirectsToCleartext(status: Int, location: String, count: Int) throws {
    let flow = try link.client(next).server(.response(status, headers: ["Location: \(location)"]))
      .facts()
    #expect(flow.http.flatMap(\.insecureRedirects).count == count)
  }

  @Test func aRefusedTunnelsBodyIsNotTakenForTheNextOnes() throws {
    let form = ["Content-Type: application/x-www-form-urlencoded"]
    let flow = try link.client(.head(["CONNECT a.example:443 HTTP/1.1"]))
      .server(.response(407, headers: form, body: .text("password=hunter2secret&")), size: 5)
      .client(next)
      .server(.response(headers: form, body: .text("a=1")), size: 1).facts()
    #expect(flow.targets.last == "/next" && flow.leakKinds.isEmpty)
  }

  @Test func whatFollowsAnUpgradeIsReadOrIsAGap() throws {
    let upgraded = link.client(.request("http://a.example/", headers: ["Upgrade: SPDY/3.1"]))
      .server(.head(["HTTP/1.1 101 OK", "Upgrade: SPDY/3.1"]))
    let unknown = [UInt8].text("\u{1}password=hunter2secret")
    #expect(try upgraded.facts().gaps.isEmpty)
    #expect(try upgraded.client(unknown).facts().gaps == [.unreadBody])
    #expect(try upgraded.server(unknown).facts().gaps == [.unreadBody])
    let known = try upgraded.client(next, size: 1).facts()
    #expect(known.targets == ["/", "/next"] && known.gaps.isEmpty)
  }

  @Test(arguments: [0, 1]) func headSizeLimit(excess: Int) throws {
    let line = [UInt8].text("GET / HTTP/1.1\r")
    let padding = String(repeating: "x", count: HeadBuffer.limit - line.count + excess)
    let request = [UInt8].head(["GET /\(padding) HTTP/1.1", "Host: a.example"])
    let flow = try link.client(request + next).facts()
    #expect(flow.requests.map(\.host) == ["a.example", "b.example"])
    #expect(flow.gaps == (excess == 0 ? [] : [.limitReached]))
  }

  @Test(arguments: [0, 1]) func bodySizeLimit(excess: Int) throws {
    let body = email + .filler(MessageScan.bodyLimit - email.count + excess, 0x26)
    let flow = try link.client(.request("http://a.example/", body: body), size: 60_000).facts()
    #expect(flow.leakKinds == [.email] && flow.gaps == (excess == 0 ? [] : [.unreadBody]))
  }

  @Test(arguments: [0, 1]) func redirectLimit(excess: Int) throws {
    let responses = (0..<HTTPLog.linkLimit + excess).flatMap {
      [UInt8].response(302, headers: ["Location: http://\($0).example/"])
    }
    let flow = try link.client(next).server(responses).facts()
    #expect(flow.http.flatMap(\.insecureRedirects).count == HTTPLog.linkLimit)
    #expect(flow.gaps == (excess == 0 ? [] : [.limitReached]))
  }

  @Test func noNumberOfUserAgentsHidesAHost() throws {
    let requests = (0..<300).flatMap {
      [UInt8].request("http://a.example/", headers: ["User-Agent: \($0)"])
    }
    let flow = try link.client(requests + next).facts()
    #expect(flow.http.count < 300 && flow.http.last?.host?.description == "b.example")
    #expect(flow.http.map(\.requestCount).reduce(0, +) == 301)
  }

  @Test(arguments: [0, 50], [1400, 60_000])
  func aRequestLineFarPastTheLimitKeepsItsHost(lost: Int, size: Int) throws {
    let target = "/?email=jo.doe%40mailbox.org&d=" + String(repeating: "x", count: 400_000)
    let request = [UInt8].head(["GET \(target) HTTP/1.1", "Host: a.example"])
    let flow = try link.losing(lost, from: .client).client(request + next, size: size).facts()
    #expect(flow.requests.map(\.host) == ["a.example", "b.example"] && flow.leakKinds == [.email])
    #expect(flow.gaps == (lost == 0 ? [.limitReached] : [.limitReached, .missingBytes]))
  }

  @Test(arguments: [-20, 20]) func shortLinesHaveAReserve(excess: Int) throws {
    let lines = Array(
      repeating: "Age: 1", count: (HeadBuffer.limit + HeadBuffer.reserve) / 8 + excess)
    let request = [UInt8].head(["GET / HTTP/1.1"] + lines + ["Host: a.example"])
    let flow = try link.client(request + next, size: 60_000).facts()
    #expect(flow.requests.map(\.host) == [excess < 0 ? "a.example" : nil, "b.example"])
    #expect(flow.gaps == (excess < 0 ? [] : [.limitReached]))
  }

  @Test(
    arguments: [
      "Referer:\r\n http://a.example/?email=jo.doe%40mailbox.org\r\n\r\n",
      "X-Profile: {\"email\":\r\n\t\"jo.doe@mailbox.org\"}\r\n\r\n",
      "jo.doe@mailbox.org\r\n\r\n",
      "Transfer-Encoding: chunked\r\n\r\n0\r\nX-Email: jo.doe@mailbox.org\r\n\r\n",
      "Content-Length: -1\r\n\r\nemail=jo.doe%40mailbox.org&",
    ], [1, 1400])
  func untidyFieldsAreSearched(rest: String, size: Int) throws {
    let request = [UInt8].text("POST / HTTP/1.1\r\nHost :\r\n a.example\r\n" + rest)
    let flow = try link.client(request + next, size: size).facts()
    #expect(flow.requests.map(\.host) == ["a.example", "b.example"])
    #expect(flow.leakKinds == [.email] && flow.gaps.isEmpty)
  }

  @Test func aBodyWithoutALengthIsAGap() throws {
    #expect(try link.client(next + email).facts().gaps == [.malformed])
    #expect(try link.client(next + next.prefix(2)).facts().gaps.isEmpty)
  }

  @Test func aLostFirstRequestIsAGap() throws {
    #expect(try link.losing(80, from: .client).client(next).facts().gaps == [.missingBytes])
  }

  @Test(arguments: [1, 2]) func aGapInAnImageMattersOnlyIfItMayHideAResponse(requests: Int) throws {
    let head = ["HTTP/1.1 200 OK", "Content-Type: image/png", "Transfer-Encoding: chunked"]
    let flow = try link.client(Array(repeatElement(next, count: requests).joined()))
      .server(.head(head) + .text("5\r\nab")).losing(100, from: .server).server("0\r\n\r\n").facts()
    #expect(flow.gaps == (requests == 1 ? [] : [.missingBytes]))
  }

  @Test(arguments: [0, 1]) func pipelineLimit(excess: Int) throws {
    let rest = repeatElement(next, count: HTTP1Stream.pipelineLimit - 1 + excess).joined()
    let flow = try link.client(.request("http://a.example/") + rest).server(.response(404)).facts()
    #expect(flow.requests.compactMap(\.status) == (excess == 0 ? [404] : []))
    #expect(flow.gaps == (excess == 0 ? [] : [.limitReached]))
  }

  /// Each part holds its text uncompressed. zstd's first frame is one to be skipped.
  @Test(arguments: ["gzip", "zstd", ""], [false, true])
  func everyMemberOrFrameIsSearched(coding: String, hasJunk: Bool) throws {
    let gzip = [
      "1f8b0800000000000003 01 0400 fbff 613d3126 f6bb3d9a04000000",
      "1f8b0800000000000003 01 1a00 e5ff \(email.hex) 8353993d1a000000",
    ]
    let zstd = [
      "502a4d18 01000000 00", "28b52ffd 2004 210000 613d3126",
      "28b52ffd 201a d10000 \(email.hex)",
    ]
    let body = [UInt8].hex((coding == "gzip" ? gzip : zstd).joined()) + .filler(9, hasJunk ? 1 : 0)
    let headers = coding.isEmpty ? [] : ["Content-Encoding: \(coding)"]
    let flow = try link.client(.request("http://a.example/", headers: headers, body: body)).facts()
    #expect(flow.leakKinds == [.email] && flow.gaps == (hasJunk ? [.unreadBody] : []))
  }

  @Test func anUploadThatTheRecordingCutsIsAGapAndACancelledTransferIsNone() throws {
    let upload = [UInt8].request("http://a.example/", body: .filler(3000, 0x61))
    #expect(try link.client(Array(upload.prefix(1400))).facts().gaps == [.unreadBody])
    #expect(
      try link.client(Array(upload.prefix(1400))).server(.response(413)).closed().facts().gaps == []
    )
    let download = [UInt8].response(body: .filler(3000, 0x61)).prefix(1400)
    #expect(try link.client(next).server(Array(download)).closed().facts().gaps == [])
  }

  @Test func aRequestRightAfterBothFINsIsRead() throws {
    let late = link.client(.request("http://a.example/")).server(.response()).closed().client(next)
    #expect(try TestCapture(late).flows().flatMap(\.targets) == ["/", "/next"])
  }

  @Test(arguments: [true, false]) func anUploadBegunBeforeTheRecordingIsAGap(isAnswered: Bool)
    throws
  {
    var late = link
    late.packets = []
    late = late.client(#"1, "password": "plum"}"# + "\n")
    if isAnswered { late = late.server(.response()) }
    let flow = try late.client(next).server(.response()).facts()
    #expect(flow.targets == ["/next"] && flow.gaps == [.missingBytes])
  }

  @Test(arguments: [
    ("/ca.der", [], "", true), ("/", ["Content-Type: application/ocsp-request"], "0Q", true),
    ("/enroll", ["Content-Type: application/json"], "{}", false),
    ("/ca?password=plum", [], "", false),
  ])
  func aCertificateInTheAnswerMakesNoRequestTheSystems(
    path: String, headers: [String], body: String, isCheck: Bool
  ) throws {
    let answer = [UInt8].response(headers: ["Content-Type: application/pkix-cert"], body: [0x30])
    let flow = try Conversation.http(
      "http://a.example" + path, headers: headers, body: body, response: answer
    ).facts()
    #expect(flow.http.map(\.isCertificateCheck) == [isCheck])
  }
}
