import ATSCapAttribution
package import ATSCapFacts
package import ATSCapFindings
import ATSCapSavedReport

/// Renders flows one at a time, so that a listing needs no more memory than one of them.
package struct FlowListing {
  private let isJSON: Bool
  private let inColor: Bool
  private var count = 0

  package init(asJSON: Bool, inColor: Bool) {
    isJSON = asJSON
    self.inColor = inColor
  }

  package mutating func text(for flow: FlowFacts) -> String {
    defer { count += 1 }
    let entry = FlowEntry(flow)
    guard !isJSON else {
      return (count == 0 ? Self.opening : ",") + "\n    " + prettyJSON(entry, indentation: 2)
    }
    var page = Page(inColor: inColor)
    if count == 0 { page.line(Self.columns("FRAME", "PROTO", "CLIENT > SERVER", style: .bold)) }
    page.line(
      Self.columns(
        "\(entry.frame)", entry.protocol == "other" ? "\(entry.transport)" : entry.protocol,
        "\(flow.client) > \(flow.server)", style: .bold))
    for detail in Self.details(of: entry) { page.paragraph(detail, indent: 15) }
    return page.text
  }

  package func closing(warnings: [Warning]) -> String {
    guard !isJSON else {
      return (count == 0 ? Self.opening : "\n  ")
        + "],\n  \"warnings\": \(prettyJSON(warnings.map(SavedWarning.init), indentation: 1))\n}\n"
    }
    var page = Page(inColor: inColor)
    for line in warnings.map(\.message) + [String(count: count, "flow") + "."] {
      page.paragraph(line, indent: 0)
    }
    return (count == 0 ? "" : "\n") + page.text
  }

  private static let opening =
    "{\n  \"schemaVersion\": \(SavedReport.currentSchemaVersion),\n  \"flows\": ["

  private static func columns(_ frame: String, _ kind: String, _ ends: String, style: Page.Style)
    -> [Page.Span]
  {
    [
      Page.Span(text: frame + " ", style: style, width: 8),
      Page.Span(text: kind, style: style, width: 7), Page.Span(text: ends, style: style),
    ]
  }

  private static func details(of entry: FlowEntry) -> [String] {
    func join(_ parts: String?...) -> String { parts.compactMap(\.self).joined(separator: ", ") }
    let tls = entry.tls
    let process =
      entry.process.map { name in entry.effectiveProcess.map { "\(name) for \($0)" } ?? name }
      ?? entry.effectiveProcess
    let requests = [entry.http, entry.http2, entry.decrypted].flatMap { $0?.requests ?? [] }
    let lines = [
      join(
        process.map { "process \($0)" }, entry.dnsName.map { "DNS \($0)" },
        entry.proxyTarget.map { "proxy to \($0)" },
        entry.stack == .unknown ? nil : entry.stack.map { "\($0.name) stack" }),
      join(
        tls?.serverName, tls?.version, tls?.cipherSuiteName, tls?.alpn,
        tls?.resumed.map { _ in "resumed" },
        tls?.decrypted.map { _ in "decrypted" },
        tls?.alert.map { "\(tls?.alertFrom ?? "") alert \($0)" }),
      join(tls?.subject.map { "certificate for \($0)" }, tls?.issuer.map { "by \($0)" }),
      join(tls?.ja4.map { "JA4 \($0)" }),
    ]
    return lines.filter { !$0.isEmpty }
      + requests.map {
        "\($0.method) \($0.target.hasPrefix("/") ? $0.host ?? "" : "")\($0.target)"
          + ($0.status.map { " > \($0)" } ?? "")
      }
      + (entry.sensitiveValues ?? []).map { "\($0.kind) in \($0.place): \($0.value)" }
      + (entry.troubles ?? []).map(\.rawValue)
  }
}
