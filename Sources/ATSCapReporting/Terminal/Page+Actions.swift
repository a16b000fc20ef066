import ATSCapAssessment
import ATSCapFacts
import ATSCapFindings

extension Page {
  /// Of one rule and severity. The others are named in one line.
  private static let causeLimit = 3

  /// Unless `isWhole`, what goes beyond a few lines for each rule is counted.
  mutating func actions(_ actions: [Action], in report: Report, isWhole: Bool) {
    for (_, alike) in actions.grouped(by: {
      [$0.lead.rule.rawValue, $0.lead.severity.rawValue, $0.lead.status.rawValue]
    }) {
      let shown = alike.prefix(isWhole ? .max : Self.causeLimit)
      heading(for: alike)
      for action in shown { write(action, in: report, isWhole: isWhole) }
      remainder(alike.dropFirst(shown.count).flatMap(\.items), "with other causes")
    }
  }

  private mutating func heading(for actions: [Action]) {
    guard let action = actions.first else { return }
    let lead = action.lead
    let names =
      [lead.rule.rawValue] + actions.flatMap(\.references).uniqued(by: \.self).map(\.rawValue)
    let status = lead.status == .new ? "" : " [\(lead.status.rawValue)]"
    blankLine()
    line([
      Span(text: lead.severity.rawValue + ": ", style: Style(lead.severity)),
      Span(text: action.title, style: .bold),
      Span(text: " (\(names.joined(separator: ", ")))\(status)", style: .faint),
    ])
  }

  private mutating func write(_ action: Action, in report: Report, isWhole: Bool) {
    let lead = action.lead
    if let cause = action.cause(in: report) {
      paragraph("\(action.hostList(isWhole: isWhole)): \(cause)")
      for waiver in action.items.compactMap(\.finding.waiver?.sentence).uniqued(by: \.self) {
        paragraph(waiver)
      }
    } else {
      messages(of: action, limit: isWhole ? .max : lead.evidence == nil && report.isLint ? 30 : 5)
    }
    guard lead.severity != .note || isWhole else { return }
    paragraph("Fix: \(action.fix)", indent: 4)
  }

  private mutating func messages(of action: Action, limit: Int) {
    // A finding about traffic has a frame to go by; the others follow the Info.plist.
    func line(of item: Action.Item) -> Int? {
      item.finding.evidence == nil ? item.finding.location?.line : nil
    }
    let items = action.items.sorted { line(of: $0) ?? 0 < line(of: $1) ?? 0 }
    for item in items.prefix(limit) {
      let waiver = item.finding.waiver.map { " \($0.sentence)" } ?? ""
      paragraph((line(of: item).map { "Line \($0): " } ?? "") + item.finding.message + waiver)
    }
    remainder(Array(items.dropFirst(limit)), "")
  }

  private mutating func remainder(_ items: [Action.Item], _ remark: String) {
    guard !items.isEmpty else { return }
    let names = items.compactMap { item in
      item.finding.host.map { $0 + (item.finding.leak.map { " (\($0.rawValue))" } ?? "") }
    }
    let list = names.isEmpty ? "" : ": \(names.uniqued(by: \.self).listed(limit: 6))"
    paragraph(
      "And \(items.count) more\(remark.isEmpty ? "" : " " + remark)\(list). --verbose shows all.")
  }
}

extension Page.Style {
  fileprivate init(_ severity: Finding.Severity) {
    switch severity {
    case .error: self = .red
    case .warning: self = .yellow
    case .note: self = .faint
    }
  }
}
