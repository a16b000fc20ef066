import ATSCapAttribution
import ATSCapFacts
import ATSCapFindings

extension Page {
  private static let sdkLimit = 6

  /// A line for each SDK, since a column for each kind would not fit.
  mutating func data(_ matrix: DataMatrix, isWhole: Bool) {
    guard !matrix.rows.isEmpty else { return }
    heading(DataMatrix.title)
    let rows = matrix.rows.prefix(isWhole ? .max : Self.sdkLimit)
    definitions(rows.map { ($0.sdk.title, $0.summary) }, termLimit: 30)
    guard matrix.rows.count > rows.count else { return }
    let others = String(count: matrix.rows.count - rows.count, "more SDK")
    paragraph("\(others); --verbose shows all.", style: .faint)
  }
}

extension DataMatrix.Row {
  /// `in cleartext: idfa, location; sent but not declared: location`.
  fileprivate var summary: String {
    let lists: [(title: String, data: [SentData])] = [
      ("in cleartext", data.filter(\.inCleartext)), ("under TLS", data.filter(\.underTLS)),
      ("sent but not declared", data.filter { $0.isDeclared == false }),
    ]
    return lists.filter { !$0.data.isEmpty }.map {
      "\($0.title): \($0.data.map(\.kind.rawValue).joined(separator: ", "))"
    }.joined(separator: "; ")
  }
}
