import ATSCapAssessment
import ATSCapAttribution
import ATSCapEvidence
import ATSCapFacts
import ATSCapFindings
import ATSCapPolicy

/// The report for a terminal: the outcome, the things to do, then the matrix and what is left.
/// Unless it is verbose, it stays short however large the run.
struct ReportTable {
  private let report: Report
  private let isVerbose: Bool
  private var page: Page

  var text: String { page.text }

  init(_ report: Report, inColor: Bool, isVerbose: Bool) {
    self.report = report
    self.isVerbose = isVerbose
    page = Page(inColor: inColor)
    // The build's own section lists its URLs.
    let actions = report.actions.filter {
      isVerbose
        || ($0.lead.status == .new
          && ($0.lead.isUrgent || $0.lead.rule.descriptor.section != .build))
    }
    writeTitle()
    writeGrounds()
    page.actions(actions.filter(\.lead.isUrgent), in: report, isWhole: isVerbose)
    writeChanges()
    page.blankLine()
    if !report.hosts.isEmpty { page.matrix(report.hosts, isWhole: isVerbose) }
    page.actions(actions.filter { !$0.lead.isUrgent }, in: report, isWhole: isVerbose)
    writeSDKs()
    page.data(DataMatrix(report), isWhole: isVerbose)
    page.build(of: report)
    writeBlindSpots()
    writeUnjudged()
    writeNotices()
    writeOutcome()
  }

  private func limit(_ count: Int) -> Int { isVerbose ? .max : count }

  private mutating func writeTitle() {
    let captures = report.captures
    let rules = captures.isEmpty ? "" : " on \(report.releases)"
    page.paragraph(report.subjectTitle + rules, style: .bold, indent: 0)
    guard !captures.isEmpty else { return }
    var facts = captures.sortedGroups(by: \.origin).map { $0.size($1.map(\.packetCount).total) }
    if case let flows = captures.compactMap(\.flowCount), !flows.isEmpty {
      facts.append(String(count: flows.total, "flow"))
    }
    if captures.contains(where: { $0.decryptedFlowCount != nil }) {
      facts.append(
        "keys opened \(captures.compactMap(\.decryptedFlowCount).total) of \(captures.compactMap(\.encryptedFlowCount).total) encrypted"
      )
    }
    page.paragraph(
      "\(captures.map(\.name).listed(limit: 3)): \(facts.joined(separator: ", "))", indent: 0)
  }

  private mutating func writeGrounds() {
    let text = "\(report.outcome.rawValue.uppercased()): " + report.headline.joined(separator: " ")
    page.paragraph(text, style: outcomeStyle, indent: 0)
    guard let command = report.settlingCommand else { return }
    page.paragraph(Report.settlingLead, indent: 0)
    // Unwrapped, so that it can be pasted.
    page.line([Page.Span(text: "  " + command)])
  }

  private mutating func writeChanges() {
    guard let changes = report.changes else { return }
    page.heading("Changes since \(changes.baseline)")
    var items: [(term: String, description: String)] = []
    for (title, findings) in changes.goneFindings {
      let hosts = findings.grouped(by: \.host)
      // One line for each host: `blocked (cleartext), leak (idfa, location)`.
      var lines = hosts.prefix(limit(5)).map { host, findings in
        let rules = findings.grouped(by: \.rule).map { rule, findings in
          let details = findings.compactMap(\.detail)
          return rule.rawValue + (details.isEmpty ? "" : " (\(details.joined(separator: ", ")))")
        }
        return (host.map { "\($0): " } ?? "") + rules.joined(separator: ", ")
      }
      if hosts.count > lines.count {
        lines.append("and \(String(count: hosts.count - lines.count, "more host"))")
      }
      items += lines.enumerated().map { ($0 == 0 ? title.uncapitalized : "", $1) }
    }
    items += changes.nameLists.map { ($0.uncapitalized, $1.listed(limit: limit(8))) }
    if !items.isEmpty { return page.definitions(items) }
    page.paragraph(
      report.findings.contains { $0.status == .new } ? "Only the new findings." : "Nothing changed."
    )
  }

