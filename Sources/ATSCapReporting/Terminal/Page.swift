import ATSCapFindings
import ATSCapPolicy

/// Text for a terminal 100 columns wide. All that goes in is made printable.
package struct Page {
  package static let width = 100

  /// SGR codes. Nothing is told by colour alone.
  enum Style: String {
    case plain = ""
    case bold = "1"
    case faint = "2"
    case red = "1;31"
    case green = "32"
    case yellow = "33"
    case cyan = "36"
  }

  struct Span {
    var text: String
    var style = Style.plain
    /// Padded with spaces to this many columns.
    var width = 0
  }

  private let inColor: Bool
  package private(set) var text = ""

  package init(inColor: Bool = false) {
    self.inColor = inColor
  }

  mutating func line(_ spans: [Span]) {
    var owed = 0
    for span in spans {
      let content = span.text.printable
      if !content.isEmpty {
        text += String(repeating: " ", count: owed)
        text +=
          inColor && span.style != .plain
          ? "\u{1B}[\(span.style.rawValue)m\(content)\u{1B}[0m" : content
        owed = 0
      }
      owed += max(0, span.width - content.count)
    }
    text += "\n"
  }

  package mutating func blankLine() {
    if !text.isEmpty, !text.hasSuffix("\n\n") { text += "\n" }
  }

  package mutating func heading(_ title: String) {
    blankLine()
    line([Span(text: title, style: .bold)])
  }

  /// Wraps at spaces. Lines after the first are indented by `hanging` more.
  package mutating func paragraph(_ content: String, indent: Int = 2, hanging: Int = 2) {
    paragraph(content, style: .plain, indent: indent, hanging: hanging)
  }

  mutating func paragraph(_ content: String, style: Style, indent: Int = 2, hanging: Int = 2) {
    let lines = Self.wrap(content, first: Self.width - indent, rest: Self.width - indent - hanging)
    for (index, piece) in lines.enumerated() {
      line([
        Span(text: "", width: indent + (index == 0 ? 0 : hanging)), Span(text: piece, style: style),
      ])
    }
  }

  /// Terms in one column and their descriptions in the next. A long term gets a line of its own.
  package mutating func definitions(
    _ items: [(term: String, description: String)], termLimit: Int = 30
  ) {
    let widths = items.map(\.term.printable.count)
    let column = (widths.filter { $0 <= termLimit }.max() ?? 0) + 4
    for ((term, description), width) in zip(items, widths) {
      var label = "  " + term
      if width > termLimit {
        paragraph(term)
        label = ""
      }
      for piece in Self.wrap(description, first: Self.width - column, rest: Self.width - column) {
        line([Span(text: label, width: column), Span(text: piece)])
        label = ""
      }
    }
  }

  /// A word longer than the line is left whole, so that it can be copied.
  private static func wrap(_ content: String, first: Int, rest: Int) -> [String] {
    var lines = [""]
    var used = 0
    for word in content.printable.split(separator: " ") {
      if used > 0, used + 1 + word.count > (lines.count == 1 ? first : rest) {
        lines.append("")
        used = 0
      }
      lines[lines.count - 1] += used == 0 ? word : " " + word
      used += word.count + (used == 0 ? 0 : 1)
    }
    return lines
  }
}

extension Page.Style {
  init(_ verdict: Verdict) {
    switch verdict {
    case .blocked: self = .red
    case .excepted: self = .yellow
    case .exempt: self = .cyan
    case .unverified: self = .plain
    case .pass: self = .green
    }
  }

  init(_ status: Cell.Status) {
    self = Verdict(rawValue: status.rawValue).map(Self.init) ?? .faint
  }

  init(_ outcome: Report.Outcome) {
    switch outcome {
    case .fail: self = .red
    case .inconclusive: self = .yellow
    case .pass: self = .green
    }
  }
}
