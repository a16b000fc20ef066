import ATSCapAttribution
import ATSCapFacts
import ATSCapFindings

extension DataMatrix {
  /// The legend and the head of the table.
  var markdownPreface: String {
    let columns = ["SDK"] + kinds.map(\.rawValue.markdownCode)
    return "\(Self.legend)\n\n\(columns.markdownRow)\n\(columns.map { _ in "---" }.markdownRow)\n"
  }

  var markdownLines: [String] {
    rows.map { row in
      ([row.sdk.title.markdownCode] + kinds.map { row[$0]?.markdown ?? "" }).markdownRow
    }
  }
}

extension SentData {
  fileprivate var markdown: String {
    (inCleartext ? "**\(channels)**" : channels)
      + (declaration.map { isDeclared == true ? ", \($0)" : ", **\($0)**" } ?? "")
  }
}

extension [String] {
  /// As a row of a table. The cells are Markdown already.
  var markdownRow: String { "| \(joined(separator: " | ")) |" }
}
