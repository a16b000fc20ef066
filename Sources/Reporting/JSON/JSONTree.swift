import Facts

/// JSON for `value`, with keys in the order of their declaration, which `JSONEncoder` cannot keep.
/// `indentation` is the depth at which the text will stand.
func prettyJSON(_ value: some Encodable, indentation: Int = 0) -> String {
  let tree = JSONTree()
  tree.hold(value)
  var text = ""
  tree.write(to: &text, depth: indentation)
  return text
}

/// A JSON value under construction.
final class JSONTree {
  enum Content {
    case scalar(String)
    case array
    case object
  }

  var content = Content.scalar("null")
  var children: [(key: String, value: JSONTree)] = []

  func addChild(key: String = "") -> JSONTree {
    let child = JSONTree()
    children.append((key, child))
    return child
  }

  /// Short lists of scalars stay on one line.
  fileprivate func write(to text: inout String, depth: Int) {
    let isObject: Bool
    switch content {
    case .scalar(let literal):
      text += literal
      return
    case .array: isObject = false
    case .object: isObject = true
    }
    let isInline = children.isEmpty || flatWidth.map { $0 + 2 * depth <= 80 } ?? false
    let margin = isInline ? "" : "\n" + String(repeating: "  ", count: depth + 1)
    text += isObject ? "{" : "["
    for (index, (key, value)) in children.enumerated() {
      if index > 0 { text += isInline ? ", " : "," }
      text += margin
      if isObject { text += Self.quoted(key) + ": " }
      value.write(to: &text, depth: depth + 1)
    }
    text += margin.dropLast(2)
    text += isObject ? "}" : "]"
  }

  private var flatWidth: Int? {
    var width = 0
    for (key, value) in children {
      guard case .scalar(let literal) = value.content else { return nil }
      width += key.utf8.count + literal.utf8.count + (key.isEmpty ? 2 : 6)
    }
    return width
  }

  static func quoted(_ text: String) -> String {
    if text.utf8.allSatisfy({ (0x20..<0x7F).contains($0) && $0 != 0x22 && $0 != 0x5C }) {
      return "\"\(text)\""
    }
    var result = "\""
    for scalar in text.unicodeScalars {
      if scalar == "\"" || scalar == "\\" { result += "\\" }
      if scalar.isUnprintable {
        result += "\\u" + String(scalar.value, radix: 16, width: 4)
      } else {
        result.unicodeScalars.append(scalar)
      }
    }
    return result + "\""
  }
}
