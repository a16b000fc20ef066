import ATSCapAssessment
import ATSCapAttribution
import ATSCapFacts
import ATSCapFindings
import ATSCapPolicy

/// A pull-request comment: the outcome and what is new in the open, the rest folded.
struct MarkdownReport {
  /// In bytes. GitHub refuses a comment of more than 65,536 characters; this leaves room for a
  /// few lines of the caller's own.
  static let sizeLimit = 64_000
  /// How many things to do, or names on one line, stand in the open.
  static let openLimit = 10

  let report: Report

  var text: String {
    let heading =
      "## ATS check: \(report.outcome.rawValue)\n\n"
      + "For \(report.title.markdownProse). **\(report.headline.joined(separator: " "))**\n"
    let sections = self.sections.filter { !$0.lines.isEmpty }
    // Short sections go first, and hand on the room that they leave.
    var room = Self.sizeLimit - heading.utf8.count
    var texts = sections.map { _ in "" }
    let bySize = sections.enumerated().map { (size: $1.size, index: $0) }.sorted { $0 < $1 }
    for (done, (_, index)) in bySize.enumerated() {
      texts[index] = sections[index].text(within: room / (sections.count - done))
      room -= texts[index].utf8.count
    }
    return heading + texts.joined()
  }

  private var sections: [Section] {
    let urgent = report.findings.filter(\.isUrgent)
    let notes = report.findings.filter { $0.status == .new && $0.severity == .note }
    let (first, rest) = report.toDo
    let (actions, openCount) = ((first + rest).map(line(for:)), min(first.count, Self.openLimit))
    func folded(_ title: String, _ findings: some Sequence<Finding>) -> Section {
      Section(title: title, isFolded: true, lines: findings.map(line(for:)))
    }
    return [
      Section(title: "To do", lines: Array(actions.prefix(openCount))),
      Section(title: "More to do", isFolded: true, lines: Array(actions.dropFirst(openCount))),
      Section(
        title: "Unverified",
        lines: report.settlingCommand.map { ["\(Report.settlingLead) \($0.markdownCode)"] } ?? []),
      Section(title: "Changes", lines: changeLines),
      Section(
        title: "About this run",
        lines: report.foldedNotices.map { "- Note: \($0.markdownProse)" }),
      matrix,
      Section(title: "Missing from NSExceptionDomains", isFolded: true, lines: exceptionLines),
      Section(title: "SDKs", isFolded: true, lines: report.sdks.map(line(for:))),
      sentData,
      Section(
        title: BuildInventory.title, isFolded: true, lines: report.build?.markdownLines ?? []),
      Section(
        title: "What could not be seen", isFolded: true,
        lines: report.blindSpots.map { "- \(names($0.hosts)): \($0.sentence.markdownProse)" }),
      folded(report.changes == nil ? "Findings" : "New findings", urgent),
      folded("Notes", notes),
      folded("Known findings", report.findings.filter { $0.status == .known }),
      folded("Waived findings", report.findings.filter { $0.status == .waived }),
    ] + (report.changes?.goneFindings ?? []).map { folded($0, $1) }
  }

  private var changeLines: [String] {
    guard let changes = report.changes else { return [] }
    let lines =
      changes.nameLists.map { "- \($0): \(names($1))" }
      + changes.goneFindings.map { "- \($0): \(String(count: $1.count, "finding"))" }
    let isSame = lines.isEmpty && !report.findings.contains { $0.status == .new }
    let baseline = changes.baseline.markdownCode
    return [isSame ? "Nothing changed since \(baseline)." : "Compared with \(baseline).\n"] + lines
  }

