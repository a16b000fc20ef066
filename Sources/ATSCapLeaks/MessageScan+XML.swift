import ATSCapWire

/// XML and XML property lists, as a flat run of tags and text.
extension MessageScan {
  mutating func scan(xml: Reader) {
    var rest = xml
    var key = xml.prefix(0)
    var isPlistKey = false
    // The element that set the subject, which lasts until it closes.
    var subjectElement = xml.prefix(0)
    let outer = subject
    let start = findings.mark
    while !rest.isEmpty {
      let text = rest.take(until: UInt8(ascii: "<")).trimmed()
      if isPlistKey { key = text } else { scan(xmlText: text, key: key, among: start) }
      if rest.hasPrefix("![CDATA[") {
        rest = rest.dropFirst(8)
        let data = rest.take(upTo: rest.firstIndex(of: Reader(literal: "]]>")) ?? rest.count)
        scan(xmlText: data, key: key, among: start)
      }
      var tag = rest.take(until: UInt8(ascii: ">"))
      let isEmptyElement = tag.suffix(1).starts(with: "/")
      let name = tag.take { !$0.isASCIISpace }
      let fieldName = scan(attributes: tag, among: start)
      if name.starts(with: "/") || isEmptyElement {
        if !isPlistKey { key = name.prefix(0) }
        if name.dropFirst().equals(subjectElement) { subject = outer }
      } else if key.isEmpty || !name.isOne(of: "string real integer data") {
        key = fieldName.isEmpty ? name : fieldName
        let meaning = Meaning(of: name)
        if subject != .other && (meaning == .user || meaning == .other) {
          subject = meaning == .user ? .user : .other
          subjectElement = name
        }
      }
      isPlistKey = name.matches("key")
    }
    subject = outer
  }

  /// Gives the name that the element goes by, as in `<field name="idfa">`, if that is sensitive.
  @_lifetime(copy attributes)
  private mutating func scan(attributes: Reader, among start: Findings.Mark) -> Reader {
    var rest = attributes
    var fieldName = attributes.prefix(0)
    while !rest.isEmpty {
      let name = rest.take(until: UInt8(ascii: "=")).trimmed()
      rest = rest.trimmed()
      guard let quote = rest[0], quote.isOne(of: "\"'") else { continue }
      rest = rest.dropFirst()
      let value = rest.take(until: quote)
      let meaning = Meaning(of: name)
      if [.fieldName, .fieldKey, .fieldType].contains(meaning) && Meaning(of: value).isSensitive {
        fieldName = value
      }
      let key = meaning == .fieldValue && !fieldName.isEmpty ? fieldName : name
      scan(xmlText: value, key: key, among: start)
    }
    return fieldName
  }

  private mutating func scan(xmlText text: Reader, key: Reader, among start: Findings.Mark) {
    guard !text.isEmpty else { return }
    let mark = findings.mark
    let meaning = (trail == nil ? nil : vendorMeaning(of: key)) ?? Meaning(of: key)
    if text.firstIndex(of: UInt8(ascii: "&")) == nil {
      scan(value: Run(text), under: meaning)
    } else {
      decode(text, from: .xmlEntities) { $0.scan(value: Run($1), under: meaning) }
    }
    label(since: mark, key: key, among: start)
  }
}
