import ATSCapAssessment
import ATSCapAttribution
import ATSCapFacts
import ATSCapFindings
import ATSCapPolicy

/// The report for a terminal: the matrix, then a short section for each thing to act on.
struct ReportTable {
  private let report: Report
  private let rows: [HostName: HostRow]
  private var page: Page

  var text: String { page.text }

  init(_ report: Report, inColor: Bool) {
    self.report = report
    rows = report.rowsByHost
    page = Page(inColor: inColor)
    writeTitle()
    writeChanges()
    page.blankLine()
    if !report.hosts.isEmpty { page.matrix(report.hosts) }
    for section in RuleDescriptor.Section.allCases {
      let findings = report.findings.filter { $0.rule.descriptor.section == section }
      switch section {
      case .blocked: writeBlocked(findings, under: section.rawValue)
      case .missingExceptions: writeMissingExceptions(findings, under: section.rawValue)
      case .thirdParties: writeThirdParties(findings, under: section.rawValue)
      case .build: page.build(of: report)
      default: writeMessages(findings, under: section.rawValue)
      }
    }
    writeBlindSpots()
    writeUnjudged()
    writeWarnings()
    writeOutcome()
  }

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
    let processes = Set(captures.flatMap { $0.processes ?? [] })
    if processes.isEmpty, !report.isProbe,
      !captures.contains(where: { $0.judgedEverything == true })
    {
      page.paragraph(
        "No executable is named, so all traffic but the system's is judged.", indent: 0)
    }
  }

  private mutating func writeChanges() {
    guard let changes = report.changes else { return }
    page.heading("Changes since \(changes.baseline)")
    let new = report.findings.filter(\.isUrgent)
    // One line for each host: `blocked (cleartext), leak (idfa, location)`.
    func summary(_ findings: [Finding]) -> [String] {
      findings.grouped(by: \.host).map { host, findings in
        let rules = findings.grouped(by: \.rule).map { rule, findings in
          let details = findings.compactMap(\.detail)
          return rule.rawValue + (details.isEmpty ? "" : " (\(details.joined(separator: ", ")))")
        }
        return (host.map { "\($0): " } ?? "") + rules.joined(separator: ", ")
      }
    }
    var items: [(term: String, description: String)] = []
    for (title, findings) in [("New", new)] + changes.goneFindings {
      items += summary(findings).enumerated().map { ($0 == 0 ? title.uncapitalized : "", $1) }
    }
    items += changes.nameLists.map { ($0.uncapitalized, $1.joined(separator: ", ")) }
    if items.isEmpty { page.paragraph("Nothing changed.") } else { page.definitions(items) }
  }

  private mutating func writeBlocked(_ findings: [Finding], under title: String) {
    let items = findings.compactMap { finding -> (String, String)? in
      guard let (row, shortfall) = shortfall(behind: finding) else { return nil }
      let origin = [shortfall.bundle.map { "in \($0)" }, shortfall.via.origin].compactMap(\.self)
        .map { ", \($0)" }.joined()
      let notes = row.notes(on: shortfall).map { ". \($0)" }.joined()
      let text =
        "\(shortfall.seen) (\(report.describe(shortfall.first))\(origin)): \(shortfall.decision)\(notes)"
      return (row.name, text + finding.statusNote)
    }
    guard !items.isEmpty else { return }
    page.heading(title)
    page.definitions(items, termLimit: 26)
  }

  /// Hosts that need the same keys are listed together.
  private mutating func writeMissingExceptions(_ findings: [Finding], under title: String) {
    var groups: [[String]: [String]] = [:]
    for finding in findings {
      guard let (row, shortfall) = shortfall(behind: finding) else { continue }
      let name = row.name + (shortfall.bundle.map { " (in \($0))" } ?? "") + finding.statusNote
      let keys = row.entry(for: shortfall.bundle).assignments
      if groups[keys]?.last != name { groups[keys, default: []].append(name) }
    }
    guard !groups.isEmpty else { return }
    page.heading(title)
    for (keys, hosts) in groups.sorted(by: { $0.key.lexicographicallyPrecedes($1.key) }) {
      page.paragraph(hosts.joined(separator: ", "), hanging: 0)
      for key in keys { page.paragraph(key, indent: 6) }
    }
    page.paragraph(
      "Fixing the server is better. `atscap suggest` prints these entries as XML.", style: .faint)
  }

  private mutating func writeThirdParties(_ findings: [Finding], under title: String) {
    let insecure = Dictionary(grouping: findings, by: \.sdk)
    var items: [(term: String, description: String)] = []
    for summary in report.sdks {
      let kind = [summary.sdk.category, summary.sdk.confidence.rawValue].compactMap(\.self).joined(
        separator: ", ")
      let status = insecure[summary.sdk.name]?.min { $0.status < $1.status }?.statusNote ?? ""
      items.append(
        (
          summary.sdk.title,
          "\(summary.verdict.rawValue); \(kind): \(summary.sdk.evidence.map(\.description).joined(separator: ", "))"
        ))
      items += summary.statements.map { ("", $0 + status) }
    }
    for (index, (defect, findings)) in (insecure[nil] ?? []).grouped(by: \.defect).enumerated() {
      let hosts = findings.grouped(by: \.host).map { ($0 ?? "") + ($1.first?.statusNote ?? "") }
      items.append(
        (
          index == 0 ? "no known SDK" : "",
          "\(defect?.rawValue ?? ""): \(hosts.joined(separator: ", "))"
        ))
    }
    guard !items.isEmpty else { return }
    page.heading(title)
    page.definitions(items, termLimit: 22)
  }

  private mutating func writeMessages(_ findings: [Finding], under title: String) {
    // A finding about traffic has a frame to go by; the others follow the Info.plist.
    func line(of finding: Finding) -> Int? {
      finding.evidence == nil ? finding.location?.line : nil
    }
    let chosen = findings.sorted {
      line(of: $0) ?? 0 < line(of: $1) ?? 0
    }
    guard !chosen.isEmpty else { return }
    page.heading(title)
    for finding in chosen {
      page.paragraph(
        (line(of: finding).map { "Line \($0): " } ?? "") + finding.message + finding.statusNote)
    }
  }

  /// One line for each reason, however many hosts share it.
  private mutating func writeBlindSpots() {
    let doubted = report.hosts.filter { $0.verdict != .blocked }
    let caveats = Set(doubted.flatMap(\.caveats)).sorted()
    guard !report.blindSpots.isEmpty || !caveats.isEmpty else { return }
    page.heading("What could not be seen")
    func who(_ hosts: [String]) -> String {
      hosts.count > 2 ? "\(hosts.count) hosts" : hosts.listed()
    }
    for spot in report.blindSpots {
      page.paragraph("\(spot.kind.explanation) (\(who(spot.hosts))). \(spot.kind.remedy).")
    }
    for caveat in caveats {
      page.paragraph(
        "\(who(doubted.filter { $0.caveats.contains(caveat) }.map(\.name))): \(caveat.explanation)."
      )
    }
  }

  private mutating func writeUnjudged() {
    var items = report.setAside.sortedGroups(by: \.reason.description).map { reason, entries in
      let hosts = entries.sorted {
        ($0.hasCleartext ? 0 : 1, $0.host) < ($1.hasCleartext ? 0 : 1, $1.host)
      }
      .map(\.label)
      return (
        term: reason,
        description:
          "\(String(count: entries.map(\.flowCount).total, "flow")): \(hosts.listed(limit: 4))"
      )
    }
    if !report.otherTraffic.isEmpty {
      let busiest = report.otherTraffic.sorted { $0.flowCount > $1.flowCount }.map(\.label)
      let count = String(count: report.otherTraffic.map(\.flowCount).total, "flow")
      items.append((OtherTraffic.reason, "\(count): \(busiest.listed(limit: 3))"))
    }
    guard !items.isEmpty else { return }
    page.heading("Set aside")
    page.definitions(items, termLimit: 34)
  }

  private mutating func writeWarnings() {
    guard !report.notices.isEmpty else { return }
    page.heading("About this run")
    for notice in report.notices { page.paragraph(notice) }
  }

  private mutating func writeOutcome() {
    page.blankLine()
    let hosts =
      report.hosts.isEmpty
      ? nil : "\(String(count: report.hosts.count, "host")) (\(report.verdictTally))"
    let summary = [hosts, report.findingTally].compactMap(\.self).joined(separator: "; ")
    let excuse = report.failOn == .error ? "" : " (--fail-on \(report.failOn.rawValue))"
    page.paragraph(
      "\(report.outcome.rawValue.uppercased())\(excuse): \(summary).",
      style: Page.Style(report.outcome), indent: 0)
    for sentence in report.reservations { page.paragraph(sentence, indent: 0) }
  }

  private func shortfall(behind finding: Finding) -> (HostRow, HostShortfall)? {
    guard let row = finding.host.flatMap({ rows[HostName($0)] }) else { return nil }
    return row.shortfalls.first {
      $0.defect == finding.defect && $0.first == finding.evidence
        && report.policy.bundle(named: $0.bundle)?.name == finding.bundle
    }.map { (row, $0) }
  }
}

extension Finding {
  fileprivate var statusNote: String {
    switch status {
    case .new: ""
    case .known: " [known]"
    case .waived: " [waived: \(waiver?.reason ?? "")]"
    }
  }
}

extension Loader {
  fileprivate var origin: String? {
    switch self {
    case .urlSession: nil
    case .webView: "web view"
    case .media: "media"
    }
  }
}
