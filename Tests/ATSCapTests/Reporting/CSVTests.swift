import ATSCapFindings
import ATSCapReporting
import Testing

struct CSVTests {
  /// By the grammar of RFC 4180.
  private func records(_ report: Report) -> [[String]] {
    let text = ReportFormat.csv.render(report)
    let field = /(?:"((?:[^"]|"")*)"|([^",\r\n]*))(,|\r\n)/.matchingSemantics(.unicodeScalar)
    let matches = text.matches(of: field)
    #expect(matches.map(\.0).joined() == text)
    var records: [[String]] = [[]]
    for match in matches {
      let value = match.1?.replacing("\"\"", with: "\"") ?? match.2 ?? ""
      records[records.count - 1].append(String(value))
      if match.3 != "," { records.append([]) }
    }
    return records.dropLast()
  }

  @Test func aRowHoldsTheChecksAndWhatChanged() throws {
    let table = records(try Story.regression.report())
    let rows = table.dropFirst().map { Dictionary(uniqueKeysWithValues: zip(table[0], $0)) }
    try #require(rows.count == 9)
    #expect(rows[0]["host"] == "coupons.example.net")
    #expect(rows[0]["tlsVersion"] == "blocked")
    #expect(rows[0]["waivedFindings"] == "blocked: tls-version")
    #expect(rows[1]["leaks"] == "idfa; location")
    #expect(rows[1]["sdk"] == "TallySDK")
    #expect(rows.map { $0["isNewHost"] }.prefix(3) == ["true", "true", "false"])
  }

  @Test(arguments: [Story.lint, .inconclusive])
  func withoutHostsOnlyTheHeaderIsLeft(story: Story) throws {
    #expect(records(try story.report()).map(\.first) == ["host"])
  }

  @Test(arguments: [
    ("=1+1", "'=1+1"), ("+1", "'+1"), ("-1", "'-1"), ("@a1", "'@a1"), (" =1", " '=1"),
    ("\t=1", "\\u{9}=1"), ("\r\n=1", "\\u{d}\\u{a}=1"), ("a;=1", "a;'=1"), ("a\",=1", "a\",=1"),
    ("=\u{301}", "'=\u{301}"), ("a-b", "a-b"),
  ])
  func noCellIsAFormula(text: String, shown: String) throws {
    let table = records(try Story.report(tainting: text))
    #expect(Set(table.map(\.count)).count == 1)
    #expect(table[1][0] == shown + "coupons.example.net")
    let starts = table.joined().compactMap(\.unicodeScalars.first)
    #expect(!starts.contains(where: "=+-@\t\r".unicodeScalars.contains))
  }
}
