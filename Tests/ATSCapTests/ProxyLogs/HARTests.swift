import ATSCapFacts
import ATSCapFindings
import Foundation
import Testing

@testable import ATSCapCaptureFile

@Suite struct HARTests {
  private func file(_ entries: String...) -> String {
    #"{"log": {"version": "1.2", "entries": [\#(entries.joined(separator: ","))]}}"#
  }

  private func entry(_ url: String, request: String = "", rest: String = "") -> String {
    #"{"request": {\#(request) "url": "\#(url)"} \#(rest)}"#
  }

  private func report(_ text: String, encoding: String.Encoding = .utf8, options: [String] = [])
    throws -> Report
  {
    let scratch = try Scratch()
    let path = try scratch.write("export", try #require(text.data(using: encoding)))
    return try Tool(["analyze", path, "--format", "json"] + options).report()
  }

  @Test(arguments: [
    ("", String.Encoding.utf8), ("\u{FEFF}\r\n", .utf8), ("", .utf16), ("", .utf16BigEndian),
  ])
  func encryptedEntriesAreUnverified(start: String, encoding: String.Encoding) throws {
    let text = file(
      entry("https://a.example/"), entry("HTTP://B.example:81/"), entry("data:text/plain,x"),
      entry("c.example:443", request: #""method": "CONNECT","#), entry("ws://d.example/"))
    let report = try report(start + text, encoding: encoding)
    #expect(
      report.hosts.map { "\($0.host) \($0.verdict)" } == [
        "b.example blocked", "d.example blocked", "a.example unverified", "c.example unverified",
      ])
    #expect(!report.warnings.contains { $0.kind == .damagedInput })
  }

  @Test(arguments: [
    #""status": 302, "redirectURL": "http://b.example/""#,
    #""status": "301", "headers": [7, {"name": "location ", "value": " http://b.example/"}]"#,
  ])
  func aRedirectToCleartextIsALoad(response: String) throws {
    let report = try report(
      file(entry("https://a.example/", rest: #", "response": {\#(response)}"#)))
    #expect(report.hosts.first?.host == "b.example" && report.hosts.first?.verdict == .blocked)
  }

  @Test(arguments: [
    (
      #""postData": {"mimeType": "application/json", "text": "{\"email\": \"jo@mailbox.org\"}"},"#,
      ""
    ),
    (#""postData": {"params": [{"name": "email", "value": "jo@mailbox.org"}]},"#, ""),
    (#""postData": {"encoding": "base64", "text": "ZW1haWw9am9AbWFpbGJveC5vcmc="},"#, ""),
    (#""postData": {"encoding": "base64", "text": "ZW1haWw9am9AbWFpbGJveC5vcmc"},"#, ""),
    (
      #""headers": [{"name": "Content-Encoding", "value": "gzip"}], "postData": {"text": "email=jo@mailbox.org"},"#,
      ""
    ),
    ("", #", "_webSocketMessages": [{"type": "send", "data": "{\"email\": \"jo@mailbox.org\"}"}]"#),
  ])
  func bodiesAreSearched(request: String, rest: String) throws {
    let report = try report(file(entry("http://a.example/", request: request, rest: rest)))
    #expect(report.hosts.flatMap(\.leaks).map(\.kind) == [.email])
  }

  /// Browsers write half a surrogate pair when they take a binary body for text.
  @Test func aBodyThatIsNoTextIsReported() throws {
    let report = try report(
      file(entry("http://a.example/", request: #""postData": {"text": "a\ud800b"},"#)))
    let warning = try #require(report.warnings.first { $0.kind == .incompleteFlows })
    #expect(report.hosts.count == 1 && warning.message.contains("1 flow to a.example had a body"))
  }

  @Test(arguments: [
    "null", "{}", #"{"request": {"url": 7}}"#, #"{"request": {"url": "http:/b.example"}}"#,
    #"{"request": {"url": "/path"}}"#,
  ])
  func anUnreadableEntryIsCounted(odd: String) throws {
    let report = try report(file(odd, entry("https://a.example/")))
    #expect(report.hosts.count == 1 && report.warnings.contains { $0.kind == .damagedInput })
  }

  @Test(arguments: [
    "2026-01-01T10:00:00Z", "2026-01-01T12:00:00.123456+02:00", "2026-01-01 10:00:00Z",
  ])
  func times(text: String) throws {
    let scratch = try Scratch()
    let har = file(entry("https://a.example/", rest: #", "startedDateTime": "\#(text)""#))
    let run = Tool("flows", try scratch.write("export", har), "--format", "json")
    #expect(run.output.contains("2026-01-01T10:00:00Z"))
  }

  @Test func entriesOfOtherDevicesAreLeftOut() throws {
    let text = file(
      entry("http://a.example/", rest: #", "_clientAddress": "192.0.2.1:50000""#),
      entry("http://b.example/", rest: #", "_clientAddress": "192.0.2.2""#))
    #expect(
      try report(text, options: ["--device", "192.0.2.1"]).hosts.map(\.host) == ["a.example"])
  }

  @Test(arguments: [
    (#"{"log": {"entries": [{"req"#, "cut short"), (#"{"log": {"pages": []}}"#, "log.entries"),
    (#"{"log": {"entries": [{"request" 7}]}}"#, "not valid JSON at byte 33"),
    (#"{"log": {"entries": []}}{"log": {"entries": []}}"#, "not valid JSON at byte 25"),
  ])
  func unusableFiles(text: String, cause: String) throws {
    let scratch = try Scratch()
    let run = Tool("analyze", try scratch.write("export.har", text))
    #expect(run.status == 2 && run.errors.contains(cause))
  }

  @Test(arguments: [
    ("Shop Beta", "Other", true), ("Renamed", "Shop", true), ("Shop", "Other", true),
    ("Weather", "Weather", false),
  ])
  func aBundleNeedNotBeNamedLikeItsExecutable(folder: String, agent: String, isTheApp: Bool) throws
  {
    let scratch = try Scratch()
    try scratch.write("Shop Beta.app/Info.plist", infoPlist(["CFBundleExecutable": "Shop"]))
    let header = #"{"name": "User-Agent", "value": "\#(agent)/1 CFNetwork/3826 Darwin/24.0.0"}"#
    let text = file(
      entry(
        "http://a.example/", request: #""headers": [\#(header)],"#,
        rest: #", "_clientBundlePath": "/Applications/\#(folder).app""#))
    let report = try report(text, options: ["--app", scratch.path + "/Shop Beta.app"])
    #expect(report.hosts.count == (isTheApp ? 1 : 0))
  }

  @Test func endlessNestingIsOnlyAFileCutShort() throws {
    try unusableFiles(
      text: #"{"log": {"entries": "# + String(repeating: "[", count: 100_000), cause: "cut short")
  }

  @Test(arguments: [0, 1]) func limitOnWhatComesBeforeTheLog(excess: Int) throws {
    let (start, key) = (#"{"_notes": ""#, #"", "log": {"#)
    let room = CaptureInput.Format.objectStartLength - start.count - key.count
    let notes = String(repeating: "x", count: room + excess)
    let scratch = try Scratch()
    let text = start + notes + key + #""entries": [\#(entry("http://a.example/"))]}}"#
    let run = Tool("analyze", try scratch.write("run.json", text))
    #expect(run.status == 1 + excess && run.errors.contains("not a capture") == (excess == 1))
  }

  @Test func aLongCommentInTheLogHidesNothing() throws {
    let comment = String(repeating: "x", count: CaptureInput.Format.objectStartLength)
    let text = #"{"log": {"comment": "\#(comment)", "entries": [\#(entry("http://a.example/"))]}}"#
    #expect(try report(text).hosts.map(\.host) == ["a.example"])
  }

  @Test func anEarlierKeyNamedLogHidesNothing() throws {
    let text = #"{"tool": {"log": "info"}, "log": {"entries": [\#(entry("http://a.example/"))]}}"#
    #expect(try report(text).hosts.map(\.host) == ["a.example"])
  }
}
