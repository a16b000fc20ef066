import ATSCapSavedReport
import Foundation
import Testing

/// What users stored with a release must open in every later one. These files never change.
@Suite struct StoredFormatTests {
  let folder = "\(projectRoot)/Tests/ATSCapTests/Fixtures/formats/1"

  @Test func aVersion1ReportOpensWhole() throws {
    let report = try Tool("report", folder + "/report.json", "--format", "json").report()
    let stored = try JSONDecoder().decode(
      SavedReport.self, from: Data(contentsOf: URL(fileURLWithPath: folder + "/report.json"))
    ).restored
    #expect(report.hosts.count == 9)
    #expect(report.hosts == stored.hosts)
    #expect(report.findings.map(\.id) == stored.findings.map(\.id))
    #expect(report.findings.map(\.status) == stored.findings.map(\.status))
  }

  @Test func itsFindingsAreKnownToTodaysRun() throws {
    let run = Tool(
      ["analyze", "--baseline", folder + "/report.json", "--fail-on", "warning"] + TableTests.story)
    #expect(run.status == 0)
  }

  @Test func aVersion1ConfigurationStillApplies() throws {
    let report = try analyze(
      sample("run-2.pcapng"), "--trust", sample("root.pem"), "--config", folder + "/config.json")
    #expect(report.rowsByHost["in.metrics.example"]?.sdk?.name == "TallySDK")
    #expect(
      report.findings.first { $0.id == "blocked:coupons.example.net:tls-version" }?.status
        == .waived)
  }
}
