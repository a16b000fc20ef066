/// HTML or XML that is safe by construction: a `String` gets in only by being escaped, and names
/// of tags and attributes can only be literals.
struct Markup {
  typealias Attributes = KeyValuePairs<StaticString, String?>

  private(set) var text = ""

  init() {}

  init(_ content: String) {
    text = content.xmlEscaped
  }

  /// For the program's own stylesheet, script and prologues.
  init(verbatim literal: StaticString) {
    text = literal.description
  }

  /// The only way to keep a line break, which is otherwise spelt out.
  init(lines: [String]) {
    text = lines.map(\.xmlEscaped).joined(separator: "\n")
  }

  init(_ parts: [Markup], separator: String = "") {
    text = parts.map(\.text).joined(separator: separator.xmlEscaped)
  }

  /// Attributes whose value is nil are left out.
  fileprivate init(_ tag: Tag, classes: String?, attributes: Attributes, content: Markup) {
    text = "<" + tag.rawValue
    if let classes { text += " class=\"\(classes.xmlEscaped)\"" }
    for (name, value) in attributes {
      if let value { text += " \(name)=\"\(value.xmlEscaped)\"" }
    }
    text += tag.isVoid ? ">" : ">\(content.text)</\(tag.rawValue)>"
    if tag.endsLine { text += "\n" }
  }
}

/// Called like a function: `Tag.p(class: "note") { "See "; Tag.code(host) }`.
enum Tag: String {
  case html, head, meta, title, style, script, body, header, nav, main, section, footer
  case h1, h2, h3, p, div, span, a, code, pre, strong, small, ul, li, dl, dt, dd
  case table, thead, tbody, tr, th, td, details, summary
  case label, input, select, option
  case svg, rect
  case testsuites, testsuite, testcase, failure, error, skipped
  case systemOut = "system-out"

  func callAsFunction(
    class classes: String? = nil, _ attributes: Markup.Attributes = [:],
    @MarkupBuilder content: () -> Markup = { Markup() }
  ) -> Markup {
    Markup(self, classes: classes, attributes: attributes, content: content())
  }

  func callAsFunction(_ text: String, class classes: String? = nil) -> Markup {
    Markup(self, classes: classes, attributes: [:], content: Markup(text))
  }

  fileprivate var isVoid: Bool { self == .meta || self == .input }

  /// Where a line break changes nothing, and makes two reports comparable with `diff`.
  fileprivate var endsLine: Bool {
    switch self {
    case .html, .head, .meta, .title, .style, .script, .header, .section, .h2, .p, .li, .dd, .tr,
      .testsuites, .testsuite, .testcase:
      true
    default: false
    }
  }
}

@resultBuilder
enum MarkupBuilder {
  static func buildExpression(_ markup: Markup) -> Markup { markup }
  static func buildExpression(_ text: String) -> Markup { Markup(text) }
  static func buildBlock(_ parts: Markup...) -> Markup { Markup(parts) }
  static func buildArray(_ parts: [Markup]) -> Markup { Markup(parts) }
  static func buildOptional(_ part: Markup?) -> Markup { part ?? Markup() }
  static func buildEither(first part: Markup) -> Markup { part }
  static func buildEither(second part: Markup) -> Markup { part }
}
