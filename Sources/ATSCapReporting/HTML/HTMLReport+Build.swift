import ATSCapAppBinary
import ATSCapAssessment
import ATSCapAttribution
import ATSCapFacts
import ATSCapFindings

extension HTMLReport {
  @MarkupBuilder var build: Markup {
    if let build = report.build {
      Tag.p(build.scope, class: "muted")
      Markup.titled(BuildInventory.endpointsCaption) { endpoints(of: build) }
      Markup.titled("SDKs in it") {
        table(
          ["SDK", "Category", "File", "Defines"],
          rows: build.sdks.map { [$0.title, $0.category ?? "", $0.file, $0.marker ?? ""] })
      }
      Markup.titled(BuildInventory.stacksCaption) {
        table(
          ["Binary", "Through"],
          rows: build.binariesWithStacks.map { [$0.path, $0.stacks.map(\.name).listed()] })
      }
    }
  }

  private func endpoints(of build: BuildInventory) -> Markup {
    let rows = build.endpointsByInterest.map { endpoint in
      [
        link(to: endpoint.host.description), Markup(build.standing(of: endpoint)),
        Markup(endpoint.files.listed(limit: 3)),
        Markup(endpoint.urls.map { url in Tag.div { Tag.code(url) } }),
      ]
    }
    return .folding(rows) { .table(["Host", "Under the policy", "Named in", "URLs"], rows: $0) }
  }

  private func table(_ columns: [String], rows: [[String]]) -> Markup {
    .folding(rows) { rows in .table(columns, rows: rows.map { $0.map { Markup($0) } }) }
  }
}
