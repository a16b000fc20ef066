import ATSCapAssessment
import ATSCapAttribution
import ATSCapFacts
import ATSCapFindings
import ATSCapPolicy
import ATSCapReporting
import ATSCapSavedReport
import Foundation
import Testing

/// Merges and the gate go by a saved report's values. Its sentences are only for people.
struct SavedValueTests {
  private static let prose: Set = [
    "message", "statements", "explanation", "remedy", "reason", "seen", "evidence", "place",
  ]

  /// The report as it opens after `change` has had each member of each object. Nil drops one.
  private func reopened(_ report: Report, _ change: (String, Any) -> Any? = { $1 }) throws -> Report
  {
    func walk(_ value: Any) -> Any {
      if let list = value as? [Any] { return list.map(walk) }
      guard let object = value as? [String: Any] else { return value }
      return object.reduce(into: [String: Any]()) {
        $0[$1.key] = change($1.key, $1.value).map(walk)
      }
    }
    let json = try JSONSerialization.jsonObject(with: Data(ReportFormat.json.render(report).utf8))
    let data = try JSONSerialization.data(withJSONObject: walk(json))
    return try JSONDecoder().decode(SavedReport.self, from: data).restored
  }

  private func gated(_ report: Report, against baseline: Report) -> [String] {
    var (gate, report) = (Gate(), report)
    gate.baselines = [("baseline.json", baseline)]
    gate.apply(to: &report)
    let gone = [report.changes?.fixed, report.changes?.notRechecked].map {
      "\($0?.map(\.id) ?? [])"
    }
    return report.findings.map { "\($0.id) \($0.status)" } + gone + [report.outcome.rawValue]
  }

  @Test(arguments: 0..<20)
  func rewordingEverySentenceChangesNoMergeOrGateResult(seed: Int) throws {
    var random = SeededRandom(seed: seed)
    let replay = try random.replay()
    let runs = (0..<3).map { replay.report(random.flows(), named: "run\($0).pcap") }
    let reworded = try runs.map { run in
      try reopened(run) { key, value in
        guard Self.prose.contains(key) else { return value }
        if let phrases = value as? [String] { return phrases.map { _ in "\(random.next())" } }
        return value is String ? "\(random.next())" : value
      }
    }
    func values(of report: Report) throws -> String {
      let blank = try reopened(report) { Self.prose.contains($0) && $1 is String ? "" : $1 }
      return ReportFormat.json.render(blank)
    }
    #expect(reworded != runs)
    #expect(
      try values(of: Report(merging: reworded + [runs[0]]))
        == values(of: Report(merging: runs + [runs[0]])))
    #expect(gated(runs[0], against: reworded[1]) == gated(runs[0], against: runs[1]))
    #expect(
      gated(Report(merging: [reworded[2]]), against: runs[1]) == gated(runs[2], against: runs[1]))
  }

  @Test func anOlderVersionIsWorseHoweverTheBaselineSpellsIt() throws {
    let replay = try Replay()
    let baseline = try reopened(replay.report(.secure("example.com") { $0.version = .tls11 })) {
      $0 == "seen" ? "TLS 1.1" : $1
    }
    let run = replay.report(.secure("example.com") { $0.version = .tls10 })
    #expect(gated(run, against: baseline).last == "fail")
  }

  @Test func theValuesOfAReleasedReportAreRecovered() throws {
    let path = "\(projectRoot)/Tests/ATSCapTests/Fixtures/released-lab.json"
    let report = try Tool("report", path, "--format", "json").report()
    let shortfalls = report.hosts.flatMap(\.shortfalls)
    #expect(!shortfalls.contains { if case .worded = $0.seen { true } else { false } })
    #expect(!shortfalls.contains { if case .worded = $0.decision.reason { true } else { false } })
    let seen = Set(shortfalls.map(\.seen))
    #expect(
      seen.isSuperset(of: [
        .cleartext, .version(name: .tls10), .weakKey(issuer: nil, key: "RSA-1024"),
        .otherNames(names: [], count: 0),
      ]))
  }

  @Test func valuesKeepTheirSpelling() throws {
    let json = """
      [{"version": {"name": "TLSv1.1"}}, {"noForwardSecrecy": {"suite": "TLS_RSA_WITH_AES_128_CBC_SHA"}},
       {"expired": {"issuer": "CA", "day": "2026-01-31"}}, {"lifetime": {"days": 900, "limit": 825}}]
      """
    #expect(
      try JSONDecoder().decode([Seen].self, from: Data(json.utf8)) == [
        .version(name: .tls11), .noForwardSecrecy(suite: 0x002F),
        .expired(issuer: "CA", day: "2026-01-31"), .lifetime(days: 900, limit: 825),
      ])
  }

  @Test(arguments: ReportFormat.allCases.filter { $0 != .csv })
  func whatALaterReleaseAddsIsKeptAndShown(format: ReportFormat) throws {
    var report = try Replay().report(.cleartext("example.com", leaks: [.advertisingID]))
    report.findings.append(
      Finding(id: "later-rule", rule: Open("later-rule"), severity: .error, message: "Tomorrow"))
    report.warnings.append(Warning(kind: Open("later-kind"), subject: "", message: "Presently"))
    report.assessment.hosts[0].caveats = [Open("later-caveat")]
    report.assessment.hosts[0].leaks[0].kind = LeakKind(rawValue: "later-data")
    let later = try reopened(report) { key, value in
      key == "value" && value is [String: Any] ? ["laterValue": 1] : value
    }
    let text = format.render(Report(merging: [later]))
    for word in ["Tomorrow", "Presently", "later-caveat", "later-data", "cleartext"] {
      #expect(text.contains(word), "\(word)")
    }
  }

  @Test func aRowWithNoCellsOrFlowsPassesNothing() throws {
    var report = try Replay().report([])
    report.assessment.hosts = [HostRow(host: "example.com")]
    var merged = Report(merging: [try reopened(report)])
    Gate().apply(to: &merged)
    #expect(merged.hosts.map(\.verdict) == [.unverified] && merged.outcome == .inconclusive)
  }
}
