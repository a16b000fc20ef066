import ATSCapFacts
import Foundation
import Testing

@testable import ATSCapCorrelator

struct MergeTests {
  private func saved(_ report: Report) throws -> Report {
    try JSONDecoder().decode(Report.self, from: JSONEncoder().encode(report))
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
    merged.captures.sort { $0.name < $1.name }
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
        .mergedPolicies
      ])
  }

  @Test(arguments: [Int.min, -1, 0, .max])
  func aSavedTimelineMayHoldAnyWidth(width: Int) throws {
    let json = #"{"secondsPerBucket": \#(width), "buckets": []}"#
    var timeline = try JSONDecoder().decode(Timeline.self, from: Data(json.utf8))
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
