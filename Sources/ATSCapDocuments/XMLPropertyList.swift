import CATSCapExpat

/// Builds the values of an XML property list (Apple's PropertyList-1.0.dtd) from expat's events.
final class XMLPropertyList {
  private enum Tag: String {
    case plist, dict, array, key, string, integer, real, data, date, `true`, `false`

    var holdsText: Bool { ![.plist, .dict, .array, .true, .false].contains(self) }
  }

  private struct Element {
    let tag: Tag
    let line: Int
    var text = ""
    var items: [Node] = []
    var entries: [Node.Entry] = []
    /// The key that still waits for its value.
    var key: (text: String, line: Int)?
  }

  private let parser: XML_Parser?
  private let padding: String
  private var open: [Element] = []
  private var budget = Budget()
  private var result: Result<Node, DocumentError>?

  /// The characters of `padding` may stand between elements, besides XML's own white space.
  /// Unless it `trustsDeclaration`, expat goes by the first bytes alone to tell UTF-8 from UTF-16.
  init(padding: String = "", trustsDeclaration: Bool = false) {
    parser = trustsDeclaration ? XML_ParserCreate(nil) : XML_ParserCreate("UTF-8")
    self.padding = padding + " \t\r\n"
  }

  deinit {
    XML_ParserFree(parser)
  }

  /// expat fetches no DTD by itself, and stopping at an internal one leaves it no entity to expand.
  func root(of xml: [UInt8]) throws(DocumentError) -> Node {
    guard let parser else { throw DocumentError(cause: "out of memory", advice: "try again") }
    XML_SetUserData(parser, Unmanaged.passUnretained(self).toOpaque())
    XML_SetElementHandler(
      parser, { list, name, _ in XMLPropertyList.at(list)?.begin(name.map(String.init(cString:))) },
      { list, _ in XMLPropertyList.at(list)?.end() })
    XML_SetCharacterDataHandler(parser) { list, text, count in
      let bytes = UnsafeRawBufferPointer(start: text, count: Int(count))
      XMLPropertyList.at(list)?.add(text: String(decoding: bytes, as: UTF8.self))
    }
    XML_SetStartDoctypeDeclHandler(parser) { list, _, _, _, hasDeclarations in
      if hasDeclarations != 0 { XMLPropertyList.at(list)?.fail("its DOCTYPE has declarations") }
    }
    XML_SetSkippedEntityHandler(parser) { list, _, _ in
      XMLPropertyList.at(list)?.fail("undefined entity")
    }
    let status = xml.withUnsafeBytes {
      XML_Parse(parser, $0.bindMemory(to: CChar.self).baseAddress, Int32(clamping: $0.count), 1)
    }
    if case .failure(let error) = result { throw error }
    guard status == XML_STATUS_OK, let result else { throw syntaxError }
    return try result.get()
  }

  /// Nil after a failure, since expat may still send an event or two.
  private static func at(_ pointer: UnsafeMutableRawPointer?) -> XMLPropertyList? {
    let list = pointer.map { Unmanaged<XMLPropertyList>.fromOpaque($0).takeUnretainedValue() }
    return if case .failure = list?.result { nil } else { list }
  }

  private func begin(_ name: String?) {
    let tag = name.flatMap(Tag.init)
    let found = "found the tag \((name ?? "").excerpt)"
    switch (open.last?.tag, tag) {
    case (nil, .plist), (nil, .dict), (nil, .array): break
    case (nil, _):
      return fail("this XML is not a property list", advice: "check that it is the right file")
    case (.dict, .key): requireNoWaitingKey()
    case (.dict, _) where open.last?.key == nil:
      return fail("expected <key> or </dict>, \(found)")
    case (.dict, _), (.array, _),
      (.plist, _) where open.last?.items.isEmpty == true:
      if tag == nil || tag == .key || tag == .plist {
        return fail("expected a value such as <string> or <true/>, \(found)")
      }
    default: return fail("expected \(closingTag), \(found)")
    }
    guard let tag else { return }
    open.append(Element(tag: tag, line: line))
    guard tag != .key, tag != .plist else { return }
    do {
      try budget.spendValue(atDepth: open.count - (open.first?.tag == .plist ? 1 : 0))
    } catch {
      stop(with: error)
    }
  }

  private func add(text: String) {
    if open.last?.tag.holdsText == true {
      open[open.count - 1].text += text
      return
    }
    let stray = String(text.unicodeScalars.drop(while: padding.unicodeScalars.contains))
    if stray.hasPrefix("#if") {
      fail("the file has yet to be preprocessed", advice: "give the built app instead")
    } else if !stray.isEmpty {
      fail("expected a tag, found \(stray.excerpt)")
    }
  }

  private func end() {
    requireNoWaitingKey()
    guard let element = open.popLast() else { return }
    switch element.tag {
    case .key: open[open.count - 1].key = (element.text, element.line)
    case .plist: if let root = element.items.first { add(root) } else { fail("<plist> is empty") }
    case .dict: add(.dictionary(element.entries))
    case .array: add(.array(element.items))
    case .string: add(.string(element.text))
    case .true, .false: add(.boolean(element.tag == .true))
    case .data, .date: add(.other(element.tag.rawValue))
    case .integer, .real:
      let digits = element.text.split(whereSeparator: \.isWhitespace).joined(separator: " ")
      guard let real = Double(digits) else {
        return fail("\(element.text.excerpt) is not a number")
      }
      let integer = element.tag == .integer ? Int(digits) ?? Int(exactly: real) : nil
      add(integer.map(Node.integer) ?? .real(real))
    }
  }

  private func add(_ value: Node) {
    guard let parent = open.indices.last else {
      result = result ?? .success(value)
      return
    }
    if let key = open[parent].key.take() {
      open[parent].entries.append(Node.Entry(key: key.text, value: value, line: key.line))
    } else {
      open[parent].items.append(value)
    }
  }

  // MARK: Errors

  private var line: Int { Int(clamping: XML_GetCurrentLineNumber(parser)) }
  private var closingTag: String { open.last.map { "</\($0.tag)>" } ?? "a tag" }

  private var syntaxError: DocumentError {
    let code = XML_GetErrorCode(parser)
    let (cause, advice) =
      switch code {
      case XML_ERROR_NO_ELEMENTS, XML_ERROR_UNCLOSED_TOKEN, XML_ERROR_PARTIAL_CHAR:
        ("the file ends where \(closingTag) should be", "check that it is complete")
      case XML_ERROR_TAG_MISMATCH: ("expected \(closingTag)", "correct that line")
      case XML_ERROR_JUNK_AFTER_DOC_ELEMENT: ("expected the end of the file", "correct that line")
      default:
        (
          XML_ErrorString(code).map(String.init(cString:)) ?? "not XML",
          "correct that line; in text, write '&' as '&amp;' and '<' as '&lt;'"
        )
      }
    return DocumentError(cause: cause, line: line, advice: advice)
  }

  private func requireNoWaitingKey() {
    guard let key = open.last?.key else { return }
    stop(
      with: DocumentError(
        cause: "the key \(key.text.excerpt) has no value", line: key.line,
        advice: "add one, or remove the key"))
  }

  private func fail(_ cause: String, advice: String = "correct that line") {
    stop(with: DocumentError(cause: cause, line: line, advice: advice))
  }

  private func stop(with error: DocumentError) {
    result = .failure(error)
    XML_StopParser(parser, 0)
  }
}

/// Such as `expat 2.5.0`.
package var expatVersion: String {
  let version = XML_ExpatVersionInfo()
  return "expat \(version.major).\(version.minor).\(version.micro)"
}
