import ATSCapDeviceLogs
import ATSCapFacts
import Testing

@Suite struct RefusalTests {
  private static let url = "https://a.example/x"

  private func line(_ thread: Int, _ message: String) -> String {
    "2023-03-09 10:21:07.003735-0800 Shop[4211:\(thread)] \(message)"
  }

  @Test(arguments: [
    (Said.finished(1, -1202, tls: -9813, url), "a.example system-trust"),
    (Said.finished(1, -1200, tls: -9802, url), "a.example certificate?"),
    (Said.finished(1, -1200, tls: -9836, url), "a.example version?"),
    (Said.finished(1, -1200, tls: -9824, "<private>"), "hidden handshake?"),
    (
      "NSURLSession/NSURLConnection HTTP load failed (kCFStreamErrorDomainSSL, -9802)",
      "hidden certificate?"
    ),
    (Said.task(1) + " finished with error - code: -1022", "hidden cleartext"),
    (
      "App Transport Security has blocked a cleartext HTTP (http://) resource load since it is insecure.",
      "hidden cleartext"
    ),
    (
      "App Transport Security has blocked a cleartext HTTP connection toA.examplesince it is insecure.",
      "a.example cleartext"
    ),
    (Said.blocked("<private>"), "hidden cleartext"),
    (Said.error(-1022, "http://[fe80::1]:8080/"), "fe80::1 cleartext"),
    (Said.error(-1022, url), "hidden cleartext"),
    (
      "Error Domain=NSURLErrorDomain Code=-1022 UserInfo={NSErrorFailingURLKey=http://a.exam<…>",
      "hidden cleartext"
    ),
    (
      "flutter: [domain=NSURLErrorDomain, code=-1022], uri=http://a.example/", "a.example cleartext"
    ),
    (
      "f(1) [C2.1:2][0x1] Error [ATS violation]: RSA key size 1024 bits is less than minimum 2048 bits for server: a.example",
      "a.example certificate KeySize"
    ),
    (
      "f(1) [C2.1:2][0x1] Error [ATS Violation]: ATS certificate trust requirement not satisfied for server: <private>",
      "hidden certificate"
    ),
    ("Connection 2: default TLS Trust evaluation failed(-9813)", "hidden system-trust?"),
  ])
  func oneMessageTellsOfARefusal(_ message: String, _ refusal: String) throws {
    #expect(try DeviceLog(lines: message).summary == ["1 " + refusal])
  }

  @Test(arguments: [
    Said.finished(1, -1200, tls: -9816, url), Said.finished(1, -1200, tls: -9806, url),
    Said.finished(1, -999, url), Said.finished(1, -1009, url), Said.finished(1, -10220, url),
    Said.finished(1, -1206, url), "Trust evaluate failure: [leaf TemporalValidity]",
    "Warning [ATS violation]: TLS version <1.2 negotiated for server: a.example",
    "Error Domain=ShopErrorDomain Code=-1022", "Checkout finished with error [-1022]",
    "grep 'App Transport Security has blocked a cleartext HTTP' device.log",
  ])
  func otherFailuresProveNothing(_ message: String) throws {
    #expect(try DeviceLog(lines: message).refusals.isEmpty)
  }

  @Test func threadsKeepTheirFailedChecksApart() throws {
    let log = try DeviceLog(
      lines: line(1, "Trust evaluate failure: [leaf SSLHostname]"),
      line(2, "Trust evaluate failure: [leaf TemporalValidity] [root AnchorTrusted]"),
      line(1, "ATS failed system trust"), line(2, "ATS failed system trust"),
      line(1, "Connection 1: system TLS Trust evaluation failed(-9802)"),
      line(2, "Connection 2: system TLS Trust evaluation failed(-9802)"),
      line(1, Said.finished(1, -1200, tls: -9802, Self.url)),
      line(2, Said.finished(2, -1200, tls: -9802, "https://b.example/")))
    #expect(
      log.summary == [
        "3 Shop a.example certificate SSLHostname",
        "4 Shop b.example certificate AnchorTrusted TemporalValidity",
      ])
  }

  @Test func checksOfAConnectionThatWentOnExplainNoOther() throws {
    let log = try DeviceLog(
      lines: "Trust evaluate failure: [root AnchorTrusted]", "Connection 1: TLS Trust result 0",
      "ATS failed system trust")
    #expect(log.summary == ["3 hidden certificate"])
  }

  @Test func everyTaskOnARefusedConnectionIsRefused() throws {
    let log = try DeviceLog(
      lines: Said.task(1) + " setting up Connection 7", Said.task(2) + " now using Connection 7",
      "[C7 Hostname#1:443 tcp, url: \(Self.url), tls] start",
      "Connection 7: system TLS Trust evaluation failed(-9802)",
      Said.finished(1, -1200, "<private>"), Said.finished(2, -1200, "<private>"))
    #expect(log.summary == ["4 a.example certificate ×2"])
  }

  @Test func eachLoadCountsOnceHoweverOftenItIsToldOf() throws {
    let loads = (1...3).flatMap { number in
      [
        Said.blocked(nil),
        "Cannot start load of \(Said.task(number)) since it does not conform to ATS policy",
        Said.finished(number, -1022, "<private>"),
      ]
    }
    let printed = [Said.error(-1022, "http://a.example/"), "(NSURLErrorDomain error -1022.)"]
    let log = try DeviceLog(Array((loads + printed).joined(separator: "\r").utf8))
    #expect(log.summary == ["1 hidden cleartext ×2", "7 a.example cleartext"])
  }

  @Test func theURLMayFollowAListAndAnUnderlyingError() throws {
    let log = try DeviceLog(
      lines: "Error Domain=NSURLErrorDomain Code=-1022 UserInfo={Related=(",
      "    \"LocalData\(Said.task(1))\"",
      "), NSUnderlyingError=0x1 {Error Domain=kCFErrorDomainCFNetwork Code=-1022 UserInfo={A=(",
      ")}}, NSErrorFailingURLKey=http://a.example/x?y=1,2, B=1}")
    #expect(log.refusals.map(\.url) == ["http://a.example/x?y=1,2"])
  }

  @Test func anErrorCutShortDoesNotTakeTheNextOnesURL() throws {
    let log = try DeviceLog(
      lines: Said.task(1) + " finished with error [-1022] UserInfo={Related=(",
      Said.finished(2, -1001, "http://slow.example/"))
    #expect(log.summary == ["1 hidden cleartext"])
  }

  @Test(arguments: [0, 1])
  func refusalsBeyondTheLimitAreCounted(_ excess: Int) throws {
    let lines = (0..<LogReader.refusalLimit + excess).map { Said.blocked("h\($0).example") }
    let log = try DeviceLog(Array(lines.joined(separator: "\n").utf8))
    #expect(log.refusals.count == LogReader.refusalLimit)
    #expect(log.gaps.compactMap(\.count).total == excess)
  }
}
