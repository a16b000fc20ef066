package import Correlator

package enum ReportFormat: String, CaseIterable, Sendable {
  case table, json

  /// The endings by which `--output` picks a format, the longest first.
  package static let endings: [(ending: String, format: ReportFormat)] = [
    (".json", .json), (".txt", .table),
  ]

  /// Only the table has colour.
  package func render(_ report: Report, inColor: Bool = false) -> String {
    switch self {
    case .table: ReportTable(report, inColor: inColor).text
    case .json: prettyJSON(report) + "\n"
    }
  }
}
