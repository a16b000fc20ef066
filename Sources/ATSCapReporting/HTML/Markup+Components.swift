import ATSCapFacts
import ATSCapPolicy

/// The pieces that recur on the page.
extension Markup {
  /// How many items of a list stand in the open.
  static let foldLimit = 8

  /// The first few items, and the others behind a disclosure.
  @MarkupBuilder
  static func folding<Item>(_ items: [Item], limit: Int = foldLimit, layout: ([Item]) -> Markup)
    -> Markup
  {
    layout(Array(items.prefix(limit)))
    if items.count > limit {
      Tag.details(class: "more") {
        Tag.summary("\(items.count - limit) more")
        layout(Array(items.dropFirst(limit)))
      }
    }
  }

  @MarkupBuilder
  static func list(_ items: [Markup]) -> Markup {
    if !items.isEmpty {
      folding(items) { items in
        Tag.ul { for item in items { Tag.li { item } } }
      }
    }
  }

  /// Terms without a value are left out.
  static func definitions(_ items: [(term: String, value: Markup?)]) -> Markup {
    Tag.dl {
      for (term, value) in items {
        if let value, !value.text.isEmpty {
          Tag.dt(term)
          Tag.dd { value }
        }
      }
    }
  }

  /// Nothing if there are no rows.
  @MarkupBuilder
  static func table(_ columns: [String], rows: [[Markup]]) -> Markup {
    if !rows.isEmpty {
      Tag.div(class: "scroll") {
        Tag.table {
          Tag.thead { Tag.tr { for column in columns { Tag.th(["scope": "col"]) { column } } } }
          Tag.tbody { for row in rows { Tag.tr { for cell in row { Tag.td { cell } } } } }
        }
      }
    }
  }

  /// Nothing if there is no content.
  @MarkupBuilder
  static func titled(_ title: String, @MarkupBuilder content: () -> Markup) -> Markup {
    let content = content()
    if !content.text.isEmpty {
      Tag.div(class: "block") {
        Tag.h3(title)
        content
      }
    }
  }

  /// Text to paste elsewhere. The script adds a button that copies it.
  static func snippet(_ lines: String...) -> Markup { snippet(lines: lines) }

  static func snippet(lines: [String]) -> Markup {
    Tag.div(class: "snippet") { Tag.pre { Markup(lines: lines) } }
  }

  static func prose(_ message: String, suggesting command: String?) -> Markup {
    Markup(message.spans(around: command).map { $1 ? Tag.code($0) : Markup($0) })
  }

  /// The stylesheet gives each verdict a sign of its own beside its colour.
  static func badge(_ verdict: Verdict) -> Markup {
    Tag.span(verdict.rawValue, class: "badge \(verdict.rawValue)")
  }

  static func chip(_ text: String, tone: String? = nil) -> Markup {
    Tag.span(text, class: "chip" + (tone.map { " \($0)" } ?? ""))
  }

  /// For SVG, since the security policy forbids `style` attributes. `part` is at most `whole`.
  static func percentage(_ part: Int, of whole: Int) -> String {
    "\((Double(part) / Double(max(1, whole)) * 10_000).rounded() / 100)%"
  }
}

extension String {
  /// `2026-12-31 23:59:59 UTC`, from ISO 8601.
  var readableTime: String {
    let parts = split(separator: "T")
    return parts.count == 2 && hasSuffix("Z")
      ? parts.joined(separator: " ").dropLast() + " UTC" : self
  }
}

extension [String] {
  var dotted: String { joined(separator: " · ") }
}
