import ATSCapFacts
import ATSCapProxyLogs
import Testing

@Suite struct MitmproxyTests {
  private func tagged(_ payload: String, _ tag: String = ",") -> String {
    "\(payload.utf8.count):\(payload)\(tag)"
  }

  private func dictionary(_ members: KeyValuePairs<String, String>) -> String {
    tagged(members.map { tagged($0, ";") + $1 }.joined(), "}")
  }

  private func request(scheme: String = "http", body: String = "0:,") -> String {
    dictionary([
      "content": body, "method": tagged("POST"), "scheme": tagged(scheme),
      "host": tagged("a.example"), "path": tagged("/"),
    ])
  }

  /// The response comes first, as it does in a real file.
  private func flow(
    _ request: String, response: String = "0:~", server: String = "0:}", backup: String = "0:~",
    version: Int = 21
  ) -> String {
    dictionary([
      "response": response, "request": request, "server_conn": server, "backup": backup,
      "type": tagged("http"), "version": tagged("\(version)", "#"),
    ])
  }

  private func read(_ flows: String...) throws -> LogReading {
    try LogReading(flows.joined().utf8, as: .mitmproxy)
  }

  @Test(arguments: [("video/mp4", false), ("application/json", true)])
  func aLargeDownloadDoesNotHideItsRequest(type: String, isUnread: Bool) throws {
    let response = dictionary([
      "content": tagged(String(repeating: "x", count: 5 << 20)), "status_code": tagged("200", "#"),
      "headers": tagged(tagged(tagged("Content-Type") + tagged(type), "]"), "]"),
    ])
    let log = try read(flow(request(body: tagged("email=jo@mailbox.org")), response: response))
    #expect(log.leaks == [.email] && log.flowGaps == (isUnread ? [.unreadBody] : []))
  }

  @Test func aBodyThatWasStreamedThroughIsUnread() throws {
    #expect(try read(flow(request(body: "0:~"))).flowGaps == [.unreadBody])
  }

  @Test func anEditedRequestIsJudgedAsTheAppSentIt() throws {
    let backup = dictionary(["request": request(body: tagged("email=jo@mailbox.org"))])
    #expect(try read(flow(request(), backup: backup)).leaks == [.email])
  }

  @Test func aVersionCountsWithoutASuite() throws {
    let server = dictionary(["tls_version": tagged("TLSv1")])
    let log = try read(flow(request(scheme: "https"), server: server, version: 7))
    #expect(log.flows.first?.tls?.version == .tls10)
  }

  @Test func anOlderFormatIsRefused() {
    #expect(throws: InputError.self) { try read(flow(request(), version: 6)) }
  }

  @Test func damageInsideAFlowCostsOnlyThatFlow() throws {
    let log = try read(tagged("4:type;99:x", "}"), flow(request()))
    #expect(log.hosts == ["a.example"] && log.gaps.map(\.extent) == [.entries])
  }

  @Test func deepNestingFitsASmallStack() throws {
    let nested = (0..<2000).reduce("0:~") { inner, _ in tagged(inner, "]") }
    let file = flow(request(), server: nested)
    #expect(onSmallStack { try? LogReading(file.utf8, as: .mitmproxy).hosts } == ["a.example"])
  }
}
