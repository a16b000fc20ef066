import ATSCapFindings
import ATSCapReporting
import Foundation
import Testing

#if canImport(FoundationXML)
  import FoundationXML
#endif

struct JUnitTests {
  private func document(_ report: Report) throws -> XMLDocument {
    let data = Data(ReportFormat.junit.render(report).utf8)
    // `XMLDocument` alone recovers from some errors.
    try #require(XMLParser(data: data).parse())
    return try XMLDocument(data: data)
  }

  private func values(_ path: String, in report: Report) throws -> [String] {
    try document(report).nodes(forXPath: path).compactMap(\.stringValue)
  }

  @Test(arguments: Story.allCases)
  func followsTheOutcome(story: Story) throws {
    let report = try story.report()
    #expect(try values("//failure", in: report).isEmpty == (report.outcome != .fail))
    #expect(try values("//error", in: report).isEmpty == (report.outcome != .inconclusive))
    #expect(
      try values("//testcase[@classname='atscap.hosts']/@name", in: report)
        == report.hosts.map(\.host.description))
    let totals = [
      ("tests", "testcase"), ("failures", "failure"), ("errors", "error"), ("skipped", "skipped"),
    ]
    for (total, element) in totals {
      let count = try document(report).nodes(forXPath: "//\(element)").count
      #expect(try values("/testsuites/@\(total)", in: report) == [String(count)])
    }
  }

  @Test func waivedKnownAndUnverifiedHostsAreSkipped() throws {
    let report = try Story.regression.report()
    #expect(try values("//testcase[failure]/@name", in: report) == ["in.metrics.example"])
    #expect(
      try values("//testcase[skipped]/@name", in: report)
        == ["coupons.example.net", "images.example.com"])
    #expect(
      try values("//skipped/@message", in: report).first?.contains(Story.waiverReason) == true)
    #expect(
      try values("//testcase[skipped]/@name", in: Story.unchanged.report())
        .contains("in.metrics.example"))
  }

  @Test(arguments: [("error", 0), ("warning", 1), ("never", 0)])
  func aFindingWithoutARowFailsAtItsThreshold(threshold: String, failures: Int) throws {
    let scratch = try Scratch()
    let plist = try scratch.write(
      "Info.plist",
      "<plist><dict><key>NSAppTransportSecurity</key><dict><key>NSAllowArbitraryLoads</key><true/></dict></dict></plist>"
    )
    let report = try Tool("lint", plist, "--fail-on", threshold, "--format", "json").report()
    #expect(try values("//testcase[@classname='atscap.policy']", in: report).count == 1)
    #expect(try values("//failure", in: report).count == failures)
  }

  @Test(arguments: ["\"'><failure/>", "]]><!-- &x; &#0;", "<\u{338}&\u{301}"])
  func hostileTextStaysText(text: String) throws {
    let report = try Story.report(tainting: text)
    #expect(try values("//testcase[failure]/@name", in: report) == [text + "in.metrics.example"])
  }
}
