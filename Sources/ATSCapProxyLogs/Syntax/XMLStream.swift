import ATSCapWire
import CATSCapExpat

/// XML, one child of the root at a time.
///
/// An element becomes members: each attribute under `@` and its name, each child under its name,
/// and the text under the empty name.
final class XMLStream {
  private static let pieceSize = 1 << 16
  /// expat holds every open element's name, so nesting cannot merely be passed over.
  private static let depthLimit = 32

  private struct Element {
    var name: String
    var members: [LogValue.Member] = []
    var text: [UInt8] = []
  }

  private let parser = XML_ParserCreate("UTF-8")
  private let onEntry: (LogEntry) -> Void
  private var open: [Element] = []
  private var budget = EntryBudget()
  private var refusal: LogError?
  /// expat holds a whole tag or comment before it tells of it.
  private var bytesSinceEvent = 0

  init(onEntry: @escaping (LogEntry) -> Void) {
    self.onEntry = onEntry
  }

  deinit {
    XML_ParserFree(parser)
  }

  /// expat fetches no DTD by itself, and stopping at an internal one leaves it no entity to expand.
  func read(_ stream: any ByteStream) throws(LogError) {
    guard let parser else { throw .other("needs more memory than there is") }
    XML_SetUserData(parser, Unmanaged.passUnretained(self).toOpaque())
    XML_SetElementHandler(
      parser, { xml, name, attributes in XMLStream.at(xml)?.begin(name, attributes) },
      { xml, _ in XMLStream.at(xml)?.end() })
    XML_SetCharacterDataHandler(parser) { xml, text, count in
      XMLStream.at(xml)?.add(text: UnsafeRawBufferPointer(start: text, count: Int(count)))
    }
    XML_SetStartDoctypeDeclHandler(parser) { xml, _, _, _, hasDeclarations in
      if hasDeclarations != 0 { XMLStream.at(xml)?.refuse("has declarations in its DOCTYPE") }
    }
    XML_SetSkippedEntityHandler(parser) { xml, _, _ in
      XMLStream.at(xml)?.refuse("has an undefined entity")
    }
    var piece = [CChar](repeating: 0, count: Self.pieceSize)
    while true {
      let count = piece.withUnsafeMutableBytes(stream.read)
      guard XML_Parse(parser, piece, Int32(count), count == 0 ? 1 : 0) == XML_STATUS_OK else {
        let offset = Int(XML_GetCurrentByteIndex(parser))
        throw refusal ?? (count == 0 ? .cutShort : .invalid(syntax: "XML", offset: offset))
      }
      if count == 0 { return }
      bytesSinceEvent += count
      guard bytesSinceEvent <= EntryBudget.textLimit else {
        throw .other("has a tag beyond the limit of \(EntryBudget.textLimit >> 20) MiB")
      }
    }
  }

  /// Nil after a refusal, since expat may still send an event or two.
  private static func at(_ pointer: UnsafeMutableRawPointer?) -> XMLStream? {
    let xml = pointer.map { Unmanaged<XMLStream>.fromOpaque($0).takeUnretainedValue() }
    xml?.bytesSinceEvent = 0
    return xml?.refusal == nil ? xml : nil
  }

  private func begin(
    _ name: UnsafePointer<CChar>?, _ attributes: UnsafeMutablePointer<UnsafePointer<CChar>?>?
  ) {
    guard open.count < Self.depthLimit else {
      return refuse("is nested beyond the limit of \(Self.depthLimit) levels")
    }
    if open.count == 1 { budget = EntryBudget() }
    open.append(Element(name: name.map(String.init(cString:)) ?? ""))
    // Names and values alternate, up to a null.
    var rest = attributes
    while let key = rest?[0], let value = rest?[1] {
      let text = Array(String(cString: value).utf8.prefix(budget.textRoom))
      add(.text(text), named: "@" + String(cString: key), size: text.count)
      rest = rest?.advanced(by: 2)
    }
  }

  private func add(text: UnsafeRawBufferPointer) {
    guard open.count > 1, let kept = open.last?.text.count else { return }
    open[open.count - 1].text += text.prefix(max(0, budget.textRoom - kept))
  }

  private func end() {
    guard let element = open.popLast(), !open.isEmpty else { return }
    let value = LogValue.members(
      element.members + [LogValue.Member(name: "", value: .text(element.text))])
    if open.count == 1 {
      onEntry(LogEntry(value: value, size: budget.spent))
    } else {
      add(value, named: element.name, size: element.text.count)
    }
  }

  private func add(_ value: LogValue, named name: String, size: Int) {
    guard let count = open.last?.members.count, budget.hasRoom(after: count) else { return }
    budget.spend(onValueOf: name.utf8.count + size)
    open[open.count - 1].members.append(LogValue.Member(name: name, value: value))
  }

  private func refuse(_ phrase: String) {
    refusal = .other(phrase)
    XML_StopParser(parser, 0)
  }
}