  private mutating func writeSDKs() {
    let summaries = report.sdks
    guard !summaries.isEmpty else { return }
    page.heading("SDKs")
    guard summaries.count <= limit(6) else {
      return page.paragraph(summaries.map(\.sdk.title).listed(limit: 30) + ".", hanging: 0)
    }
    let items = summaries.map { summary in
      let kind = [summary.sdk.category, summary.sdk.confidence.rawValue].compactMap(\.self).joined(
        separator: ", ")
      let evidence = summary.sdk.evidence.map(\.description).joined(separator: ", ")
      return (summary.sdk.title, "\(summary.verdict.rawValue); \(kind): \(evidence)")
    }
    page.definitions(items, termLimit: 22)
  }

  /// One line for each reason, however many hosts share it.
  private mutating func writeBlindSpots() {
    let doubted = report.hosts.filter { $0.verdict != .blocked }
    let (spots, caveats) = (report.blindSpots, Set(doubted.flatMap(\.caveats)).sorted())
    guard !spots.isEmpty || !caveats.isEmpty else { return }
    page.heading("What could not be seen")
    func who(_ hosts: [String]) -> String {
      hosts.count > limit(3) ? "\(hosts.count) hosts" : hosts.listed()
    }
    for spot in spots {
      page.paragraph("\(spot.kind.explanation) (\(who(spot.hosts))). \(spot.kind.remedy).")
    }
    for caveat in caveats {
      page.paragraph(
        "\(who(doubted.filter { $0.caveats.contains(caveat) }.map(\.name))): \(caveat.explanation)."
      )
    }
  }

  private mutating func writeUnjudged() {
    var groups = report.setAside.sortedGroups(by: \.reason.description)
    // A guess may be wrong, and matters most where it hides cleartext.
    groups.sort(on: { $0.members.contains { $0.hasCleartext && $0.reason.isGuess } ? 0 : 1 }, by: <)
    var items = groups.map { reason, entries in
      let hosts = entries.sorted {
        ($0.hasCleartext ? 0 : 1, $0.host) < ($1.hasCleartext ? 0 : 1, $1.host)
      }
      .map(\.label)
      return (
        term: reason,
        description:
          "\(String(count: entries.map(\.flowCount).total, "flow")): \(hosts.listed(limit: limit(4)))"
      )
    }
    if items.count > limit(8) {
      items = items.prefix(7) + [("\(items.count - 7) more reasons", "--verbose shows all")]
    }
    if !report.otherTraffic.isEmpty {
      let busiest = report.otherTraffic.sorted { $0.flowCount > $1.flowCount }.map(\.label)
      let count = String(count: report.otherTraffic.map(\.flowCount).total, "flow")
      items.append((OtherTraffic.reason, "\(count): \(busiest.listed(limit: limit(3)))"))
    }
    guard !items.isEmpty else { return }
    page.heading("Set aside")
    page.definitions(items, termLimit: 34)
  }

  private mutating func writeNotices() {
    var notices = isVerbose ? report.notices : report.foldedNotices
    if !report.isLint, !report.isProbe,
      report.captures.allSatisfy({ $0.processes == nil && $0.judgedEverything != true })
    {
      notices.append("No executable is named, so all traffic but the system's is judged.")
    }
    guard !notices.isEmpty else { return }
    page.heading("About this run")
    for notice in notices { page.paragraph(notice) }
  }

  /// Again, since the end of a log is what a reader sees first.
  private mutating func writeOutcome() {
    page.blankLine()
    let hosts =
      report.hosts.isEmpty
      ? nil : "\(String(count: report.hosts.count, "host")) (\(report.verdictTally))"
    let summary = [hosts, report.findingTally].compactMap(\.self).joined(separator: "; ")
    let excuse = report.failOn == .error ? "" : " (--fail-on \(report.failOn.rawValue))"
    page.paragraph(
      "\(report.outcome.rawValue.uppercased())\(excuse): \(summary).", style: outcomeStyle,
      indent: 0)
    if !report.guessedCleartext.isEmpty, let guess = report.guessSentence {
      page.paragraph(guess, indent: 0)
    }
  }

  private var outcomeStyle: Page.Style {
    report.outcome == .pass && !report.isSettled ? .yellow : Page.Style(report.outcome)
  }
}
