import ATSCapAttribution
package import ATSCapFacts
package import ATSCapFindings
import ATSCapSavedReport

/// Renders flows one at a time, and the requests of a long one a batch at a time.
package struct FlowListing {
  private let isJSON: Bool
  private let inColor: Bool
  private var count = 0

  package init(asJSON: Bool, inColor: Bool) {
    isJSON = asJSON
    self.inColor = inColor
  }

  /// `fetch` gives each batch of the flow's `shelvedRequests`, which are written one at a time.
  package mutating func write(
    _ flow: FlowFacts, fetching fetch: (Range<Int>) -> [HTTPRequest], to output: (String) -> Void
  ) {
    defer { count += 1 }
    let batches = 0...flow.shelvedRequests.count
    func requests(in list: FlowEntry.List, batch: Int) -> [FlowEntry.Request] {
      let isLast = batch == batches.upperBound
      return list.requests(
        among: isLast ? flow.requests : fetch(flow.shelvedRequests[batch]), of: flow)
    }
    let lists = FlowEntry.List.allCases.filter { list in
      batches.contains { !requests(in: list, batch: $0).isEmpty }
    }
    let isWhole = isJSON && flow.shelvedRequests.isEmpty
    let entry = FlowEntry(
      flow,
      lists: Dictionary(
        uniqueKeysWithValues: lists.map { ($0, isWhole ? requests(in: $0, batch: 0) : []) }))
    if isJSON { output((count == 0 ? Self.opening : ",") + "\n    ") }
    guard !isWhole else { return output(prettyJSON(entry, indentation: 2)) }
    let frame = isJSON ? Self.jsonAround(listsOf: entry) : tableAround(lists.count, of: entry, flow)
    for (list, before) in zip(lists, frame) {
      output(before)
      var separator = "\n"
      for batch in batches {
        for request in requests(in: list, batch: batch) {
          output(isJSON ? separator + Self.json(for: request) : lines([request.line]))
          separator = ",\n"
        }
      }
    }
    output(frame.last ?? "")
  }

  /// The text before, between and after the entry's lists of requests, which are empty. No string
  /// can hold the mark, since a quote in one is escaped.
  private static func jsonAround(listsOf entry: FlowEntry) -> [String] {
    let (opening, closing) = ("\"requests\": [", "\n" + String(repeating: " ", count: 8) + "]")
    let parts = prettyJSON(entry, indentation: 2).split(separator: opening + "]")
    return parts.enumerated().map { place, part in
      (place == 0 ? "" : closing) + part + (place == parts.count - 1 ? "" : opening)
    }
  }

  private static func json(for request: FlowEntry.Request) -> String {
    String(repeating: " ", count: 10) + prettyJSON(request, indentation: 5)
  }

  private func tableAround(_ listCount: Int, of entry: FlowEntry, _ flow: FlowFacts) -> [String] {
    var page = Page(inColor: inColor)
    if count == 0 { page.line(Self.columns("FRAME", "PROTO", "CLIENT > SERVER", style: .bold)) }
    page.line(
      Self.columns(
        "\(entry.frame)", entry.protocol == "other" ? "\(entry.transport)" : entry.protocol,
        "\(flow.client) > \(flow.server)", style: .bold))
    var parts = Array(repeating: "", count: listCount + 1)
    parts[0] = page.text + lines(Self.details(of: entry))
    parts[listCount] += lines(
      (entry.sensitiveValues ?? []).map { "\($0.kind) in \($0.place): \($0.value)" }
        + (entry.troubles ?? []).map(\.rawValue))
    return parts
  }

  private func lines(_ details: [String]) -> String {
    var page = Page(inColor: inColor)
    for detail in details { page.paragraph(detail, indent: 15) }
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
  }
}

extension FlowEntry.Request {
  fileprivate var line: String {
    "\(method) \(target.hasPrefix("/") ? host ?? "" : "")\(target)"
      + (status.map { " > \($0)" } ?? "")
  }
}
