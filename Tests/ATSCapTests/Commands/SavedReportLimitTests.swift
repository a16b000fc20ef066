import ATSCapFacts
import ATSCapFindings
import Testing

@testable import ATSCapKit

@Test func theSizeLimitNeverRefusesAReportThatAtscapWrote() throws {
  let (scratch, json) = (try Scratch(), try Story.lint.run().output)
  let (ours, edited) = (
    try scratch.write("ours.json", json), try scratch.write("edited.json", " " + json)
  )
  #expect(try Report(contentsOf: ours, limit: 100).findings.isEmpty == false)
  #expect(try Report(contentsOf: edited, limit: json.utf8.count + 1) == Report(contentsOf: ours))
  #expect(throws: InputError.self) { try Report(contentsOf: edited, limit: json.utf8.count) }
}
