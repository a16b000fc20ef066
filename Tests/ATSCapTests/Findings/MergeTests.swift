import ATSCapEvidence
import ATSCapFacts
import ATSCapFindings
import ATSCapSavedReport
import Foundation
import Testing

struct MergeTests {
  private func saved(_ report: Report) throws -> Report {
    try JSONDecoder().decode(SavedReport.self, from: JSONEncoder().encode(SavedReport(report)))
      .restored
  }

  @Test(arguments: 0..<25)
  func savedReportsMergeInAnyGroupingToWhatOneRunGives(seed: Int) throws {
    var random = SeededRandom(seed: seed)
    let replay = try random.replay()
    let runs = (0..<4).map { replay.report(random.flows(), named: "run\($0).pcap") }
    let together = Report(merging: runs)
    var pile = try runs.map(saved)
    while pile.count > 1 {
      pile.shuffle(using: &random)
      let count = Int.random(in: 2...pile.count, using: &random)
      pile = try [saved(Report(merging: Array(pile.prefix(count))))] + pile.dropFirst(count)
    }
    var merged = try #require(pile.first)
    merged.assessment.captures.sort { $0.name < $1.name }
    #expect(merged == together)
  }

  @Test(arguments: 0..<25)
  func howFlowsAreDividedAmongCapturesChangesNoCell(seed: Int) throws {
    var random = SeededRandom(seed: seed)
    let replay = try random.replay()
    let parts = [random.flows(), random.flows()]
    let whole = replay.report(parts.joined().shuffled(using: &random))
    let merged = Report(merging: parts.map { replay.report($0) })
    #expect(merged.hosts.map(\.checks) == whole.hosts.map(\.checks))
    #expect(merged.hosts.map(\.flowCount) == whole.hosts.map(\.flowCount))
    #expect(merged.trafficIDs == whole.trafficIDs)
  }

  @Test func differentPoliciesAreWarnedOfOnce() throws {
    let (strict, open) = (
      try Replay().report(.secure("a.example")),
      try Replay(ats: ATS.arbitrary).report(.secure("a.example"))
    )
    #expect(
      Report(merging: [Report(merging: [strict, open]), open]).warnings.map(\.kind) == [
        .known(.mergedPolicies)
      ])
  }

  @Test(arguments: [Int.min, -1, 0, .max])
  func aSavedTimelineMayHoldAnyWidth(width: Int) throws {
    var timeline = Timeline(secondsPerBucket: width)
    for second in 0..<100 { timeline.add(at: Timestamp(seconds: second)) }
    #expect(timeline.buckets.map(\.flowCount).total == 100)
  }

  @Test func aTimelineStaysSmallAndKeepsItsCount() throws {
    let report = try Replay().report((1...500).map { .cleartext("a.example", frame: $0 * 7) })
    let buckets = try #require(report.hosts.first?.insecureActivity?.buckets)
    #expect((16...32).contains(buckets.count))
    #expect(buckets.map(\.flowCount).total == 500)
  }
}
