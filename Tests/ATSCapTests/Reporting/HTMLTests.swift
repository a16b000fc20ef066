import ATSCapCryptography
import ATSCapWire
import Foundation
import Testing

@testable import ATSCapReporting

/// How the page behaves is tested in a browser, by Tests/Browser.
struct HTMLTests {
  /// The name of each opening or closing tag in the body, without the script.
  private func tags(_ page: String) -> [Substring] {
    page.replacingOccurrences(of: HTMLReport.script.description, with: "")
      .split(separator: "<").map { $0.prefix { $0 != " " && $0 != ">" } }
  }

  @Test func theSecurityPolicyNamesTheScriptAndTheStylesheet() {
    func digest(_ text: StaticString) -> String {
      "sha256-" + Data(Digest.sha256.hash(Reader(literal: text))).base64EncodedString()
    }
    #expect(HTMLReport.scriptDigest == digest(HTMLReport.script))
    #expect(HTMLReport.stylesheetDigest == digest(HTMLReport.stylesheet))
  }

  @Test(arguments: Story.allCases)
  func tagsNestAndEveryLinkStaysOnThePage(story: Story) throws {
    let page = try story.text(as: .html)
    var open: [Substring] = []
    for tag in tags(page) where !["!DOCTYPE", "meta", "input"].contains(tag) {
      if tag.first == "/" { #expect(open.popLast() == tag.dropFirst()) } else { open.append(tag) }
    }
    #expect(open == [])
    let ids = page.matches(of: /\sid="([^"]*)"/).map { "#" + $0.1 }
    #expect(Set(ids).count == ids.count)
    #expect(
      Set(page.matches(of: /\s(?:href|src)="([^"]*)"/).map { String($0.1) }).isSubset(of: ids))
  }

  @Test(arguments: [
    "Changes since", "Not exercised", Story.waiverReason, "Example Test Issuer", "POST /v2/events",
    "ip.addr == 203.0.113.72 &amp;&amp; tcp.port", "nscurl --ats-diagnostics https://coupons",
    "&lt;key&gt;NSExceptionMinimumTLSVersion&lt;/key&gt;\n  &lt;string&gt;TLSv1.0",
    "posts the advertising identifier and precise location", "PrivacyInfo.xcprivacy",
    "3 flows from 2026-10-12 14:05:06 UTC", "Run atscap probe", "captive.apple.com (HTTP)",
    "Frameworks/OopsKit.framework",
  ])
  func showsTheEvidence(phrase: String) throws {
    #expect(try Story.regression.text(as: .html).contains(phrase))
  }

  @Test func aCaveatStandsWithItsShortfall() throws {
    let page = Tool("analyze", lab("ecdhe-camellia.pcap"), "--format", "html").output
    #expect(page.contains(#/"caveat">[^<]*more suites[^<]*<code>nscurl/#))
  }

  @Test(arguments: ["\"'><script>alert(1)</script>", "</title><!--<svg/onload=x>", "<\u{338}b>"])
  func hostileTextAddsNoTag(text: String) throws {
    let page = ReportFormat.html.render(try Story.report(tainting: text))
    #expect(tags(page) == tags(ReportFormat.html.render(try Story.report(tainting: "@"))))
    #expect(!page.contains(text))
  }

  @Test(arguments: [0, 1])
  func hostsBeyondTheLimitShareALane(excess: Int) throws {
    let report = try Story.report(hostCount: HTMLReport.laneLimit + excess)
    #expect(HTMLReport(report).timeline.text.contains("1 more host") == (excess > 0))
  }

  @Test(arguments: [0, 1])
  func longListsAreFoldedButWhole(excess: Int) {
    let items = (0..<Markup.foldLimit + excess).map { Markup("item \($0)") }
    let list = Markup.list(items).text
    #expect(list.ranges(of: "<li>").count == items.count)
    #expect(list.contains("<summary>1 more") == (excess > 0))
  }
}
