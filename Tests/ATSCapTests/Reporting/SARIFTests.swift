import ATSCapDocuments
import ATSCapFacts
import ATSCapFindings
import Foundation
import Testing

@testable import ATSCapReporting

struct SARIFTests {
  private static let uri = "locations.physicalLocation.artifactLocation.uri"
  private static let line = "locations.physicalLocation.region.startLine"

  private func log(_ report: Report) throws -> Node {
    try Node(jsonText: ReportFormat.sarif.render(report))
  }

  private func results(_ report: Report) throws -> [Node] {
    try #require(log(report).at("runs.results")?.items)
  }

  private func result(_ id: String, in report: Report) throws -> Node {
    try #require(
      results(report).first { $0.at("partialFingerprints.atscapFindingId/v1")?.string == id })
  }

  @Test(arguments: Story.allCases)
  func hasAllThatGitHubRequires(story: Story) throws {
    let report = try story.report()
    let rules = try #require(log(report).at("runs.tool.driver.rules")?.items)
    let ids = rules.compactMap { $0["id"]?.string }
    #expect(ids == Rule.allCases.map(\.rawValue) + ["inconclusive"])
    for key in ["shortDescription.text", "fullDescription.text", "help.text"] {
      #expect(rules.allSatisfy { (1...1024).contains($0.at(key)?.string?.count ?? 0) })
    }
    let results = try results(report)
    #expect(
      results.count == report.findings.count { $0.status != .waived }
        + (story == .inconclusive ? 1 : 0))
    for result in results {
      #expect(ids.contains(result["ruleId"]?.string ?? ""))
      #expect(result.at(Self.uri)?.string?.isEmpty == false)
      #expect(result.at(Self.line) != nil)
      #expect((result["baselineState"] == nil) == (report.changes == nil))
    }
    let hashes = results.compactMap { $0.at("partialFingerprints.atscapFindingId/v1")?.string }
    // GitHub's uploader works this one out, and warns of any other value.
    #expect(results.allSatisfy { $0.at("partialFingerprints.primaryLocationLineHash") == nil })
    #expect(Set(hashes).count == results.count)
    #expect(
      try log(report).at("runs.invocations.executionSuccessful")
        == .boolean(story != .inconclusive))
  }

  @Test func carriesTheBaselineAndLeavesOutWaivedFindings() throws {
    let report = try Story.regression.report()
    let waived = "blocked:coupons.example.net:tls-version"
    #expect(report.findings.contains { $0.id == waived && $0.status == .waived })
    #expect(!ReportFormat.sarif.render(report).contains(waived))
    let new = try result("leak:in.metrics.example:idfa", in: report)
    #expect(new["baselineState"] == .string("new"))

    let known = try result("leak:in.metrics.example:idfa", in: Story.unchanged.report())
    #expect(known["baselineState"] == .string("unchanged"))
  }

  @Test func pointsAtThePlistOrElseTheCapture() throws {
    let id = "blocked:in.metrics.example:cleartext"
    let withApp = try result(id, in: Story.regression.report())
    let without = try result(id, in: Story.bare.report())
    #expect(withApp.at(Self.uri)?.string?.hasSuffix("/ShopDemo.app/Info.plist") == true)
    #expect(withApp.at(Self.line) == .integer(21))
    #expect(without.at(Self.uri)?.string?.hasSuffix("/run-2.pcapng") == true)

  }

  @Test(arguments: [
    ("./My App/Info.plist", "My%20App/Info.plist"),
    ("a:b/é#?%.plist", "a%3Ab/%C3%A9%23%3F%25.plist"),
    ("//tmp/Info.plist", "file:///tmp/Info.plist"), ("../Info.plist", "../Info.plist"),
  ])
  func pathsBecomeURIs(path: String, uri: String) throws {
    var report = try Story.lint.report()
    report.findings.removeAll { $0.location == nil }
    report.findings[0].location?.file = path
    #expect(try results(report).first?.at(Self.uri) == .string(uri))
  }

  @Test func aLineInsideAnArchiveGoesInTheMessage() throws {
    var report = try Story.lint.report()
    report.findings.removeAll { $0.location == nil }
    report.findings[0].location?.pathInArchive = "Payload/Shop.app/Info.plist"
    let result = try #require(results(report).first)
    #expect(result.at(Self.line) == .integer(1))
    #expect(result.at("message.text")?.string?.contains("Shop.app/Info.plist), line") == true)
  }

  @Test(arguments: [
    (Rule.leak, nil, "MASTG-TEST-0236"), (.blocked, "NSExceptionDomains", "MASTG-TEST-0348"),
    (.needsJustification, "NSExceptionAllowsInsecureHTTPLoads", "MASTG-TEST-0322"),
    (.broadException, "NSExceptionMinimumTLSVersion", "MASTG-TEST-0342"),
    (.broadException, "NSAllowsArbitraryLoads", "MASTG-TEST-0322 MASTG-TEST-0342"),
    (.bypassesATS, nil, "MASTG-TEST-0348 MASTG-TEST-0323"), (.policyProblem, nil, ""),
  ])
  func namesTheMASTGTests(rule: Rule, key: String?, tests: String) throws {
    var report = try Story.regression.report()
    (report.findings[0].status, report.findings[0].defect) = (.new, .tlsVersion)
    (report.findings[0].rule, report.findings[0].key) = (.known(rule), key)
    let named = try results(report).first?.at("properties.mastg")?.items?.compactMap(\.string)
    #expect(named?.joined(separator: " ") == tests)
  }

  @Test func aWeakSuiteIsNoInsecureVersion() throws {
    var report = try Story.regression.report()
    (report.findings[0].status, report.findings[0].defect) = (.new, .forwardSecrecy)
    #expect(try results(report).first?.at("properties.mastg") == .array([]))
  }

  @Test func hostileTextMakesNoLinkOrPlaceholder() throws {
    let message = try results(Story.report(tainting: #"\[a](1) {0}"#)).first?.at("message.text")
    #expect(message?.string?.hasPrefix(#"\\\[a\](1) {{0}}"#) == true)
  }

  @Test(arguments: [0, 1])
  func keepsToGitHubsLimitAndSaysSo(excess: Int) throws {
    var report = try Story.lint.report()
    report.findings = Array(repeating: report.findings[0], count: SARIFLog.resultLimit + excess)
    let run = try #require(SARIFLog(report).runs.first)
    #expect(run.results.count == SARIFLog.resultLimit)
    #expect(prettyJSON(run.invocations).contains("Only the gravest") == (excess > 0))
  }
}
