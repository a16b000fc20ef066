import ATSCapFacts
import ATSCapFindings
import Foundation
import Testing

@Test func theManualsTableOfRulesFollowsTheirDescriptors() throws {
  let manual = try String(contentsOfFile: projectRoot + "/docs/report.md", encoding: .utf8)
  let rows = Rule.allCases.map { rule in
    "| `\(rule.rawValue)` | \(rule.descriptor.severity.rawValue) | \(rule.descriptor.description) |\n"
  }
  let table = "| Rule | Severity | When |\n|---|---|---|\n" + rows.joined() + "\n"
  #expect(manual.contains(table), "docs/report.md should hold:\n\(table)")
}
