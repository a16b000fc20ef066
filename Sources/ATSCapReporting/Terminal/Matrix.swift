import ATSCapAssessment
import ATSCapPolicy

extension Page {
  private static let verdictWidth = "unverified*".count
  private static let flowsHeading = "FLOWS"
  private static let bypassMark = "*"

  /// A row for each host and a column for each check, with a legend of the marks that occur.
  mutating func matrix(_ rows: [HostRow]) {
    let widths = Check.allCases.map { check in
      max(check.heading.count, 4, rows.map { Self.mark($0.cell(check)).count }.max() ?? 0)
    }
    let fixed = Self.verdictWidth + widths.reduce(0, +) + Self.flowsHeading.count
    let gaps = widths.count + 2
    let longest = rows.map(\.name.printable.count).max() ?? 0
    let gap = longest + fixed + 2 * gaps <= Self.width ? 2 : 1
    let hostWidth = max(4, min(longest, Self.width - fixed - gap * gaps))

    func spans(_ host: Span, _ verdict: Span, _ cells: [Span], _ flows: Span) -> [Span] {
      let columns = zip([host, verdict] + cells, [hostWidth, Self.verdictWidth] + widths)
      return columns.map { Span(text: $0.text, style: $0.style, width: $1 + gap) }
        + [Span(text: "", width: Self.flowsHeading.count - flows.text.count), flows]
    }
    func bold(_ text: String) -> Span { Span(text: text, style: .bold) }

    line(
      spans(
        bold("HOST"), bold("VERDICT"), Check.allCases.map { bold($0.heading) },
        bold(Self.flowsHeading)))
    for row in rows {
      let fits = row.name.printable.count <= hostWidth
      if !fits { line([Span(text: row.name)]) }
      let verdict = Span(
        text: row.verdict.rawValue + (row.bypassesATS ? Self.bypassMark : ""),
        style: Style(row.verdict))
      let cells = Check.allCases.map {
        Span(text: Self.mark(row.cell($0)), style: Style(row.cell($0).status))
      }
      line(
        spans(
          Span(text: fits ? row.name : ""), verdict, cells,
          Span(text: Self.abbreviated(row.flowCount))))
    }
    legend(for: rows)
  }

  private mutating func legend(for rows: [HostRow]) {
    let shown = Set(rows.flatMap { row in Check.allCases.map { row.cell($0).status } })
    let marks = shown.subtracting([.pass]).sorted().map { "\($0.mark) = \($0.meaning)" }
    var sentences = [marks.joined(separator: ", ")]
    sentences.append(rows.probeLegend ?? "")
    if rows.contains(where: \.bypassesATS) {
      sentences.append("\(Self.bypassMark) = sent by a network stack that ATS does not govern")
    }
    let exemptions = Set(
      rows.flatMap(\.shortfalls).filter { $0.verdict == .exempt }.map(\.decision.description))
    if rows.contains(where: { $0.verdict == .exempt }) {
      sentences.append(
        "exempt = "
          + (exemptions.isEmpty
            ? "ATS does not govern the host" : exemptions.sorted().joined(separator: "; ")))
    }
    sentences.append("PFS = forward secrecy, KEY = key size, HASH = signature hash")
    blankLine()
    for sentence in sentences where !sentence.isEmpty {
      paragraph(sentence, style: .faint, indent: 0)
    }
  }

  /// A version that passes is worth showing in place of `ok`.
  private static func mark(_ cell: Cell) -> String {
    ((cell.status == .pass ? cell.shortVersion : nil) ?? cell.status.mark) + cell.originMark
  }

  private static func abbreviated(_ count: Int) -> String {
    count < 100_000 ? "\(count)" : count < 10_000_000 ? "\(count / 1000)k" : "\(count / 1_000_000)M"
  }
}
