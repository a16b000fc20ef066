import ATSCapAssessment
import ATSCapAttribution
import ATSCapFacts
import ATSCapFindings
import ATSCapPolicy
import Testing

/// From packets to verdicts, for loads whose sender the User-Agent alone does not tell.
@Suite struct SenderTests {
  private static let navigation = ["Upgrade-Insecure-Requests: 1", "Accept: text/html,*/*;q=0.8"]
  private static let custom = "User-Agent: Shop for iOS 4.2"

  private static func agent(_ name: String) -> String {
    "User-Agent: \(name)/1 CFNetwork/3860 Darwin/25.5.0"
  }

  private func load(
    _ host: String, _ headers: [String], by process: String? = nil, response: [UInt8] = .response()
  ) throws -> FlowFacts {
    try Conversation.http("http://\(host)/", headers: headers, response: response).facts()
      .sent(by: process)
  }

  private func verdicts(_ report: Report) -> [String: Verdict] {
    Dictionary(uniqueKeysWithValues: report.hosts.map { ($0.host.description, $0.verdict) })
  }

  @Test func aNameThatTalksToTheTeamsHostsIsTheAppsEverywhere() throws {
    let report = try Replay().report(
      load("login.example.net", [Self.agent("Falcon")]),
      load("api.example.com", [Self.agent("Falcon")]),
      load("news.example.org", [Self.agent("Reader")]))
    #expect(verdicts(report) == ["login.example.net": .blocked, "api.example.com": .blocked])
  }

  @Test(
    arguments: [
      (ATS.media, [custom, "X-Playback-Session-Id: 1"], nil, .excepted),
      (ATS.media, ["User-Agent: VLC/3 LibVLC/3", "X-Playback-Session-Id: 1"], nil, .excepted),
      (ATS.media, [custom], nil, .blocked), (ATS.media, [custom] + navigation, nil, .blocked),
      (ATS.web, [custom] + navigation, nil, .excepted),
      (ATS.web, [custom, "Sec-Fetch-Mode: no-cors"], nil, .excepted),
      (ATS.web, [custom, "Accept: image/webp,image/*;q=0.8,*/*;q=0.5"], nil, .excepted),
      (ATS.web, [custom, "Accept: text/html"], nil, .blocked),
      (ATS.web, [custom, "Referer: http://b.example/"], nil, .blocked),
      (ATS.web, [agent("ShopDemo")] + navigation, nil, .blocked),
      (ATS.web, [custom] + navigation, "ShopDemo", .blocked),
    ] as [(String, [String], String?, Verdict)])
  func otherHeadersTellWhichKeyApplies(
    ats: String, headers: [String], process: String?, verdict: Verdict
  ) throws {
    let report = try Replay(ats: ats).report(load("a.example", headers, by: process))
    #expect(verdicts(report) == ["a.example": verdict])
  }

  @Test func aPagesScriptsAreTheWebViewsAndTheAppsCallsAreNot() throws {
    let requests = [
      ("page", Self.navigation), ("script", ["Referer: http://page.example/"]), ("page", []),
    ].flatMap { [UInt8].request("http://\($0).example/", headers: [Self.custom] + $1) }
    let report = try Replay(ats: ATS.web).report(Conversation().client(requests).facts())
    #expect(verdicts(report) == ["page.example": .blocked, "script.example": .excepted])
  }

  @Test(arguments: [("macos26", Rule.bypassesATS), ("ios26", .blocked)])
  func chromeIsChromiumOnlyOnAMac(os: String, rule: Rule) throws {
    let header = "User-Agent: Mozilla/5.0 (Macintosh) AppleWebKit/537.36 Chrome/134.0 Safari/537.36"
    let report = try Replay(os: os).report(load("a.example", [header], by: "ShopDemo"))
    #expect(report.ids(of: rule).count == 1)
  }

  @Test(
    arguments: [
      ("", agent("ShopDemo"), .blocked, .blocked), (ATS.media, agent("ShopDemo"), .excepted, nil),
      (ATS.media, "User-Agent: Dart/3.5 (dart:io)", .excepted, nil),
      (ATS.media, "User-Agent: Lavf/60.16.100", .blocked, .bypassesATS),
    ] as [(String, String, Verdict, Rule?)])
  func aPlaylistsLinkIsAMediaLoad(ats: String, header: String, verdict: Verdict, rule: Rule?) throws
  {
    let list = [UInt8].response(body: .text("#EXTM3U\nhttp://cdn.example.com/1.ts\n"))
    let report = try Replay(ats: ats).report(load("a.example", [header], response: list))
    let row = try #require(report.hosts.first { $0.host == HostName("cdn.example.com") })
    #expect(row.verdict == verdict && row.flowCount == 0)
    #expect(row.shortfalls.map(\.caveats) == [[.known(.playlistOnly)]])
    let errors = report.findings.filter { $0.host == "cdn.example.com" && $0.severity == .error }
    #expect(errors.first?.rule.known == rule)
  }

  @Test(arguments: ["", ATS.arbitrary])
  func aResponseFromBeforeTheRecordingBlocksNoAddress(ats: String) throws {
    let link = Conversation(to: "203.0.113.9:80").server(.response())
    let late = try Replay(ats: ats).report(TestCapture([link.packets[3]]).flows())
    #expect(verdicts(late) == ["203.0.113.9": .unverified])
    #expect(late.ids(of: .notFullyRead).count == 1 && late.ids(of: .missingException).isEmpty)
    // A recording of one direction began in time, and must not pass for that.
    #expect(try Replay().report(link.facts()).ids(of: .blocked).count == 1)
  }

  @Test(arguments: [
    ("acme.example", "api.acme.example", true), ("facebook.com", "graph.facebook.com", false),
    ("cloudfront.net", "d1.cloudfront.net", false),
  ])
  func aHostThatThePolicyListsOutweighsAStrangeName(domain: String, host: String, isApps: Bool)
    throws
  {
    let ats = #""NSExceptionDomains": {"\#(domain)": {"NSIncludesSubdomains": true}}"#
    let report = try Replay(ats: ats).report(load(host, [Self.agent("Bazaar")]))
    #expect(verdicts(report) == (isApps ? [host: .blocked] : [:]))
  }
}
