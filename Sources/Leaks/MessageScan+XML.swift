import Wire

/// XML and XML property lists, as a flat run of tags and text.
extension MessageScan {
  mutating func scan(xml: Reader) {
    var rest = xml
    var key = xml.prefix(0)
    var isPlistKey = false
    let outer = subject
    defer { subject = outer }
    while !rest.isEmpty {
      let text = rest.take(until: UInt8(ascii: "<")).trimmed()
      if isPlistKey { key = text } else { scan(xmlText: text, key: key) }
      if rest.hasPrefix("![CDATA[") {
        rest = rest.dropFirst(8)
        let data = rest.take(upTo: rest.firstIndex(of: Reader(literal: "]]>")) ?? rest.count)
        scan(xmlText: data, key: key)
      }
      var tag = rest.take(until: UInt8(ascii: ">"))
      let name = tag.take { !$0.isASCIISpace }
      let wasPlistKey = isPlistKey
      isPlistKey = name.matches("key")
      if name.starts(with: "/") || name.suffix(1).starts(with: "/") {
        if !wasPlistKey { key = name.prefix(0) }
      } else if key.isEmpty || !name.isOne(of: "string real integer data") {
        key = name
        let meaning = scanner.vocabulary.meaning(of: name)
        if meaning == .user { subject = .user }
        if meaning == .other { subject = .other }
      }
      scan(attributes: tag)
    }
  }

  private mutating func scan(attributes: Reader) {
    var rest = attributes
    while !rest.isEmpty {
      let name = rest.take(until: UInt8(ascii: "=")).trimmed()
      rest = rest.trimmed()
      guard let quote = rest[0], quote.isOne(of: "\"'") else { continue }
      rest = rest.dropFirst()
      scan(xmlText: rest.take(until: quote), key: name)
    }
  }

  private mutating func scan(xmlText text: Reader, key: Reader) {
    guard !text.isEmpty else { return }
    let mark = findings.mark
    let meaning = scanner.vocabulary.meaning(of: key)
    decode(text, from: .xmlEntities) { $0.scan(value: Run($1), under: meaning) }
    label(since: mark, key: key)
  }
}
