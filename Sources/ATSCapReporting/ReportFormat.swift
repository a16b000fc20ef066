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

  /// Only the table has colour.
  package func render(_ report: Report, inColor: Bool = false) -> String {
    switch self {
    case .table: ReportTable(report, inColor: inColor).text
    case .json: prettyJSON(SavedReport(report)) + "\n"
    case .html: HTMLReport(report).text
    case .markdown: MarkdownReport(report: report).text
    case .csv: CSVReport(report: report).text
    case .sarif: prettyJSON(SARIFLog(report)) + "\n"
    case .junit: JUnitReport(report).text
    }
  }
}
