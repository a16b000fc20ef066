import ATSCapAssessment
import ATSCapAttribution
import ATSCapFacts
import ATSCapFindings
import ATSCapPolicy

extension Page {
  private static let verdictWidth = "unverified*".count
  private static let flowsHeading = "FLOWS"
  private static let bypassMark = "*"
  private static let sdkWidth = 14
  /// Up to this many hosts, each has its own line.
  private static let smallRun = 12
  private static let lineLimit = 30

  /// A line for each host and a column for each check, with a legend of the marks that occur. Unless
  /// `isWhole`, a large run's siblings share a line, and its passing hosts are counted.
  mutating func matrix(_ rows: [HostRow], isWhole: Bool) {
    guard !isWhole, rows.count > Self.smallRun else {
      write(rows.map { ($0.name, [$0]) })
      return legend(for: rows)
    }
    let alike = rows.filter { $0.verdict != .pass }.grouped { row in
      [row.verdict.rawValue, "\(row.bypassesATS)"] + Check.allCases.map { Self.mark(row.cell($0)) }
    }
    // Each verdict gets its share of the lines.
    let verdicts = alike.flatMap(\.members.families).grouped(by: \.rows[0].verdict)
    let shown = verdicts.flatMap { $0.members.prefix(Self.lineLimit / verdicts.count) }
    if !shown.isEmpty { write(shown) }
    let counts = Verdict.allCases.compactMap { verdict -> String? in
      let count =
        rows.count { $0.verdict == verdict }
        - shown.filter { $0.rows[0].verdict == verdict }.map(\.rows.count).total
      return count == 0 ? nil : "\(count) \(verdict.rawValue)"
    }
    if !counts.isEmpty {
      paragraph("Hosts not shown: \(counts.listed()). --verbose shows all.", indent: 0)
    }
    if !shown.isEmpty { legend(for: shown.flatMap(\.rows)) }
  }

  private mutating func write(_ lines: [(label: String, rows: [HostRow])]) {
    let widths = Check.allCases.map { check in
      max(check.heading.count, 4, lines.map { Self.mark($0.rows[0].cell(check)).count }.max() ?? 0)
    }
    let sdks = lines.map { line in
      let name = line.rows[0].sdk?.name.printable ?? ""
      return name.count > Self.sdkWidth ? name.prefix(Self.sdkWidth - 1) + "…" : name
    }
    let sdkWidth = sdks.map(\.count).max() ?? 0
    let fixed = Self.verdictWidth + widths.reduce(0, +) + Self.flowsHeading.count + sdkWidth
    let gaps = widths.count + (sdkWidth == 0 ? 2 : 3)
    let longest = lines.map(\.label.printable.count).max() ?? 0
    let gap = longest + fixed + 2 * gaps <= Self.width ? 2 : 1
    let hostWidth = max(4, min(longest, Self.width - fixed - gap * gaps))

    func spans(_ leading: [Span], _ flows: Span, _ sdk: Span) -> [Span] {
      zip(leading, [hostWidth, Self.verdictWidth] + widths).map {
        Span(text: $0.text, style: $0.style, width: $1 + gap)
      }
        + [
          Span(text: "", width: Self.flowsHeading.count - flows.text.count), flows,
          Span(text: "", width: gap), sdk,
        ]
    }
    func bold(_ text: String) -> Span { Span(text: text, style: .bold) }

    line(
      spans(
        (["HOST", "VERDICT"] + Check.allCases.map(\.heading)).map(bold), bold(Self.flowsHeading),
        bold(sdkWidth == 0 ? "" : "SDK")))
    for ((label, rows), sdk) in zip(lines, sdks) {
      let row = rows[0]
      let fits = label.printable.count <= hostWidth
      if !fits { line([Span(text: label)]) }
      let verdict = Span(
        text: row.verdict.rawValue + (row.bypassesATS ? Self.bypassMark : ""),
        style: Style(row.verdict))
      let cells = Check.allCases.map {
        Span(text: Self.mark(row.cell($0)), style: Style(row.cell($0).status))
      }
      let flows = Span(text: Self.abbreviated(rows.map(\.flowCount).total))
      line(spans([Span(text: fits ? label : ""), verdict] + cells, flows, Span(text: sdk)))
    }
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
