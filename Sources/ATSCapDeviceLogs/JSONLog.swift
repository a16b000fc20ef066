import ATSCapWire

#if canImport(FoundationEssentials)
  import FoundationEssentials
#else
  import Foundation
#endif

/// A log of JSON objects, in an array or one to a line, as `log` and pymobiledevice3 write them.
///
/// It only finds where each object ends. Decoding one costs far more than searching it, so that is
/// kept for the few whose message matters.
struct JSONLog: LogLayout {
  private struct Record: Decodable {
    var eventMessage: String?
    var message: String?
  }

  private var record: [UInt8] = []
  private var depth = 0
  private var isInString = false
  private var isEscaped = false
  private var isOverlong = false
  private var line = 1
  private var lastByte: UInt8 = 0x0A
  /// Where the record began.
  private var firstLine = 1
  /// Appium's `getLog` gives a record for each line of a text log, prefix and all.
  private var rows = TextLog()

  /// Whether the first line that is no banner opens a record, or an array of them.
  static func begins(_ opening: Reader) -> Bool {
    var rest = opening
    _ = rest.accept("\u{FEFF}")
    for _ in 0..<8 {
      var start = rest.trimmed()
      let isArray = start.accept("[")
      if start.trimmed().hasPrefix("{") {
        return start.contains("\"eventMessage\"")
          || (start.contains("\"filename\"") && start.contains("\"pid\""))
          || (isArray ? start.contains("\"message\"") : start.hasPrefix("{\"count\":"))
      }
      guard LinePrefix.find(in: rest.take(until: 0x0A)) == nil else { break }
    }
    return false
  }

  mutating func receive(_ bytes: Reader, into joiner: inout RefusalJoiner) {
    var start = 0
    var offset = 0
    while let byte = bytes[offset] {
      offset &+= 1
      defer { lastByte = byte }
      if byte == 0x0D || (byte == 0x0A && lastByte != 0x0D) {
        line += 1
        // No string holds a line break, so this record was cut short.
        if isInString { abandon(into: &joiner) }
      } else if isInString {
        if byte == UInt8(ascii: "\""), !isEscaped { isInString = false }
        isEscaped = !isEscaped && byte == UInt8(ascii: "\\")
      } else if byte == UInt8(ascii: "\"") {
        isInString = depth > 0
      } else if byte == UInt8(ascii: "{") {
        // Nested objects are indented, so one at the start of a line follows a record cut short.
        if depth > 0, lastByte == 0x0A { abandon(into: &joiner) }
        if depth == 0 { (start, firstLine) = (offset - 1, line) }
        depth += 1
      } else if byte == UInt8(ascii: "}"), depth > 0 {
        depth -= 1
        if depth == 0 { endRecord(with: bytes.prefix(offset).dropFirst(start), into: &joiner) }
      }
    }
    if depth > 0 { keep(bytes.dropFirst(start)) }
  }

  mutating func finish(into joiner: inout RefusalJoiner) {
    if depth > 0 { abandon(into: &joiner) }
    rows.finish(into: &joiner)
    joiner.log.lineCount = lastByte == 0x0A || lastByte == 0x0D ? line - 1 : line
  }

  private mutating func keep(_ bytes: Reader) {
    isOverlong = isOverlong || record.count + bytes.count > LogReader.lineLimit
    if !isOverlong { record.append(bytes) }
  }

  private mutating func abandon(into joiner: inout RefusalJoiner) {
    joiner.unreadCount += 1
    (record, depth, isInString, isEscaped, isOverlong) = ([], 0, false, false, false)
  }

  private mutating func endRecord(with end: Reader, into joiner: inout RefusalJoiner) {
    keep(end)
    guard !isOverlong else { return abandon(into: &joiner) }
    var whole: [UInt8] = []
    swap(&whole, &record)
    read(Reader(whole), into: &joiner)
  }

  private mutating func read(_ record: Reader, into joiner: inout RefusalJoiner) {
    guard let value = record.after("\"eventMessage\"", or: "\"message\"") else {
      if record.contains("\"finished\"") { joiner.isRecognised = true }
      return
    }
    let process = Self.executable(in: record).map { name in joiner.name(of: Reader(name)) }
    let isRow = process == nil && !record.contains("\"eventMessage\"")
    if !isRow { joiner.isRecognised = true }
    guard isRow || Statement.mayBe(in: value) else { return }
    guard let fields = try? JSONDecoder().decode(Record.self, from: Data([UInt8](record))) else {
      joiner.unreadCount += 1
      return
    }
    let text = Array((fields.eventMessage ?? fields.message ?? "").utf8) + [0x0A]
    let author = Author(
      process: process, processID: Self.number(record.after("\"processID\"", or: "\"pid\"")),
      thread: Self.number(record.after("\"threadID\"")))
    let breaks = [UInt8](record.prefix(record.count - value.count)).count { $0 == 0x0A }
    if isRow {
      joiner.log.lineCount = firstLine + breaks - 1
      rows.receive(Reader(text), into: &joiner)
    } else if let message = Message(Reader(text), by: author, line: firstLine + breaks) {
      joiner.add(message)
    }
  }

  private static func number(_ afterKey: Reader?) -> Int? {
    guard var rest = afterKey else { return nil }
    rest.skip(anyOf: " :\"")
    return rest.signedNumber()
  }

  /// The last part of the process's path.
  private static func executable(in record: Reader) -> [UInt8]? {
    guard var rest = record.after("\"processImagePath\"", or: "\"filename\"") else {
      return nil
    }
    rest.skip(anyOf: " :")
    guard rest.accept("\"") else { return nil }
    var name = rest.take(until: UInt8(ascii: "\""))
    while let tail = name.after("/") { name = tail }
    guard name.contains("\\") else { return name.isEmpty ? nil : [UInt8](name) }
    let quoted = Data("\"\(name.text)\"".utf8)
    return (try? JSONDecoder().decode(String.self, from: quoted)).map { Array($0.utf8) }
  }
}
