import ATSCapAttribution
import ATSCapFacts
import ATSCapFindings

extension HTMLReport {
  @MarkupBuilder var sentData: Markup {
    let matrix = DataMatrix(report)
    if !matrix.rows.isEmpty {
      Tag.p(DataMatrix.legend, class: "muted")
      Markup.table(["SDK"] + matrix.kinds.map(\.rawValue), rows: cells(of: matrix))
    }
  }

  private func cells(of matrix: DataMatrix) -> [[Markup]] {
    matrix.rows.map { row in [Markup(row.sdk.title)] + matrix.kinds.map { cell(for: row[$0]) } }
  }

  @MarkupBuilder private func cell(for sent: SentData?) -> Markup {
    if let sent {
      Tag.div { sent.inCleartext ? Tag.strong(sent.channels) : Markup(sent.channels) }
      if let declaration = sent.declaration {
        Markup.chip(declaration, tone: sent.isDeclared == false ? "new" : nil)
      }
    }
  }
}
