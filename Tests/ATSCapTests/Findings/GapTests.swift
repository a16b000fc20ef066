import ATSCapAssessment
import ATSCapFacts
import ATSCapFindings
import ATSCapPolicy
import ATSCapReporting
import Testing

struct GapTests {
  private func flow(_ flow: FlowFacts, with gap: Gap) -> FlowFacts {
    var flow = flow
    flow.gaps = [gap]
    return flow
  }

  @Test(arguments: Gap.allCases)
  func eachGapOfTheAppsIsAFindingThatNamesItsHost(gap: Gap) throws {
    let hosts = (1...9).map { "h\($0).example.com" }
    let theirs = flow(.secure("b.example"), with: gap).sent(by: "Reader")
    let report = try Replay().report(hosts.map { flow(.secure($0), with: gap) } + [theirs])
    #expect(report.ids(of: .notFullyRead) == hosts.map { "not-fully-read:\($0):\(gap.rawValue)" })
  }

  @Test func aHostThatLostAFlowToALimitIsUnverified() throws {
    var lost = flow(.silent(), with: .limitReached)
    lost.resolvedName = "example.com"
    let (replay, sound) = (try Replay(), FlowFacts.secure("example.com"))
    #expect(replay.report(sound).hosts.map(\.verdict) == [.pass])
    #expect(replay.report(sound, lost).hosts.map(\.verdict) == [.unverified])
    #expect(
      Report(merging: [replay.report(sound), replay.report(lost)]).hosts.map(\.verdict) == [
        .unverified
      ])
  }

  @Test func lostFlowsToStrangersAreCountedUnderTheFile() throws {
    let report = try Replay().report((1...50).map { flow(.silent(frame: $0), with: .limitReached) })
    #expect(report.ids(of: .notFullyRead) == ["not-fully-read:run.pcap:flows"])
    #expect(report.fileGaps.map(\.count) == [50])
  }

  @Test(arguments: FileGap.Extent.allCases)
  func onlyAWholeRecordingMakesASoundRunInconclusive(extent: FileGap.Extent) throws {
    func outcome(_ flow: FlowFacts) throws -> Report.Outcome {
      let unread = Assessment(fileGaps: [FileGap(file: "ipad.pcap", extent, cause: "cut")])
      var report = Report(merging: [try Replay().report(flow)], assessments: [unread])
      Gate().apply(to: &report)
      #expect(report.ids(of: .notFullyRead) == ["not-fully-read:ipad.pcap:\(extent.rawValue)"])
      return report.outcome
    }
    #expect(try outcome(.secure("example.com")) == (extent == .whole ? .inconclusive : .pass))
    #expect(try outcome(.cleartext("example.com")) == .fail)
  }

  @Test func theLastLineSaysThatCleartextWasSetAsideOnAGuess() throws {
    func lastLines(_ other: FlowFacts) throws -> String {
      let text = ReportFormat.table.render(try Replay().report(.secure("example.com"), other))
      return String(text.split(separator: "\n").last ?? "")
    }
    let other = FlowFacts.cleartext("b.example", agent: "Reader/1 CFNetwork/1 Darwin/24.0")
    #expect(try lastLines(other.sent(by: nil)).contains("set aside on a guess"))
    #expect(try !lastLines(other.sent(by: "Reader")).contains("guess"))
  }
}
