import ATSCapFacts
import ATSCapProxyLogs
import Foundation
import Testing

@Suite struct HAREntryTests {
  private static let secret = #""postData": {"text": "email=jo@mailbox.org"}"#

  private func read(entry: String) throws -> LogReading {
    try LogReading(#"{"log": {"entries": [{\#(entry)}]}}"#.utf8, as: .har)
  }

  private func read(url: String = "http://a.example/", request: String, response: String = "")
    throws -> LogReading
  {
    try read(entry: #""response": {\#(response)}, "request": {"url": "\#(url)", \#(request)}"#)
  }

  private static func headers(_ fields: KeyValuePairs<String, String>) -> String {
    let pairs = fields.map { #"{"name": "\#($0)", "value": "\#($1)"}"# }
    return #""headers": [\#(pairs.joined(separator: ","))]"#
  }

  @Test(arguments: [1, 7, Int.max])
  func binaryBodiesAreRestoredHoweverTheFileIsSplit(pieceSize: Int) throws {
    let log = try LogReading(file: "binary-bodies.har", as: .har, pieceSize: pieceSize)
    #expect(log.hosts == ["binary.example.net", "escaped.example.net", "socket.example.net"])
    #expect(log.leaks.count { $0 == .idfa } == 3 && log.flowGaps.isEmpty)
    #expect(log.flows.last?.requests.first?.target == "ws://socket.example.net/🛒")
  }

  @Test(arguments: [String.Encoding.utf16, .utf16LittleEndian, .utf16BigEndian])
  func surrogatePairsSurviveThePiecesOfUTF16(encoding: String.Encoding) throws {
    let url = "http://a.example/" + String(repeating: "🛒x", count: 30_000)
    let text = #"{"log": {"entries": [{"request": {"url": "\#(url)"}}]}}"#
    let log = try LogReading(try #require(text.data(using: encoding)), as: .har)
    #expect(log.flows.first?.requests.first?.target == url)
  }

  @Test(arguments: [#"zo\u00eb"#, #"zo\u00c3\u00ab"#])
  func textIsTheSameWhetherOrNotItWasTakenForLatin1(name: String) throws {
    let log = try read(request: #""postData": {"text": "password=\#(name)-Kite-88"}"#)
    #expect(log.flows.first?.http.first?.leaks.first?.value.value == "zoë-Kite-88")
  }

  @Test(arguments: [
    #""bodySize": 412"#, headers(["Content-Length": "412"]),
    headers(["Transfer-Encoding": "chunked"]),
    #""bodySize": 412, "postData": {"text": "<Data>"}"#,
    headers(["Content-Length": "412"]) + #", "postData": {"text": "a=b"}"#,
    #""postData": {"text": "\u001f\ufffd\b\u0000"}"#, #""postData": {"text": {"a": "b"}}"#,
    #""postData": {"encoding": "base64", "text": "(binary)"}"#,
    #""postData": {"text": "\u001f\u2039\b\u0000"}"#,
    #""postData": {"params": [{"name": "upload", "fileName": "a.json"}]}"#,
  ])
  func aBodyThatIsOmittedOrMangledIsUnread(request: String) throws {
    #expect(try read(request: request).flowGaps == [.unreadBody])
  }

  @Test(arguments: [
    ("GET", 200, "application/json", true), ("GET", 200, "image/png", false),
    ("HEAD", 200, "application/json", false), ("GET", 304, "application/json", false),
  ])
  func anOmittedResponseCountsIfItWouldBeSearched(
    method: String, status: Int, type: String, isUnread: Bool
  ) throws {
    let log = try read(
      request: #""method": "\#(method)", "bodySize": -1"#,
      response: #""status": \#(status), "content": {"size": 90, "mimeType": "\#(type)"}"#)
    #expect(log.flowGaps == (isUnread ? [.unreadBody] : []))
  }

  @Test(arguments: [
    ("http://203.0.113.5/", "Host", "old.example", "old.example"),
    ("https://[2001:db8::1]:8443/", ":authority", "old.example:8443", "old.example"),
    ("http://203.0.113.5/", "Host", "203.0.113.9", "203.0.113.5"),
    ("http://new.example/", "Host", "old.example", "new.example"),
  ])
  func aHeaderNamesTheHostOfAnAddress(url: String, field: String, value: String, host: String)
    throws
  {
    #expect(try read(url: url, request: Self.headers([field: value])).hosts == [host])
  }

  @Test func aLargeDownloadCostsNothingButItself() throws {
    let video = String(repeating: "AAAA", count: 5 << 18)
    let log = try read(
      request: Self.secret,
      response:
        #""status": 200, "content": {"mimeType": "video/mp4", "encoding": "base64", "text": "\#(video)"}"#
    )
    #expect(log.leaks == [.email] && log.flowGaps.isEmpty)
  }

  @Test(arguments: [(31, false), (33, true)])
  func anEntryBeyondTheLimitStillNamesItsHost(mebibytes: Int, isCut: Bool) throws {
    let filler = repeatElement(#""\#(String(repeating: "x", count: 1 << 20))""#, count: mebibytes)
    let log = try read(
      entry: #""_notes": [\#(filler.joined(separator: ","))], "#
        + #""request": {"url": "http://a.example/", \#(Self.secret)}"#)
    #expect(log.hosts == ["a.example"] && log.leaks == [.email])
    #expect(log.flowGaps == (isCut ? [.limitReached] : []))
  }

  @Test func deepValuesArePassedOver() throws {
    let stack = String(repeating: #"{"]": ["#, count: 9000) + String(repeating: "]}", count: 9000)
    let log = try read(entry: #""_initiator": \#(stack), "request": {"url": "http://a.example/"}"#)
    #expect(log.hosts == ["a.example"] && log.flowGaps.isEmpty)
  }

  @Test func anEntryWithoutAURLIsAGapInTheFile() throws {
    let gaps = try read(entry: #""request": {"method": "GET"}"#).gaps
    #expect(gaps.map(\.extent) == [.entries] && gaps.map(\.count) == [1])
  }

  @Test(arguments: [
    (#""postData": {"mimeType": "application/json"}, "bodySize": -1"#, "", true),
    (#""postData": {"mimeType": "application/json"}, "bodySize": 0"#, "", false),
    (#""bodySize": 0"#, #""status": 200, "content": {"size": 5000, "text": "{}"}"#, true),
    (#""bodySize": 0"#, #""status": 200, "content": {"size": 6, "text": "{}"}"#, false),
  ])
  func aBodyThatIsOnlyAnnouncedIsUnread(request: String, response: String, isUnread: Bool) throws {
    let log = try read(request: #""method": "POST", "# + request, response: response)
    #expect(log.flowGaps.contains(.unreadBody) == isUnread)
  }

  @Test func headersMayBeADictionary() throws {
    let log = try read(request: #""headers": {"Authorization": "Bearer \#(Sample.token)"}"#)
    #expect(log.leaks == [.credential])
  }
}
