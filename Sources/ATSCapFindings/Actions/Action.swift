package import ATSCapAssessment
import ATSCapAttribution
import ATSCapFacts
import ATSCapPolicy

/// One thing to do: problems that have one rule, one cause and one fix.
package struct Action: Sendable {
  /// One host's one problem. A cleartext host may be blocked, lack an exception and be a third
  /// party's, which is three findings and one item.
  package struct Item: Sendable {
    /// The gravest of its findings.
    package let finding: Finding
    package let row: HostRow?
    package let shortfall: HostShortfall?
    let gap: Open<Gap>?
  }

  /// The first item's finding, whose rule, severity and status all the items share.
  package let lead: Finding
  package let items: [Item]

  package var title: String { lead.rule.descriptor.section.rawValue }

  /// The tests that some item bears on.
  package var references: [MASTGTest] {
    lead.rule.descriptor.references.filter { test in items.contains { test.concerns($0.finding) } }
  }
}

extension Report {
  /// New ones first, and of those the worst.
  package var actions: [Action] {
    var actions = actionItems.grouped(by: Cause.init).compactMap { _, members -> Action? in
      var items = members
      items.sort(on: { ($0.finding.leak.map(\.gravity) ?? 0, $0.row?.anonymity ?? 0) }, by: <)
      return items.first.map { Action(lead: $0.finding, items: items) }
    }
    actions.sort(
      on: {
        (
          $0.lead.status, $0.lead.severity, $0.lead.rule.descriptor.section, $0.lead.rule,
          -$0.items.count
        )
      }, by: <)
    return actions
  }

  /// The new errors and warnings. No rule has more than two causes among the `first`, so that a
  /// crowd of blocked hosts cannot push another rule out of sight.
  package var toDo: (first: [Action], rest: [Action]) {
    let rules = actions.filter { $0.lead.status == .new && $0.lead.severity != .note }
      .grouped { [$0.lead.rule: $0.lead.severity] }.map(\.members)
    return (rules.flatMap { $0.prefix(2) }, rules.flatMap { $0.dropFirst(2) })
  }

  package var actionItems: [Action.Item] {
    let rows = assessment.rowsByHost
    let gaps = Dictionary(grouping: assessment.hostGaps, by: \.host)
    let items = findings.map { finding in
      let row = finding.host.flatMap { rows[HostName($0)] }
      let alike = (row?.shortfalls ?? []).filter {
        $0.defect == finding.defect
          && assessment.policy.bundle(named: $0.bundle)?.name == finding.bundle
      }
      let shortfall =
        alike.first { $0.first == finding.evidence } ?? alike.first { $0.bypassedBy == nil }
      let gap = row.flatMap { gaps[$0.host] }?.first {
        finding.rule == .notFullyRead && finding.id.hasSuffix(":" + $0.gap.rawValue)
      }
      return Action.Item(finding: finding, row: row, shortfall: shortfall, gap: gap?.gap)
    }
    return items.folded(by: \.problem) { kept, other in
      func rank(_ finding: Finding) -> (Finding.Severity, RuleDescriptor.Section) {
        (finding.severity, finding.rule.descriptor.section)
      }
      if rank(other.finding) < rank(kept.finding) { kept = other }
    }
  }
}

extension Action.Item {
  fileprivate var problem: [String?] {
    guard let shortfall else { return [finding.id] }
    return [
      finding.host, shortfall.defect.rawValue, shortfall.bundle, shortfall.bypassedBy?.rawValue,
      finding.status.rawValue,
    ]
  }

  /// Whether its shortfall says all that its finding does, so that hosts can share one sentence.
  var isToldByShortfall: Bool { shortfall != nil && finding.rule.descriptor.recheck == .defect }
}

private struct Cause: Hashable {
  private let rule: Open<Rule>
  private let severity: Finding.Severity
  private let status: Finding.Status
  private let gap: Open<Gap>?
  private var seen: Seen?
  private var decision: Decision?
  private var sender: [String?] = []
  private var entry: Relaxation?
  private var httpsWorks: Bool?

  init(_ item: Action.Item) {
    (rule, severity, status) = (item.finding.rule, item.finding.severity, item.finding.status)
    gap = item.gap
    guard let row = item.row, let shortfall = item.shortfall else { return }
    entry = shortfall.needsEntry ? row.entry(for: shortfall.bundle) : nil
    httpsWorks = shortfall.defect == .cleartext && row.httpsWorks == true
    guard item.isToldByShortfall else { return }
    (seen, decision) = (shortfall.seen, shortfall.decision)
    sender =
      [shortfall.bundle, shortfall.via.rawValue, shortfall.bypassedBy?.rawValue]
      + row.caveats(on: shortfall).map(\.rawValue)
  }
}

extension HostRow {
  /// A host with an SDK says whom to ask, and a name says more than an address, so they come first.
  package var anonymity: Int { sdk != nil ? 0 : host.address == nil ? 1 : 2 }
}

extension LeakKind {
  /// Less is graver: what can be spent or logged in with, then the others in their order.
  fileprivate var gravity: Int {
    ([.credential, .paymentCard] + Self.builtIn).firstIndex(of: self) ?? .max
  }
}
