import ATSCapAssessment
import ATSCapCaptureFile
import ATSCapFacts
import ATSCapFindings
import ATSCapWire
import Foundation
import Testing

@Suite struct EvidenceTests {
  private static let idfa = "6D92078A-8246-4BA4-AE5B-76104861E7DC"
  private static let app = ["--app", sample("ShopDemo.app"), "--config", sample("atscap.json")]
  private static let tally = ["--sdk", "tallysdk"] + app
  private let scratch: Scratch
  private var pack: String { scratch.path + "/pack" }

  init() throws {
    scratch = try Scratch()
  }

  private func evidence(_ arguments: [String]) -> Tool {
    Tool(["evidence", "-o", pack] + arguments)
  }

  private func evidence(of capture: TestCapture, _ options: [String] = tally) throws -> Tool {
    evidence([try scratch.write("run.pcapng", capture.pcapng())] + options)
  }

  private func report(_ arguments: [String]) throws -> Report {
    try Tool(["analyze", "--format", "json"] + arguments).report()
  }

  private func targets() throws -> [String] {
    try CaptureReading(path: pack + "/recording.pcapng").flows.flatMap(\.targets).sorted()
  }

  /// The cut-down recording must tell all that the whole one tells of `host`, and of no other.
  private func expectSameFindings(at host: String, in whole: [String], options: [String] = [])
    throws
  {
    let (before, after) = (try report(whole + options), try report([pack] + options))
    func findings(_ report: Report) -> [String] {
      report.findings.filter { $0.host == host }.map(\.id)
    }
    let row = try #require(before.rowsByHost[HostName(host)])
    // A redirect of the host's own gives its target a row, but no flow.
    let reached = after.hosts.filter { $0.flowCount > 0 }
    #expect(reached.map(\.host.description) == [host])
    #expect(reached.map(\.checks) == [row.checks])
    #expect(
      reached.map { [$0.flowCount, $0.requestCount] } == [[row.flowCount, row.requestCount]])
    #expect(reached.map(\.sdk) == [row.sdk])
    #expect(findings(after) == findings(before))
  }

  @Test func theNoticeNamesTheSDKItsRequestsTheReferencesAndTheFix() throws {
    let run = evidence([sample("run-2.pcapng")] + Self.tally)
    #expect(run.status == 0)
    #expect(try run.output == String(contentsOfFile: pack + "/notice.md", encoding: .utf8))
    for words in [
      "TallySDK 2.2", "Frameworks/TallySDK.framework", "`recording.pcapng` is not masked",
      "json device.idfa", "MASTG-TEST-0236", "MASVS-NETWORK-1", "CWE-319", "over HTTPS",
    ] {
      #expect(run.output.contains(words))
    }
    #expect(run.output.ranges(of: "POST http://in.metrics.example/v2/events").count == 3)
    for secret in [Self.idfa, "51.477928", "example.com", "example.net", scratch.path] {
      #expect(!run.output.contains(secret))
    }
    #expect(run.errors.contains("Only the notice is masked"))
    try expectSameFindings(
      at: "in.metrics.example", in: [sample("run-2.pcapng")], options: Self.app)
    let flows = try CaptureReading(path: pack + "/recording.pcapng").flows
    #expect(flows.map(\.owner?.name) == ["ShopDemo", "ShopDemo", "ShopDemo"])
  }

  @Test(arguments: ["h2-tls13", "quic-h3"])
  func onlyTheKeysOfTheChosenConnectionsGoAlong(_ name: String) throws {
    let (capture, other) = (lab(name + ".pcap"), lab("tls13-expired.keylog"))
    let keys = ["--keylog", lab(name + ".keylog"), "--keylog", other]
    let host = try #require(report([capture]).hosts.first).host.description
    #expect(evidence([capture, "--host", host] + keys).output.contains("GET https://"))
    try expectSameFindings(at: host, in: [capture] + keys, options: ["--trust", lab("root.pem")])
    var secrets: [Substring] = []
    _ = try CaptureInput(path: pack + "/recording.pcapng")
      .readPackets(owners: OwnerTable()) {
        secrets += $0.text.split(separator: "\n")
      } onPacket: { _ in
      }
    let own = try String(contentsOfFile: lab(name + ".keylog"), encoding: .utf8)
    #expect(!secrets.isEmpty && secrets.allSatisfy(own.contains))
  }

  @Test func othersFlowsStayOutThoughTheyShareTheHostOrThePorts() throws {
    let capture = TestCapture(
      .http("http://in.metrics.example/theirs", from: 50_001, process: "News"),
      .http("http://in.metrics.example/ours", from: 50_002, process: "ShopDemo"))
    let reused = Conversation(
      to: "203.0.113.10:80", from: 50_002, process: "ShopDemo", initialSequence: 90_000_000
    )
    .client(.request("http://api.example.com/later")).closed()
    #expect(try evidence(of: TestCapture(capture.packets + reused.packets)).status == 0)
    #expect(try targets() == ["/ours"])
  }

  @Test func aConnectionThatCarriesOthersRequestsIsLeftOutAndSaidSo() throws {
    let shared = Conversation(to: "192.0.2.8:8080", from: 50_001, process: "ShopDemo")
      .client(.request("http://in.metrics.example/a")).server(.response())
      .client(.request("http://api.example.com/login")).server(.response()).closed()
    let alone = try evidence(of: TestCapture(shared))
    #expect(alone.status == 2 && alone.errors.contains("api.example.com"))
    let run = try evidence(
      of: TestCapture(shared, .http("http://in.metrics.example/b", process: "ShopDemo")))
    #expect(
      run.output.contains("Left out: 1 connection") && !run.output.contains("api.example.com"))
    #expect(try targets() == ["/b"])
  }

  @Test func theAnswerThatNamesTheSDKGoesAlongAndNoOther() throws {
    let capture = TestCapture(
      .dns("stats.example.com", via: ["in.metrics.example"], is: "203.0.113.10"),
      .dns("bank.example.org", is: "203.0.113.11", from: 53_001),
      .http("http://stats.example.com/", process: "ShopDemo"))
    #expect(try evidence(of: capture).status == 0)
    try expectSameFindings(
      at: "stats.example.com", in: [scratch.path + "/run.pcapng"], options: Self.app)
    let bytes = try Data(contentsOf: URL(filePath: pack + "/recording.pcapng"))
    #expect(bytes.firstRange(of: Data("bank".utf8)) == nil)
  }

  @Test func fragmentsGoAlongInWhateverOrderTheyCame() throws {
    let url = "http://in.metrics.example/" + String(repeating: "a", count: 200)
    let packets = Conversation.http(url).packets.flatMap { packet -> [TestPacket] in
      guard packet.ip.count > 200 else { return [packet] }
      func piece(_ body: ArraySlice<UInt8>, position: UInt16) -> TestPacket {
        var header = Array(packet.ip.prefix(20))
        header.replaceSubrange(2..<8, with: [UInt8].u16(20 + body.count) + [0, 7] + .u16(position))
        return TestPacket(ip: header + body)
      }
      return [piece(packet.ip[100...], position: 10), piece(packet.ip[20..<100], position: 0x2000)]
    }
    #expect(try evidence(of: TestCapture(packets)).status == 0)
    #expect(try targets().map(\.count) == [201])
  }

  @Test(arguments: [
    "binary-bodies.har", "session-v21.mitm", "refusals-v21.mitm", "sockets-v21.mitm",
    "charles.chlsj",
  ])
  func eachHostOfAProxysLogKeepsItsFindingsInHAR(_ name: String) throws {
    let hosts = try report([proxyFile(name), "--all"]).hosts.filter { $0.flowCount > 0 }
    #expect(!hosts.isEmpty)
    for host in hosts.map(\.host.description) {
      #expect(evidence([proxyFile(name), "--host", host, "--all"]).status == 0)
      try expectSameFindings(at: host, in: [proxyFile(name)], options: ["--all"])
      try FileManager.default.removeItem(atPath: pack)
    }
  }

  @Test(arguments: [0, 1])
  func requestsBeyondTheLimitAreCounted(_ excess: Int) throws {
    let requests = (0..<MaskedRequests.limit + excess).flatMap { _ in
      [UInt8].request("http://in.metrics.example/")
    }
    let output = try evidence(of: TestCapture(Conversation(to: "203.0.113.10:80").client(requests)))
      .output
    #expect(output.ranges(of: "### ").count == MaskedRequests.limit)
    #expect(output.contains("1 more request") == (excess == 1))
  }

  @Test func capturedTextStaysTextInTheNotice() throws {
    let agent = "User-Agent: <img src=x> `[a](b)`"
    let run = try evidence(of: TestCapture(.http("http://in.metrics.example/", headers: [agent])))
    let prose = run.output.split(separator: "`", omittingEmptySubsequences: false).enumerated()
      .filter { $0.offset.isMultiple(of: 2) }.map(\.element).joined()
    #expect(run.output.contains("<img") && !prose.contains("<img") && !prose.contains("[a]"))
  }

  @Test(arguments: [
    (["--sdk", "TalySDK"], "did you mean TallySDK?"),
    (["--host", "feeds.example.org"], "set aside"),
    ([], "needs --sdk or --host"), (["--sdk", "TallySDK", "-"], "read only once"),
  ])
  func aMistakeIsNamedAndLeavesNothingBehind(_ options: [String], _ words: String) {
    let run = evidence([sample("run-2.pcapng")] + Self.app + options)
    #expect(run.status == 2 && run.errors.contains(words))
    #expect(!FileManager.default.fileExists(atPath: pack))
  }

  @Test func aFolderInUseIsLeftAlone() throws {
    try scratch.write("pack/notice.md", "earlier")
    let run = evidence([sample("run-2.pcapng")] + Self.tally)
    #expect(run.status == 2 && run.errors.contains("not an empty folder"))
    #expect(try String(contentsOfFile: pack + "/notice.md", encoding: .utf8) == "earlier")
  }

  @Test func theNoticeListsEveryFieldAndNoValue() throws {
    let entry = HAREntry(
      url: "https://api.mixpanel.com/t",
      body:
        #"{"events": [{"n": "plum"}, {"n": "pear"}], "screen": {"title": "basket"}, "pwd": "quince1", "sk_live_51medlar": 1}"#
    )
    let notice = evidence([try scratch.har("run.har", entry), "--sdk", "mixpanel"]).output
    #expect(notice.ranges(of: "| other | `body > json events.n` | `***` |").count == 1)
    #expect(notice.contains("screen.title") && notice.contains("stop collecting it"))
    #expect(!notice.contains("other | `body > json pwd"))
    #expect(!["plum", "basket", "quince1", "medlar"].contains { notice.contains($0) })
  }

  @Test func theNoticeKeepsTheAppsPolicyAndTheTestersOptionsToItself() throws {
    let notice = evidence([sample("run-2.pcapng"), "--sdk", "OopsKit"] + Self.app).output
    #expect(
      notice.contains(#"to "Example Test Root","#)
        && notice.contains("installed on the test device"))
    #expect(!notice.contains("--trust") && !notice.contains("NSException"))
  }
}
