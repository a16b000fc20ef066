import Foundation
import Testing

@testable import ATSCapReporting

struct MarkdownTests {
  @Test func leadsWithWhatChangedAndFoldsTheRest() throws {
    let text = try Story.regression.text(as: .markdown)
    let open = try #require(text.components(separatedBy: "<details>").first)
    #expect(open.hasPrefix("## ATS check: fail\n"))
    #expect(open.contains("- New SDKs: `TallySDK`\n- Not exercised: `widget.example.com`"))
    #expect(open.contains("posts the advertising identifier"))
    #expect(!open.contains("would block `coupons.example.net`"))
    #expect(text.contains("<summary>Waived findings (1)</summary>"))
    #expect(text.contains(Story.waiverReason))
    #expect(!text.contains("left out"))
  }

  @Test(arguments: [
    (Story.unchanged, "Nothing changed since"), (.recovery, "<summary>Not rechecked ("),
    (.lint, "Only the policy was checked"), (.bare, "### To do"),
  ])
  func tellsEachStory(story: Story, phrase: String) throws {
    #expect(try story.text(as: .markdown).contains(phrase))
  }

  @Test(arguments: [
    ("It's plain (frame 3), TLS 1.2.", "It's plain (frame 3), TLS 1.2."),
    ("ask @someone about #1 or GH-2", "ask `@someone` about `#1` or `GH-2`"),
    ("see www.example.org, :tada:", "see `www.example.org`, `:tada`:"),
    ("[a](b) <b> *c* $d$", "`[a](b`) `<b>` `*c*` `$d$`"),
    ("a|b `c`", "`a\\u{7c}b` `\\u{60}c\\u{60}`"),
    ("so `nscurl x` settles it", "so `\\u{60}nscurl` `x\\u{60}` settles it"),
    ("a_`nscurl x`_b", "`a_\\u{60}nscurl` `x\\u{60}_b`"),
    ("body > json", "body &gt; json"),
  ])
  func allButPlainWordsIsCode(text: String, markdown: String) {
    #expect(text.markdownProse == markdown)
  }

  @Test(arguments: 0..<12)
  func hostileTextStaysInCodeSpans(seed: Int) throws {
    var random = SeededRandom(seed: seed)
    let pieces = [
      "`", "``", "|", "\\", " ", "\n", "@x", "#1", "<x>", "[x](y)", "http://x", "~x~", " `nscurl ",
      "` ", "\u{301}", "(", ":",
    ]
    let hostile = (pieces + pieces).shuffled(using: &random).joined()
    let text = ReportFormat.markdown.render(try Story.report(tainting: hostile))
    var previous: Int?
    for line in text.unicodeScalars.split(separator: "\n") {
      let spans = line.split(separator: "`", omittingEmptySubsequences: false).map(String.init)
      #expect(!spans.count.isMultiple(of: 2))
      #expect(!spans.dropFirst().dropLast().contains(""))
      let outside = stride(from: 0, to: spans.count, by: 2).map { spans[$0] }.joined()
      #expect(!outside.contains(/[@\[~\\]|#1|<x|:\/\//), "\(String(line))")
      // Each row of a table has as many cells as its head.
      let count: Int? = line.first == "|" ? line.count { $0 == "|" } : nil
      if let count, let previous { #expect(count == previous) }
      previous = count
    }
  }

  @Test func staysWithinACommentAndCountsWhatItLeftOut() throws {
    let text = ReportFormat.markdown.render(try Story.report(hostCount: 2000))
    #expect((60_000...MarkdownReport.sizeLimit).contains(text.utf8.count))
    #expect(text.ranges(of: "<details>").count == text.ranges(of: "</details>").count)
    let matrix = try #require(text.components(separatedBy: "Hosts (2000)").last)
    let omitted = try #require(matrix.firstMatch(of: /_(\d+) more left out/))
    #expect(Int(omitted.1) == 2000 - text.ranges(of: "\n| `h").count)
  }

  @Test func longValuesCannotOverflowAComment() throws {
    let report = try Story.report(tainting: String(repeating: "\u{202e} ", count: 600))
    #expect(ReportFormat.markdown.render(report).utf8.count <= MarkdownReport.sizeLimit)
    let longest = String(repeating: "a", count: String.markdownLengthLimit)
    #expect(longest.markdownProse == longest)
    #expect((longest + "a").markdownCode == "`\(longest)…`")
  }
}
