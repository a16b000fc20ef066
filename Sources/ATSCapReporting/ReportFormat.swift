package import ATSCapFindings
import ATSCapSavedReport

package enum ReportFormat: String, CaseIterable, Sendable {
  case table, json, html, markdown, csv, sarif, junit

  /// The endings by which `--output` picks a format. The first that fits counts.
  package static let endings: [(ending: String, format: ReportFormat)] = [
    (".sarif.json", .sarif), (".sarif", .sarif), (".json", .json), (".html", .html),
    (".htm", .html), (".md", .markdown), (".markdown", .markdown), (".csv", .csv),
    (".xml", .junit), (".txt", .table),
  ]

  package func render(_ report: Report, inColor: Bool = false, isVerbose: Bool = false) -> String {
    var text = ""
    write(report, inColor: inColor, isVerbose: isVerbose) { text += $0 }
    return text
  }

  /// Hands the text over in pieces. Only the table has colour, and leaves anything out unless verbose.
  package func write(
    _ report: Report, inColor: Bool = false, isVerbose: Bool = false,
    to sink: @escaping (String) -> Void
  ) {
    switch self {
    case .table: sink(ReportTable(report, inColor: inColor, isVerbose: isVerbose).text)
    case .json: writePrettyJSON(SavedReport(report), to: sink)
    case .html: sink(HTMLReport(report).text)
    case .markdown: sink(MarkdownReport(report: report).text)
    case .csv: sink(CSVReport(report: report).text)
    case .sarif: writePrettyJSON(SARIFLog(report), to: sink)
    case .junit: sink(JUnitReport(report).text)
    }
  }
}
