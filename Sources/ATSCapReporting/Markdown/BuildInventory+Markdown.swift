import ATSCapAppBinary
import ATSCapAssessment
import ATSCapAttribution
import ATSCapFacts
import ATSCapFindings

extension BuildInventory {
  /// One for the SDKs, one for the stacks, and one for each endpoint.
  var markdownLines: [String] {
    let limit = 3 * MarkdownReport.openLimit
    let stacks = binariesWithStacks.map {
      "\($0.path.fileName.markdownCode) (\($0.stacks.map(\.name).joined(separator: ", ").markdownProse))"
    }
    let lists = [("SDKs", sdks.map(\.title.markdownCode)), (Self.stacksCaption, stacks)]
    return lists.filter { !$1.isEmpty }.map { "- \($0): \($1.listed(limit: limit))." }
      + endpointsByInterest.map { endpoint in
        let url = (endpoint.urls.first ?? endpoint.host.description).markdownCode
        let files = endpoint.files.map(\.markdownCode).listed(limit: 2)
        return "- Names \(url) in \(files): \(standing(of: endpoint).markdownProse)."
      }
  }
}
