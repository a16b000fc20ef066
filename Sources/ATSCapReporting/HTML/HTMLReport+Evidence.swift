import ATSCapAssessment
import ATSCapAttribution
import ATSCapEvidence
import ATSCapFacts
import ATSCapFindings
import ATSCapPolicy

/// What stands behind one row of the matrix.
extension HTMLReport {
  func evidence(for row: HostRow) -> Markup {
    Tag.div(class: "panes") {
      Tag.div {
        Markup.titled("Why \(row.verdict.rawValue)") { Markup.list(reasons(for: row)) }
        Markup.titled("Findings") { findingList(findings[row.name] ?? []) }
        Markup.titled("Fix in the Info.plist") { fix(for: row) }
        Markup.titled("Test the server from a Mac") {
          if let command = row.diagnosticsCommand { Markup.snippet(command) }
        }
      }
      Tag.div {
        Markup.titled("Checks") { checks(of: row) }
        Markup.titled("Named in") { Markup.list(row.namedIn.map { Markup($0) }) }
        Markup.titled(Self.connectionsTitle(for: row)) {
          for (index, example) in row.examples.enumerated() {
            connection(example, isOpen: index == 0)
          }
        }
      }
    }
  }

  private static func connectionsTitle(for row: HostRow) -> String {
    "Connections"
      + (row.examples.count < row.flowCount ? " (\(row.examples.count) of \(row.flowCount))" : "")
  }

  private func reasons(for row: HostRow) -> [Markup] {
    let shortfalls = row.shortfalls.map { shortfall in
      let context: [String?] = [
        report.describe(shortfall.first), String(count: shortfall.flowCount, "flow"),
        shortfall.bundle.map { "in \($0)" }, shortfall.bypassedBy.map { "through \($0.name)" },
      ]
      return Tag.div {
        Tag.strong(shortfall.seen.description)
        " (\(context.compactMap(\.self).joined(separator: ", "))) is \(shortfall.verdict.rawValue): "
        "\(shortfall.decision.reasonWithLine)."
        for note in row.notes(on: shortfall) {
          Tag.p(class: "caveat") { Markup.prose(note + ".", suggesting: row.diagnosticsCommand) }
        }
      }
    }
    // With a shortfall, the caveats are among its notes.
    let caveats = row.shortfalls.isEmpty ? row.caveats.map { "\($0.explanation)." } : []
    let unseen = row.allBlindSpots.map { "\($0.explanation). \($0.remedy)." }
    let reasons = shortfalls + (caveats + unseen).map { Markup($0) }
    return (reasons.isEmpty ? [Markup("\(row.verdict.meaning).")] : reasons)
      + [row.probeSentence.map { Markup($0) }].compactMap(\.self)
  }

  private func checks(of row: HostRow) -> Markup {
    .definitions(
      Check.allCases.filter { row.cell($0).status != .notApplicable }.map { check in
        let cell = row.cell(check)
        let words = [
          cell.seen, cell.status == .pass && cell.seen != nil ? nil : cell.status.meaning,
        ]
        let text = words.compactMap(\.self).joined(separator: ": ")
        return (check.title, Tag.span(text, class: "sign \(cell.status.rawValue)"))
      })
  }

  @MarkupBuilder private func fix(for row: HostRow) -> Markup {
    for bundle in row.bundlesNeedingEntry {
      let file = report.policy.bundle(named: bundle).map { " in \($0.pathInArchive ?? $0.file)" }
      Tag.p(
        "Fixing the server is better. Otherwise, put this under NSExceptionDomains\(file ?? ""):",
        class: "muted")
      Markup.snippet(lines: Self.plistLines(for: row.name, row.entry(for: bundle)))
      if !row.leaks.isEmpty { Tag.p("An exception does not stop the leak.", class: "caveat") }
    }
  }

  private static func plistLines(for host: String, _ entry: Relaxation) -> [String] {
    let keys = entry.keys.flatMap { key, value, _ in
      let element =
        switch value {
        case .flag(let flag): "<\(flag)/>"
        case .text(let text): "<string>\(text.xmlEscaped)</string>"
        }
      return ["  <key>\(key.rawValue)</key>", "  \(element)"]
    }
    return ["<key>\(host.xmlEscaped)</key>", "<dict>"] + keys + ["</dict>"]
  }

  private func connection(_ example: Example, isOpen: Bool) -> Markup {
    let server = "\(example.transport)/\(example.port)"
    let client: [String?] = [
      example.process, example.via == .urlSession ? nil : example.via.rawValue,
      example.stack == NetworkStack.unknown ? nil : "\(example.stack.name) stack",
    ]
    var facts: [(term: String, value: String?)] = [
      ("Server", [example.address, server].compactMap(\.self).dotted),
      ("Client", client.compactMap(\.self).dotted), ("Points to", example.redirectTo),
    ]
    if let tls = example.tls {
      let handshake = [tls.version, tls.alpn, tls.resumed ? "resumed" : nil].compactMap(\.self)
      facts += [("Handshake", handshake.dotted), ("Suite", tls.cipherSuite), ("JA4", tls.ja4)]
    }
    if let request = example.request {
      let status = request.status.map { " → \($0)" } ?? ""
      let place = report.describe(example.first, position: request.position)
      facts += [
        ("Request", "\(request.method) \(request.target)\(status) (\(place))"),
        ("User-Agent", request.userAgent),
      ]
    }
    let blocks: [(term: String, value: Markup?)] = [
      ("Chain", Markup((example.tls?.chain ?? []).map(Self.certificate))),
      ("Wireshark", example.displayFilter.map { .snippet($0) }),
    ]
    return Tag.details(class: "connection", ["open": isOpen ? "" : nil]) {
      Tag.summary {
        Tag.strong(report.describe(example.first).sentenceCased)
        Tag.span(example.time?.readableTime ?? "", class: "muted")
        Markup.badge(example.verdict)
      }
      Markup.definitions(facts.map { ($0, $1.map { Markup($0) }) } + blocks)
    }
  }

  private static func certificate(_ summary: CertificateSummary) -> Markup {
    Tag.div(class: "certificate") {
      Tag.strong(summary.subject)
      summary.issuer == summary.subject ? ", self-issued" : ", issued by \(summary.issuer)"
      Tag.small([summary.key, summary.signature].dotted)
      Tag.small("\(summary.notBefore.readableTime) to \(summary.notAfter.readableTime)")
      Tag.small("SHA-256 \(summary.sha256)", class: "digits")
    }
  }
}

extension Report {
  fileprivate func describe(_ place: Citation, position: Int) -> String {
    var other = place
    other.position = position
    return describe(other)
  }
}
