package import ATSCapAdvice
import ATSCapPolicy

extension Explanation {
  package var jsonText: String { prettyJSON(ExplanationJSON(self)) + "\n" }

  package func table(inColor: Bool) -> String {
    let (verdict, shortfalls, host) = (judgement.verdict, judgement.shortfalls, load.host)
    var page = Page(inColor: inColor)
    page.line([
      Page.Span(text: verdict.rawValue, style: Page.Style(verdict)),
      Page.Span(text: ": \(host) on \(os), via \(load.loader.rawValue)"),
    ])
    page.paragraph("Scope: \(scope).", indent: 0)
    page.blankLine()
    page.definitions(
      Check.allCases.compactMap { check in
        guard let cell = judgement.cells[check], cell.status != .notApplicable else { return nil }
        return (check.title, "\(cell.status.mark) (\(cell.seen ?? cell.status.meaning))")
      })
    if !shortfalls.isEmpty { page.heading("Why") }
    for shortfall in shortfalls {
      page.paragraph(
        "\(shortfall.verdict.rawValue): \(shortfall.seen), and \(shortfall.decision.reasonWithLine)."
      )
    }
    if let missingException {
      page.heading("To allow it, give \(host) this entry in NSExceptionDomains")
      for key in missingException.assignments { page.paragraph(key) }
    }
    if !caveats.isEmpty { page.heading("Unconfirmed") }
    for caveat in caveats { page.paragraph(caveat + ".") }
    return page.text
  }
}
