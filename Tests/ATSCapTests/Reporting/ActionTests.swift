import ATSCapFacts
import ATSCapFindings
import ATSCapSavedReport
import Testing

@testable import ATSCapReporting

/// What a reader sees first, and how much of it.
struct ActionTests {
  private static let password = Leak(
    kind: .credential, place: "query password", value: "walnut-Kite-88")

  private func crowd(of count: Int) throws -> Report {
    let flows = (1...count).flatMap { number -> [FlowFacts] in
      [
        .cleartext("h\(number).cdn.example.org", leaks: [.plainCookie]),
        .cleartext("d\(number).example"),
        .secure("s\(number).example.com"),
        .secure("old\(number).example") { $0.leaf.dnsNames = ["n\(number).example"] },
      ]
    }
    return try Replay().report(flows + [.cleartext("zz.example", leaks: [Self.password])])
  }

  @Test func oneHostsOneProblemIsOneItemWithItsCauseSDKAndFix() throws {
    let report = try Replay().report(.cleartext("app.adjust.com"), .cleartext("b.example"))
    let action = try #require(report.actions.first)
    #expect(
      report.findings.count == 6 && report.actions.count == 1 && report.findingTally == "2 errors")
    #expect(action.hostList() == "app.adjust.com (Adjust) and b.example")
    #expect(
      action.cause(in: report)?.hasSuffix("NSExceptionDomains has no entry for them.") == true)
    #expect(
      action.fix.contains("https://")
        && action.fix.contains("NSExceptionAllowsInsecureHTTPLoads = YES"))
  }

  @Test(arguments: [ReportFormat.table, .markdown, .html, .junit])
  func theLeakedSecretComesBeforeWhatIsBlocked(format: ReportFormat) throws {
    let text = format.render(try crowd(of: 20))
    let places = try ["zz.example", "ATS would block", "a cookie"].map {
      try #require(text.firstRange(of: $0)).lowerBound
    }
    #expect(places == places.sorted())
    #expect(text.contains("MASTG-TEST-0236") || format == .junit)
  }

  @Test func manyCausesOfOneRulePushNoOtherOutOfSight() throws {
    let (first, rest) = try crowd(of: 20).toDo
    #expect(
      first.map(\.lead.rule.rawValue) == ["leak", "blocked", "blocked", "leak"] && rest.count == 19)
  }

  @Test func theTerminalStaysShortAndVerboseHasEverything() throws {
    let report = try crowd(of: 300)
    let lines = ReportFormat.table.render(report).split(separator: "\n")
    #expect(lines.count < 120 && lines.contains { $0.hasPrefix("*.cdn.example.org (300)") })
    #expect(
      lines.contains { $0.contains("300 pass") }
        && !lines.contains { $0.contains("s7.example.com") })
    let words = Set(
      ReportFormat.table.render(report, isVerbose: true).split(whereSeparator: \.isWhitespace))
    #expect(report.hosts.allSatisfy { words.contains($0.host.description[...]) })
  }

  @Test func knownFindingsAreCountedUnlessVerbose() throws {
    let report = try Story.unchanged.report()
    let (short, long) = (
      ReportFormat.table.render(report), ReportFormat.table.render(report, isVerbose: true)
    )
    #expect(short.contains(/\d+ known/) && !short.contains("advertising identifier"))
    #expect(long.contains("[known]") && long.contains("advertising identifier"))
  }

  @Test func aPassWithNothingVerifiedIsNotGreenAndGivesTheCommand() throws {
    let hidden = FlowFacts.secure("example.com") { $0.hideUnderTLS13() }
    let report = try Replay().report([hidden], named: "my run's.pcap")
    #expect(report.outcome == .pass && report.coverage == "0 of 1 host verified, 1 unverified.")
    #expect(
      report.settlingCommand
        == #"atscap probe 'my run'\''s.pcap' --app ShopDemo.plist --os ios26 -o probe.pcapng"#)
    #expect(ReportFormat.html.render(report).contains("outcome unverified"))
    #expect(!ReportFormat.table.render(report, inColor: true).contains("[32mPASS"))
    let sound = try Replay().report(.secure("example.com"))
    #expect(
      sound.settlingCommand == nil && ReportFormat.html.render(sound).contains("outcome pass"))
  }

  @Test func aCaveatIsSaidOnceForAllFiles() throws {
    let replay = try Replay()
    let runs = (1...4).map {
      replay.report([FlowFacts.secure("example.com").sent(by: nil)], named: "\($0).pcap")
    }
    let text = ReportFormat.table.render(Report(merging: runs))
    #expect(text.ranges(of: "names no processes").count == 1 && text.contains("3 more files"))
  }

  @Test func recordingsDaysApartEachGetTheirShareOfTheTimeline() throws {
    let times = [0, 30, 60, 900_000, 900_030, 900_060].map { Timestamp(seconds: $0) }
    let axis = try #require(TimeAxis(times, slotCount: 120))
    #expect(times.map(axis.slot) == [0, 29, 59, 60, 89, 119] && axis.breaks == [60])
  }

  @Test func aLargeMatrixIsGroupedByVendorOrDomain() throws {
    let headings = ReportFormat.html.render(try crowd(of: 4)).matches(
      of: /scope="rowgroup"[^>]*>([^<]*)/
    ).map(\.1)
    #expect(headings == ["Other domains", "example.org", "example.com"])
  }

  @Test func aLargeReportIsWrittenInPiecesThatMakeTheWhole() throws {
    let report = try crowd(of: 30)
    var pieces: [String] = []
    ReportFormat.json.write(report) { pieces.append($0) }
    #expect(pieces.count > 3 && pieces.joined() == prettyJSON(SavedReport(report)) + "\n")
  }
}