  private var matrix: Section {
    let columns = ["Host", "Verdict"] + Check.allCases.map(\.title) + ["SDK"]
    let legend =
      Cell.Status.allCases.map { "`\($0.mark)` \($0.meaning)" }.joined(separator: "; ")
      + (report.hosts.probeLegend.map { "; \($0.markdownProse)" } ?? "")
    let rows = report.hosts.map { row in
      let verdict = row.verdict.rawValue + (row.bypassesATS ? ", bypasses ATS" : "")
      let marks = Check.allCases.map(row.cell).map {
        ($0.status == .blocked ? "**\($0.status.mark)**" : $0.status.mark) + $0.originMark
      }
      return ([row.name.markdownCode, verdict] + marks + [row.sdk?.title.markdownCode ?? ""])
        .markdownRow
    }
    return Section(
      title: "Hosts", isFolded: true,
      preface: "\(legend).\n\n\(columns.markdownRow)\n\(columns.map { _ in "---" }.markdownRow)\n",
      lines: rows)
  }

  private var sentData: Section {
    let data = DataMatrix(report)
    return Section(
      title: DataMatrix.title, isFolded: true, preface: data.markdownPreface,
      lines: data.markdownLines)
  }

  private var exceptionLines: [String] {
    report.hosts.flatMap { row in
      row.bundlesNeedingEntry.map { bundle in
        let keys = row.entry(for: bundle).assignments.map(\.markdownCode).listed()
        return "- \(row.name.markdownCode)\(bundle.map { " in \($0.markdownCode)" } ?? ""): \(keys)"
      }
    }
  }

  private func line(for finding: Finding) -> String {
    let line = finding.evidence == nil ? finding.location?.line.map { ", line \($0)" } : nil
    let waiver = finding.waiver.map { " \($0.sentence.markdownProse)" }
    return "- **\(finding.severity.rawValue)** (\(finding.rule.rawValue)\(line ?? "")): "
      + finding.message.markdownProse(suggesting: finding.command) + (waiver ?? "")
  }

  private func line(for action: Action) -> String {
    var lines = action.items.prefix(5).map {
      $0.finding.message.markdownProse(suggesting: $0.finding.command)
    }
    if action.items.count > lines.count {
      lines.append("And \(action.items.count - lines.count) more.")
    }
    if let cause = action.cause(in: report) {
      lines = [
        "\(action.hostList(styled: \.markdownCode)): \(cause.markdownProse(suggesting: action.lead.command))"
      ]
    }
    let tests =
      action.references.isEmpty
      ? "" : " (\(action.references.map(\.rawValue).joined(separator: ", ")))"
    return "- **\(action.lead.severity.rawValue): \(action.title)**\(tests)"
      + (lines + ["Fix: " + action.fix.replacing("https://", with: "`https://`")]).map {
        "\n  - \($0)"
      }.joined()
  }

  private func line(for summary: SDKSummary) -> String {
    "- \(summary.sdk.title.markdownCode): \(summary.verdict.rawValue), at \(names(summary.hosts))."
      + summary.statements.prefix(1).map { " \($0.markdownProse)" }.joined()
  }

  private func names(_ names: [String]) -> String {
    names.map(\.markdownCode).listed(limit: Self.openLimit)
  }
}

private struct Section {
  let title: String
  var isFolded = false
  var preface = ""
  let lines: [String]

  var size: Int { lines.map(\.utf8.count).total }

  /// With as many lines as fit, and a count of the others.
  func text(within limit: Int) -> String {
    func omission(_ count: Int) -> String {
      "\n_\(count) more left out to fit a comment. The HTML and JSON reports have all._\n"
    }
    var text =
      isFolded
      ? "\n<details>\n<summary>\(title) (\(lines.count))</summary>\n\n" : "\n### \(title)\n\n"
    text += preface
    let closing = isFolded ? "\n</details>\n" : ""
    let room = limit - closing.utf8.count - omission(lines.count).utf8.count
    for (index, line) in lines.enumerated() {
      guard text.utf8.count + line.utf8.count < room else {
        return text + omission(lines.count - index) + closing
      }
      text += line + "\n"
    }
    return text + closing
  }
}
