import ATSCapAssessment
import ATSCapFacts
import ATSCapFindings
import ATSCapKit
import Foundation
import Testing

@Suite struct DeviceLogTests {
  private static let app = sample("ShopDemo.app")
  private static let run = [sample("run-1.pcapng"), "--trust", sample("root.pem"), "--app", app]
  private let scratch: Scratch

  init() throws {
    scratch = try Scratch()
  }

  private func log(_ messages: String..., by process: String = "ShopDemo") throws -> String {
    try scratch.write(
      "\(UUID()).log",
      messages.map { "Jul 11 21:40:07.020657 \(process)[8] <Error>: \($0)\n" }.joined())
  }

  private func report(_ arguments: [String]) throws -> Report {
    try Tool(["analyze", "--format", "json"] + arguments).report()
  }

  private func refusals(in report: Report) -> [String] {
    report.findings.filter { $0.rule == .refusedOnDevice }.map {
      "\($0.severity.rawValue) \($0.id.dropFirst("refused-on-device:".count)) \($0.evidence?.position ?? 0)"
    }
  }

  @Test func onlyTheAppsRefusalsCountAndDoubtfulOnesWarn() throws {
    let report = try report(["--log", savedLog("simctl-compact.log"), "--app", Self.app])
    #expect(
      refusals(in: report) == [
        "error in.metrics.example:cleartext 20", "error widget.example.com:cleartext:ShopWidget 37",
        "warning coupons.example.net:version 45", "warning pay.example.com:certificate 36",
      ])
    #expect(report.outcome == .fail)
    #expect(report.hosts.map(\.host.description) == ["in.metrics.example", "widget.example.com"])
    #expect(report.findings.contains { $0.id == "missing-exception:in.metrics.example:cleartext" })
    #expect(report.notices.contains { $0.contains("1 refused load of Daily News") })
  }

  @Test func hiddenHostsAreCountedWithHowToGetNames() throws {
    let path = try log(Said.finished(1, -1022, "<private>"), Said.finished(2, -1022, "<private>"))
    let report = try report(["--log", path, "--app", Self.app])
    let finding = try #require(report.findings.first)
    #expect(finding.id == "refused-on-device:cleartext" && finding.host == nil)
    #expect(finding.message.contains("2 loads") && finding.message.contains("from Xcode"))
    #expect(report.hosts.isEmpty)
  }

  @Test(arguments: ["table", "json", "html", "markdown", "sarif", "junit"])
  func everyFormatCitesTheLineAndMasksTheURL(_ format: String) {
    let arguments = ["analyze", "--log", savedLog("log-stream-syslog.log"), "--format", format]
    let output = Tool(arguments).output
    #expect(output.contains("line 3") && output.contains("legacy.example.com/export"))
    #expect(!output.contains("s3cr3tPassw0rd") && !output.contains("k7Qp2vXw9Lm4Zr8Tb1Nc"))
    #expect(Tool(arguments + ["--reveal"]).output.contains("k7Qp2vXw9Lm4Zr8Tb1Nc"))
  }

  @Test func aLogThatPowerShellSavedReadsTheSame() throws {
    let text = try String(contentsOfFile: sample("release.log"), encoding: .utf8)
    let wide = try scratch.write("wide.log", #require(text.data(using: .utf16)))
    #expect(
      try refusals(in: report(["--log", wide, "--app", Self.app])) == [
        "error cleartext 13", "error stores.example.com:cleartext 7",
      ])
  }

  @Test func aLogNeverProvesAPass() throws {
    let clean = savedLog("console-app-clean.txt")
    #expect(try report(["--log", clean, "--app", Self.app]).outcome == .inconclusive)
    #expect(try report(["--log", clean] + Self.run).outcome == .pass)
    let refused = try log(Said.blocked("a.example"))
    #expect(try report(["--log", refused, "--fail-on", "never"]).outcome == .inconclusive)
  }

  @Test func aFileThatTellsNothingOfTheAppIsSaidSo() throws {
    let prose = try report(["--log", scratch.write("notes.txt", "Dear all,\n")] + Self.run)
    #expect(prose.outcome == .inconclusive)
    #expect(
      prose.findings.contains { $0.rule == .notFullyRead && $0.message.contains("notes.txt") })
    let heading = try scratch.write("quiet.log", "Timestamp               Ty Process[PID:TID]\n")
    for path in [heading, try log("Launched", by: "News")] {
      let report = try report(["--log", path] + Self.run)
      #expect(report.outcome == .pass)
      #expect(report.notices.contains { $0.contains("holds no line of ShopDemo") })
    }
    let swapped = Tool("analyze", "--log", sample("run-1.pcapng"))
    #expect(swapped.status == 2 && swapped.errors.contains("not a device log but a capture"))
    #expect(Tool("analyze", sample("release.log")).errors.contains("--log"))
  }

  @Test(arguments: [
    ([Said.blocked("video.example.com")], true), ([Said.blocked("a.example")], false),
    ([Said.blocked(nil)], false),
    ([Said.finished(1, -1202, "https://help.example.com/")], true),
    ([Said.finished(1, -1202, "https://images.example.com/")], false),
    (pinFailure(at: "a.example"), true), (pinFailure(at: "api.example.com"), true),
  ])
  func aRefusalOfWhatOurRulesAdmitIsStatedWithTheOutcome(_ lines: [String], _ isStated: Bool) throws
  {
    let path = try scratch.write("console.log", lines.joined(separator: "\n"))
    for format in ["table", "markdown", "html"] {
      let output = Tool(["analyze", "--log", path, "--format", format] + Self.run).output
      #expect(output.contains("under this policy") == isStated)
    }
  }

  private static func pinFailure(at host: String) -> [String] {
    [
      "Trust evaluate failure: [leaf LeafSPKISHA256]", "ATS failed system trust",
      Said.finished(1, -1200, tls: -9802, "https://\(host)/"),
    ]
  }

  @Test func aRefusalIsFixedOnlyByALogAndTrafficToItsHost() throws {
    let refused = try log(Said.blocked("help.example.com"), Said.blocked("unvisited.example.com"))
    let baseline = scratch.path + "/baseline.json"
    #expect(Tool(["analyze", "--log", refused, "-o", baseline] + Self.run).status == 1)
    func fixed(with logs: String...) throws -> Set<String?> {
      let arguments = logs.flatMap { ["--log", $0] } + ["--baseline", baseline] + Self.run
      return Set(try #require(report(arguments).changes).fixed.map(\.host))
    }
    #expect(try fixed() == [])
    #expect(try fixed(with: log("Launched", by: "News")) == [])
    #expect(try fixed(with: log(Said.blocked(nil))) == [])
    #expect(try fixed(with: log("Launched")) == ["help.example.com"])
    #expect(try report(["--log", refused, "--baseline", baseline] + Self.run).outcome == .pass)
  }

  @Test func savedReportsMergeToWhatOneRunGives() throws {
    let logs = [savedLog("idevicesyslog.log"), savedLog("simctl-compact.log")]
    let saved = try logs.enumerated().map { index, log in
      try scratch.write(
        "\(index).json", Tool("analyze", "--log", log, "--app", Self.app, "--format", "json").output
      )
    }
    let merged = try Tool(["report", "--format", "json"] + saved).report()
    #expect(try merged == report(logs.flatMap { ["--log", $0] } + ["--app", Self.app]))
    #expect(merged.refusals.first?.count == 2)
  }

  @Test func theSuggestionAdmitsARefusedURLAndNamesWhatItCannot() throws {
    let advice = Tool("suggest", "--log", sample("release.log"), "--app", Self.app)
    #expect(advice.output.contains("a host that the log hides"))
    let policy = try scratch.write("advice.plist", advice.output)
    let verdict = Tool("explain", "http://stores.example.com/", "--app", policy, "--format", "json")
    #expect(verdict.output.contains(#""excepted""#))
  }

  @Test func theLibraryTakesLogsWithoutCaptures() throws {
    var analysis = Analysis(captures: [], app: Self.app)
    analysis.logs = [sample("release.log")]
    let result = try analysis.run()
    #expect(result.outcome == .fail)
    #expect(result.host("stores.example.com")?.verdict == .blocked)
  }
}
