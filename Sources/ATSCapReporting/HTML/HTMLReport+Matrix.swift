import ATSCapAssessment
import ATSCapAttribution
import ATSCapFacts
import ATSCapPolicy

/// The matrix. Each host is a `tbody` of two rows: its cells, and its evidence.
extension HTMLReport {
  private static let columns = ["Host", "Verdict"] + Check.allCases.map(\.title) + ["Flows"]
  private static let ungroupedLimit = 12

  @MarkupBuilder var matrix: Markup {
    if !report.hosts.isEmpty {
      filters
      Tag.div(class: "scroll") {
        Tag.table(["id": "matrix"]) {
          Tag.thead {
            Tag.tr { for column in Self.columns { Tag.th(["scope": "col"]) { column } } }
          }
          for (title, members) in vendors {
            if let title { heading(title, of: members.map(\.element)) }
            for (number, row) in members { rows(for: row, number: number) }
          }
        }
      }
      Tag.p(class: "legend") {
        for status in Cell.Status.allCases {
          Tag.span(status.meaning, class: "sign \(status.rawValue)")
        }
        if let legend = report.hosts.probeLegend { Tag.span(legend) }
        Tag.span("Open a host for its evidence.", class: "hint")
      }
    }
  }

  /// The rows by SDK or else by registered domain, the worst first. A small matrix has no groups.
  private var vendors: [(title: String?, members: [(offset: Int, element: HostRow)])] {
    let numbered = Array(report.hosts.enumerated())
    guard numbered.count > Self.ungroupedLimit else { return [(nil, numbered)] }
    let ranked = numbered.sorted {
      ($0.element.verdict, $0.element.anonymity) < ($1.element.verdict, $1.element.anonymity)
    }
    let named = ranked.grouped { _, row in
      row.sdk?.name ?? row.host.registrableDomain
        ?? (row.host.address == nil ? row.name : "Addresses")
    }
    let titled = named.map {
      (
        title: Optional($1.count > 1 || $1[0].element.sdk != nil ? $0 : "Other domains"),
        members: $1
      )
    }
    return titled.folded(by: \.title) { $0.members += $1.members }
  }

  private func heading(_ title: String, of rows: [HostRow]) -> Markup {
    let counts = rows.sortedGroups(by: \.verdict).map { "\($1.count) \($0.rawValue)" }
    return Tag.tbody(class: "vendor") {
      Tag.tr {
        Tag.th(["scope": "rowgroup", "colspan": String(Self.columns.count)]) {
          title
          Tag.span(counts.joined(separator: ", "), class: "muted")
        }
      }
    }
  }

  /// Hidden until the script gives them a use.
  private var filters: Markup {
    let verdicts = Set(report.hosts.map(\.verdict)).sorted().map(\.rawValue)
    let sdks = Set(report.hosts.compactMap(\.sdk?.name)).sorted()
    func menu(_ title: String, id: String, choices: [String]) -> Markup {
      Tag.label {
        title
        Tag.select(["id": id]) {
          Tag.option(["value": ""]) { "All" }
          for choice in choices { Tag.option(["value": choice]) { choice } }
        }
      }
    }
    return Tag.div(["id": "filters", "role": "search", "hidden": ""]) {
      Tag.input([
        "id": "text", "type": "search", "aria-label": "Filter hosts by text",
        "placeholder": "Filter by host, defect or evidence  ( / )",
      ])
      menu("Verdict", id: "verdict", choices: verdicts)
      menu("SDK", id: "sdk", choices: sdks)
      Tag.span(class: "muted", ["id": "count", "role": "status"])
    }
  }

  private func rows(for row: HostRow, number: Int) -> Markup {
    let hasFindings = findings[row.name]?.contains { $0.severity != .note } ?? false
    return Tag.tbody(
      class: hasFindings ? "noted" : nil,
      [
        "id": anchor(ofRow: number), "data-verdict": row.verdict.rawValue,
        "data-sdk": row.sdk?.name,
        "data-terms": (row.defects.map(\.rawValue) + row.leaks.kinds.map(\.rawValue)).dotted,
      ]
    ) {
      Tag.tr {
        Tag.th(["scope": "row", "data-key": row.name]) {
          // The stylesheet shows the next row while this is open, so that it needs no script.
          Tag.details { Tag.summary { name(of: row) } }
        }
        Tag.td(["data-key": row.verdict.sortKey]) { Markup.badge(row.verdict) }
        for check in Check.allCases { cell(row.cell(check), of: row) }
        Tag.td(["data-key": String(row.flowCount)]) { String(row.flowCount) }
      }
      Tag.tr(class: "evidence") {
        Tag.td(["colspan": String(Self.columns.count)]) { evidence(for: row) }
      }
    }
  }

  @MarkupBuilder private func name(of row: HostRow) -> Markup {
    Tag.span(row.name, class: "host")
    if newHosts.contains(row.name) { Markup.chip("new", tone: "new") }
    if !row.leaks.isEmpty { Markup.chip("leak", tone: "error") }
    if row.bypassesATS { Markup.chip("bypasses ATS") }
    if let sdk = row.sdk { Markup.chip(sdk.name) }
  }

  private func cell(_ cell: Cell, of row: HostRow) -> Markup {
    let hint = [cell.status.meaning, cell.seen, cell.blindSpot?.explanation].compactMap(\.self)
    let shown = cell.shortVersion
    let label = hint.joined(separator: ": ") + (row.source(of: cell).map { " (\($0))" } ?? "")
    return Tag.td(["data-key": cell.status.sortKey, "title": label]) {
      Tag.span(class: "sign \(cell.status.rawValue)", ["role": "img", "aria-label": label]) {
        (shown ?? "") + cell.originMark
      }
    }
  }
}

extension Ranked {
  fileprivate var sortKey: String { String(rank) }
}
