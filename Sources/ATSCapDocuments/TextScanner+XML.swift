import ATSCapWire

/// Property lists that expat refuses as they stand, because they are not well-formed XML.
extension TextScanner {
  /// A whole list, as Apple's reader takes it.
  mutating func xmlDocument() throws(DocumentError) -> Node {
    try XMLPropertyList().root(of: Array(tidiedXML().utf8))
  }

  /// A whole list, or a piece that was cut from one, with or without the end of its file.
  mutating func xmlDocumentOrFragment() throws(DocumentError) -> Node {
    let xml = try tidiedXML()
    let isContent = { (letter: Character) in
      !letter.isWhitespace && !Self.pastedSpaces.contains(letter)
    }
    guard let first = xml.firstIndex(where: isContent), let last = xml.lastIndex(where: isContent)
    else { return try XMLPropertyList().root(of: []) }
    let (margin, content) = (xml[..<first].filter(\.isNewline), xml[first...last])
    func root(_ text: String) throws(DocumentError) -> Node {
      try XMLPropertyList(padding: Self.pastedSpaces).root(of: Array((margin + text).utf8))
    }
    guard ["<key", "<dict", "<array"].contains(where: content.hasPrefix) else {
      return try root(String(content))
    }
    let piece = content.hasSuffix("</plist>") ? content.dropLast("</plist>".count) : content
    guard piece.hasPrefix("<key") else { return try root("<plist>\(piece)</plist>") }
    if let closed = try? root("<plist><dict>\(piece)</plist>") { return closed }
    return try root("<plist><dict>\(piece)</dict></plist>")
  }

  /// Leaves out what holds no value and may break XML's rules unnoticed by Apple's reader: a
  /// declaration that comes late, `--` in a comment, curly quotes in
  /// `<plist>`, and control characters. Every tag stays on its line.
  private mutating func tidiedXML() throws(DocumentError) -> String {
    var xml = String(repeating: "\n", count: line - 1)
    while !isAtEnd {
      let start = line
      if accept("<![CDATA[") {
        xml += "<![CDATA[\(try text(through: "]]>"))]]>"
        continue
      } else if accept("<!--") {
        try text(through: "-->")
      } else if accept("<?") {
        try text(through: "?>")
      } else if accept("<!DOCTYPE") {
        _ = text { !$0.isOne(of: "[>") }
        if accept("[") { try text(through: "]") }
        try text(through: ">")
      } else if accept("<plist") {
        try text(through: ">")
        xml += "<plist>"
      } else {
        xml += (accept("<") ? "<" : "") + text { $0 != UInt8(ascii: "<") }
        continue
      }
      xml += String(repeating: "\n", count: line - start)
    }
    let spaced = xml.utf8.map { $0 < 0x20 && !$0.isOne(of: "\t\r\n") ? 0x20 : $0 }
    return String(decoding: spaced, as: UTF8.self)
  }
}
