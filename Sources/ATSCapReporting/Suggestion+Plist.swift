package import ATSCapAdvice
import ATSCapDocuments

extension Suggestion {
  package var messageText: String { messages.map { $0.printable + "\n" }.joined() }

  /// A whole XML property list, indented with tabs as Xcode does.
  package var plistText: String {
    var writer = PlistWriter()
    writer.line(#"<?xml version="1.0" encoding="UTF-8"?>"#)
    writer.line(
      #"<!DOCTYPE plist PUBLIC "-//Apple//DTD PLIST 1.0//EN" "http://www.apple.com/DTDs/PropertyList-1.0.dtd">"#
    )
    writer.line(#"<plist version="1.0">"#)
    let advice =
      items.isEmpty
      ? "No exception is suggested."
      : "The narrowest policy that admits the recorded traffic. Fixing a server is better than excepting it."
    for note in [advice] + notes { writer.comment(note) }
    writer.write(items: [(key: "NSAppTransportSecurity", comment: nil, content: .items(items))])
    writer.line("</plist>")
    return writer.text
  }
}

private struct PlistWriter {
  private(set) var text = ""
  private var depth = 0

  mutating func line(_ content: String) {
    text += String(repeating: "\t", count: depth) + content + "\n"
  }

  /// A comment cannot hold two hyphens in a row, which a name such as `xn--a.example` does.
  mutating func comment(_ content: String) {
    var safe = String.UnicodeScalarView()
    for scalar in content.printable.unicodeScalars {
      if scalar == "-", safe.last == "-" { safe.append(" ") }
      safe.append(scalar)
    }
    line("<!-- \(String(safe)) -->")
  }

  mutating func write(items: [(key: String, comment: String?, content: Suggestion.Content)]) {
    element("dict", isEmpty: items.isEmpty) { writer in
      for item in items {
        if let comment = item.comment { writer.comment(comment) }
        writer.line("<key>\(item.key.xmlEscaped)</key>")
        switch item.content {
        case .items(let items): writer.write(items: items.map { ($0.key, $0.comment, $0.content) })
        case .value(let node): writer.write(node)
        }
      }
    }
  }

  private mutating func write(_ node: Node) {
    switch node {
    case .boolean(let flag): line("<\(flag)/>")
    case .integer(let number): line("<integer>\(number)</integer>")
    case .real(let number): line("<real>\(number)</real>")
    case .string(let string): line("<string>\(string.xmlEscaped)</string>")
    case .array(let nodes):
      element("array", isEmpty: nodes.isEmpty) { writer in
        for node in nodes { writer.write(node) }
      }
    case .dictionary(let entries): write(items: entries.map { ($0.key, nil, .value($0.value)) })
    case .other(let type):
      comment("The original holds \(type) here, which ATS does not read.")
      line("<dict/>")
    }
  }

  private mutating func element(_ name: String, isEmpty: Bool, content: (inout PlistWriter) -> Void)
  {
    guard !isEmpty else { return line("<\(name)/>") }
    line("<\(name)>")
    depth += 1
    content(&self)
    depth -= 1
    line("</\(name)>")
  }
}
