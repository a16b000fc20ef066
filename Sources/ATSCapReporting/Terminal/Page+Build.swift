import ATSCapAppBinary
import ATSCapAssessment
import ATSCapAttribution
import ATSCapFacts
import ATSCapFindings

extension Page {
  private static let endpointLimit = 10
  private static let nameLimit = 30
  private static let urlWidth = 70

  /// The inventory, which stands for the `hard-coded-url` findings too. It stays within a screen.
  mutating func build(of report: Report) {
    guard let build = report.build else { return }
    heading(BuildInventory.title)
    if !build.scope.isEmpty { paragraph(build.scope) }
    if !build.sdks.isEmpty {
      let names = build.sdks.map { sdk in
        sdk.title + (sdk.version == nil && sdk.marker != nil ? " (in \(sdk.file.fileName))" : "")
      }
      paragraph("SDKs: \(names.listed(limit: Self.nameLimit)).")
    }
    if !build.binariesWithStacks.isEmpty {
      let names = build.binariesWithStacks.map {
        "\($0.path.fileName) (\($0.stacks.map(\.name).joined(separator: ", ")))"
      }
      paragraph("\(BuildInventory.stacksCaption): \(names.listed(limit: Self.endpointLimit)).")
    }
    endpoints(of: build, findings: report.findings.filter { $0.rule == .hardCodedURL })
  }

  private mutating func endpoints(of build: BuildInventory, findings: [Finding]) {
    let endpoints = build.endpointsByInterest
    guard !endpoints.isEmpty else { return }
    paragraph(BuildInventory.endpointsCaption + ":")
    let items = endpoints.prefix(Self.endpointLimit).map { endpoint in
      let url = endpoint.urls.first ?? endpoint.host.description
      let status = findings.first { $0.host == endpoint.host.description }?.status ?? .new
      return (
        term: "  " + (url.count > Self.urlWidth ? url.prefix(Self.urlWidth) + "…" : url),
        description:
          "\(build.standing(of: endpoint)); in \(endpoint.files.map(\.fileName).listed(limit: 2))"
          + (status == .new ? "" : " [\(status.rawValue)]")
      )
    }
    definitions(items, termLimit: Self.urlWidth + 3)
    guard endpoints.count > items.count else { return }
    let others = String(count: endpoints.count - items.count, "more host")
    paragraph("\(others). The HTML and JSON reports have all.", style: .faint, indent: 4)
  }
}
