import Facts

/// JSON for `value`, with keys in the order of their declaration, which `JSONEncoder` cannot keep.
/// `indentation` is the depth at which the text will stand.
func prettyJSON(_ value: some Encodable, indentation: Int = 0) -> String {
  let tree = JSONTree()
  tree.hold(value)
  var text: [UInt8] = []
  tree.write(to: &text, depth: indentation)
  return String(decoding: text, as: UTF8.self)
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
  fileprivate func write(to text: inout [UInt8], depth: Int) {
    let isObject: Bool
    switch content {
    case .scalar(let literal):
      text += literal.utf8
      return
    case .array: isObject = false
    case .object: isObject = true
    }
    let isInline = children.isEmpty || flatWidth.map { $0 + 2 * depth <= 80 } ?? false
    func breakLine(to depth: Int) {
      text.append(UInt8(ascii: "\n"))
      text += repeatElement(UInt8(ascii: " "), count: 2 * depth)
    }
    text.append(UInt8(ascii: isObject ? "{" : "["))
    for (index, (key, value)) in children.enumerated() {
      if index > 0 { text += (isInline ? ", " : ",").utf8 }
      if !isInline { breakLine(to: depth + 1) }
      if isObject {
        text += Self.quoted(key).utf8
        text += ": ".utf8
      }
      value.write(to: &text, depth: depth + 1)
    }
    if !isInline { breakLine(to: depth) }
    text.append(UInt8(ascii: isObject ? "}" : "]"))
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
