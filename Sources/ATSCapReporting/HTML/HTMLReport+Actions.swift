import ATSCapAssessment
import ATSCapAttribution
import ATSCapFacts
import ATSCapFindings

/// The things to do, worst first.
extension HTMLReport {
  private static let messageLimit = 3

  @MarkupBuilder var toDo: Markup {
    let (first, rest) = report.toDo
    Markup.folding(first + rest, limit: min(first.count, Markup.foldLimit)) {
      Markup($0.map(item(for:)))
    }
    if let command = report.settlingCommand {
      Tag.div(class: "finding action") {
        Tag.span("unverified", class: "severity unverified")
        Tag.div {
          Tag.p(Report.settlingLead)
          Markup.snippet(command)
        }
      }
    }
  }

  private func item(for action: Action) -> Markup {
    let severity = action.lead.severity.rawValue
    return Tag.div(class: "finding action") {
      Tag.span(severity, class: "severity \(severity)")
      Tag.div {
        Tag.strong(action.title)
        Markup.chips(for: action.references)
        if let cause = action.cause(in: report) {
          Tag.div {
            Markup.folding(action.items.compactMap(\.row).map(link(to:))) {
              Markup($0, separator: ", ")
            }
          }
          Tag.p { Markup.prose(cause.sentenceCased, suggesting: action.lead.command) }
        } else {
          let messages = action.items.map { item in
            Tag.p { Markup.prose(item.finding.message, suggesting: item.finding.command) }
          }
          Markup.folding(messages, limit: Self.messageLimit) { Markup($0) }
        }
        Tag.p(class: "muted") { Markup.advice("Fix: " + action.fix) }
      }
    }
  }

  private func link(to row: HostRow) -> Markup {
    Markup([link(to: row.name), row.sdk.map { Markup.chip($0.title) } ?? Markup()])
  }
}

extension Markup {
  /// atscap's own words, with commands between backticks.
  static func advice(_ text: String) -> Markup {
    let pieces = text.split(separator: "`", omittingEmptySubsequences: false).map(String.init)
    return Markup(pieces.enumerated().map { $0.isMultiple(of: 2) ? Markup($1) : Tag.code($1) })
  }

  static func chips(for tests: [MASTGTest]) -> Markup {
    Markup(
      tests.map { test in
        Tag.span(class: "chip", ["title": "OWASP: \(test.title)"]) { test.rawValue }
      })
  }
}
