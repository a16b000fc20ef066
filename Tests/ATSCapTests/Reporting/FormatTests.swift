import ATSCapReporting
import ATSCapSavedReport
import Foundation
import Testing

/// What holds for every format.
struct FormatTests {
  @Test(arguments: ReportFormat.allCases)
  func aSavedReportGivesTheSameBytes(format: ReportFormat) throws {
    for story in Story.allCases {
      let report = try story.report()
      let reopened = try JSONDecoder().decode(
        SavedReport.self, from: Data(ReportFormat.json.render(report).utf8)
      ).restored
      #expect(format.render(reopened) == format.render(report))
    }
  }

  @Test(arguments: ReportFormat.allCases)
  func valuesStayMasked(format: ReportFormat) {
    let arguments = ["analyze", sample("run-2.pcapng"), "--format", format.rawValue]
    let identifier = "6D92078A-8246-4BA4-AE5B-76104861E7DC"
    let output = Tool(arguments).output
    #expect(output.contains("in.metrics.example"))
    #expect(!output.uppercased().contains(identifier))
    // The matrix alone holds no values.
    #expect(Tool(arguments + ["--reveal"]).output.contains(identifier) == (format != .csv))
  }

  @Test(arguments: ReportFormat.allCases)
  func controlCharactersAreSpeltOut(format: ReportFormat) throws {
    let controls = "\0\u{7}\u{1b}\t\u{85}\u{202e}\u{fffe}".unicodeScalars
    let text = format.render(try Story.report(tainting: "MARK" + String(controls)))
    #expect(text.contains("MARK"))
    #expect(!text.unicodeScalars.contains(where: controls.contains))
  }

  @Test(arguments: ReportFormat.allCases.filter { $0 != .csv })
  func anInconclusiveRunSaysSo(format: ReportFormat) throws {
    #expect(try Story.inconclusive.text(as: format).lowercased().contains("inconclusive"))
  }

  @Test(arguments: [ReportFormat.html, .markdown, .csv, .sarif, .junit], [Int.min, -1, .max])
  func editedNumbersDoNotTrap(format: ReportFormat, number: Int) throws {
    let json = try Story.regression.run().output
      .replacing(/"(flowCount|packetCount|line|frame|start|secondsPerBucket)": \d+/) {
        "\"\($0.1)\": \(number)"
      }
    let report = try JSONDecoder().decode(SavedReport.self, from: Data(json.utf8)).restored
    #expect(format.render(report).contains("in.metrics.example"))
  }

  @Test func theEndingPicksTheFormat() throws {
    let scratch = try Scratch()
    let files: [(name: String, format: ReportFormat)] = [
      ("r.html", .html), ("r.HTM", .html), ("r.md", .markdown), ("r.markdown", .markdown),
      ("r.csv", .csv), ("r.sarif", .sarif), ("r.sarif.json", .sarif), ("r.json", .json),
      ("r.xml", .junit),
    ]
    let outputs = files.flatMap { ["--output", "\(scratch.path)/\($0.name)"] }
    let report = try Tool(["analyze", sample("run-2.pcapng"), "--format", "json"] + outputs)
      .report()
    for (name, format) in files {
      let written = try String(contentsOfFile: "\(scratch.path)/\(name)", encoding: .utf8)
      #expect(written == format.render(report), "\(name)")
    }
  }
}
