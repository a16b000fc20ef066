import ATSCapFacts
import ATSCapFindings
import ATSCapPolicy

/// The top of the page: what to do, what changed, the verdict chart, and warnings about the run.
extension HTMLReport {
  @MarkupBuilder var overview: Markup {
    if case let toDo = toDo, !toDo.text.isEmpty { card("To do", id: "urgent") { toDo } }
    Tag.div(class: "overview") {
      if let changes = report.changes { card(for: changes) }
      if !report.hosts.isEmpty { card("Verdicts", id: "verdicts") { chart } }
    }
    if !report.notices.isEmpty {
      card("About this run", id: "warnings") {
        Markup.list(report.foldedNotices.map { Markup($0) })
      }
    }
  }

  private func card(_ title: String, id: String, @MarkupBuilder content: () -> Markup) -> Markup {
    Tag.section(class: "card", ["id": id]) {
      Tag.h2(title)
      content()
    }
  }

  private func card(for changes: Changes) -> Markup {
    let new = report.findings.filter { $0.status == .new }
    var items: [(term: String, value: Markup?)] =
      new.isEmpty ? [] : [("New findings", digest(of: new))]
    items += changes.nameLists.map { ($0, links(to: $1)) }
    items += changes.goneFindings.map { ($0, digest(of: $1, areGone: true)) }
    return card("Changes since \(changes.baseline)", id: "changes") {
      if items.isEmpty { Tag.p("Nothing changed.") } else { Markup.definitions(items) }
      if !changes.hostsNotExercised.isEmpty || !changes.notRechecked.isEmpty {
        Tag.p("What this run did not exercise is not counted as fixed.", class: "muted")
      }
    }
  }

  /// A line for each host, in the order of the findings.
  private func digest(of findings: [Finding], areGone: Bool = false) -> Markup {
    let lines = findings.grouped(by: \.host).map { host, group in
      Tag.div(class: "digest") {
        if let host { link(to: host) } else { Tag.span("The build") }
        for finding in group {
          let isError = finding.severity == .error && !areGone
          Markup.chip(finding.label, tone: isError ? "error" : nil)
        }
      }
    }
    return .folding(lines) { Markup($0) }
  }

  private var chart: Markup {
    Tag.div(class: "chart") {
      for verdict in Verdict.allCases {
        let count = report.hosts.count { $0.verdict == verdict }
        Tag.div(class: verdict.rawValue) {
          Markup.badge(verdict)
          Tag.strong(String(count))
          Tag.div {
            Tag.svg(["aria-hidden": "true"]) {
              Tag.rect([
                "width": Markup.percentage(count, of: report.hosts.count), "height": "100%",
              ])
            }
            Tag.small(verdict.meaning)
          }
        }
      }
    }
  }
}
