import ATSCapFacts
import ATSCapWire

/// The first line of an HTTP/1 message (RFC 9112, sections 3 and 4).
enum StartLine {
  /// Who sends such a line; nil if it is none.
  static func sender(of line: Reader) -> Side? {
    if status(in: line) != nil { return .server }
    return methodLength(inRequest: line.trimmed()) == nil ? nil : .client
  }

  static func status(in line: Reader) -> Int? {
    // SHOUTcast radio servers answer `ICY 200 OK`, and go on like HTTP/1.0.
    guard isVersion(line.prefix(8)), line[8] == 0x20 else {
      return line.hasPrefix("ICY 200") ? 200 : nil
    }
    guard let code = line.dropFirst(9).trimmed().prefix(3).number(), code >= 100 else { return nil }
    return code
  }

  /// `line` has no line end.
  static func methodLength(inRequest line: Reader) -> Int? {
    let length = tokenLength(line)
    guard length > 0, line[length] == 0x20, line.count > length + 9, line[line.count - 9] == 0x20,
      isVersion(line.dropFirst(line.count - 8))
    else { return nil }
    return length
  }

  /// Whether more bytes could make a start line of these.
  static func mayBegin(_ bytes: Reader) -> Bool {
    let length = tokenLength(bytes)
    return length == bytes.count
      || (length > 0 && (bytes[length] == 0x20 || bytes.hasPrefix("HTTP/")))
  }

  /// The beginning of a request line whose version was not captured.
  static func isCutRequest(_ bytes: Reader) -> Bool {
    let length = tokenLength(bytes)
    let target = bytes.dropFirst(length + 1)
    return isKnownMethod(bytes.prefix(length)) && bytes[length] == 0x20
      && (target.hasPrefix("/") || target.hasPrefix("http://"))
  }

  /// Where a start line begins in a line that may open with the tail of a body.
  static func find(in line: Reader) -> (offset: Int, sender: Side)? {
    let text = line.prefix(line[line.count - 1] == 0x0D ? line.count - 1 : line.count)
    if isVersion(text.dropFirst(text.count - 8)), let offset = requestOffset(in: text) {
      return (offset, .client)
    }
    guard let offset = text.firstIndex(of: Reader(literal: "HTTP/1.")),
      status(in: text.dropFirst(offset)) != nil
    else { return nil }
    return (offset, .server)
  }

  private static func requestOffset(in line: Reader) -> Int? {
    var methodEnd = line.count - 10
    while methodEnd > 0, line[methodEnd] != 0x20 { methodEnd -= 1 }
    guard methodEnd > 0, line[line.count - 9] == 0x20 else { return nil }
    return (3...8).map { methodEnd - $0 }.first {
      $0 >= 0 && isKnownMethod(line.prefix(methodEnd).dropFirst($0))
    }
  }

  private static let knownMethods: [StaticString] = [
    "GET", "POST", "HEAD", "PUT", "DELETE", "PATCH", "OPTIONS", "CONNECT", "TRACE", "PROPFIND",
    "REPORT",
  ]

  private static func isKnownMethod(_ word: Reader) -> Bool {
    knownMethods.contains { word.equals(Reader(literal: $0)) }
  }

  @inline(always)
  private static func isVersion(_ word: Reader) -> Bool {
    // "HTTP/1.0" or "HTTP/1.1".
    word.count == 8
      && (try? word.load(UInt64.self)).map { $0.bigEndian | 1 } == 0x4854_5450_2F31_2E31
  }

  private static func tokenLength(_ bytes: Reader) -> Int {
    var length = 0
    while length < 32, let byte = bytes[length], byte.isASCIILetter || byte == 0x2D || byte == 0x5F
    {
      length += 1
    }
    return length
  }
}
