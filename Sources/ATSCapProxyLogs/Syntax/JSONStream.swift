import ATSCapWire

/// JSON (RFC 8259), a value at a time.
///
/// Foundation's decoder needs the whole file in memory, and refuses a string with half a surrogate
/// pair, which is how mitmproxy writes a byte that is not UTF-8.
struct JSONStream {
  private static let nameLimit = 64

  private var input: ByteWindow
  private var budget = EntryBudget()

  init(_ stream: any ByteStream) {
    input = ByteWindow(stream)
    if let text = UTF16Stream(&input) { input = ByteWindow(text) }
    if [input.peek(), input.peek(1), input.peek(2)] == [0xEF, 0xBB, 0xBF] { input.take(3) }
  }

  /// Reads the next value as one entry.
  mutating func entry() throws(LogError) -> LogEntry {
    budget = EntryBudget()
    return LogEntry(value: try value(depth: 0), size: budget.spent)
  }

  /// Calls `read`, which must pass one value, for each item. False if no array comes next.
  mutating func forEachItem(_ read: (inout Self) throws(LogError) -> Void) throws(LogError) -> Bool
  {
    try sequence(from: "[", to: "]", read)
  }

  /// Calls `read`, which must pass one value, for each member. False if no object comes next.
  mutating func forEachMember(_ read: (inout Self, String) throws(LogError) -> Void)
    throws(LogError) -> Bool
  {
    try sequence(from: "{", to: "}") { (json) throws(LogError) in
      let name = try json.string(limit: Self.nameLimit)
      try json.expect(":")
      try read(&json, String(decoding: name, as: UTF8.self))
    }
  }

  /// Passes a value of any depth, checking only that its strings and brackets end.
  mutating func skipValue() throws(LogError) {
    var depth = 0
    repeat {
      switch upcoming() {
      case "\"": _ = try string(limit: 0)
      case "{", "[":
        depth += 1
        input.take(1, keeping: 0)
      case "}" where depth > 0, "]" where depth > 0:
        depth -= 1
        input.take(1, keeping: 0)
      case "," where depth > 0, ":" where depth > 0: input.take(1, keeping: 0)
      default: _ = try literal()
      }
    } while depth > 0
  }

  mutating func expectEnd() throws(LogError) {
    guard upcoming() == nil else { throw error() }
  }

  private mutating func value(depth: Int) throws(LogError) -> LogValue {
    switch upcoming() {
    case "\"":
      let text = try string(limit: budget.textRoom)
      budget.spend(onValueOf: text.count)
      return .text(text)
    case "[":
      var items: [LogValue] = []
      _ = try forEachItem { (json) throws(LogError) in
        if let item = try json.child(after: items.count, depth: depth) { items.append(item) }
      }
      return .list(items)
    case "{":
      var members: [LogValue.Member] = []
      _ = try forEachMember { (json, name) throws(LogError) in
        guard let value = try json.child(after: members.count, depth: depth) else { return }
        members.append(LogValue.Member(name: name, value: value))
      }
      return .members(members)
    default:
      let word = try literal()
      return Reader(word).matches("null") ? .absent : .text(word)
    }
  }

  /// Nil if it is passed over.
  private mutating func child(after count: Int, depth: Int) throws(LogError) -> LogValue? {
    guard depth < EntryBudget.depthLimit, budget.hasRoom(after: count) else {
      try skipValue()
      return nil
    }
    budget.spend(onValueOf: 0)
    return try value(depth: depth + 1)
  }

  /// A comma may follow the last element, as it does after one is deleted by hand.
  private mutating func sequence(
    from opening: Unicode.Scalar, to closing: Unicode.Scalar,
    _ read: (inout Self) throws(LogError) -> Void
  ) throws(LogError) -> Bool {
    guard accept(opening) else { return false }
    while upcoming() != closing {
      try read(&self)
      guard accept(",") else { break }
    }
    try expect(closing)
    return true
  }

  /// A number, `true`, `false` or `null`.
  private mutating func literal() throws(LogError) -> [UInt8] {
    var word: [UInt8] = []
    input.take(into: &word, limit: Self.nameLimit) {
      $0.isASCIIDigit || $0.isASCIILetter || $0.isOne(of: "+-.")
    }
    guard !word.isEmpty else { throw error() }
    return word
  }

  private mutating func string(limit: Int) throws(LogError) -> [UInt8] {
    try expect("\"")
    var text: [UInt8] = []
    while true {
      input.take(into: &text, limit: limit) { $0 != UInt8(ascii: "\"") && $0 != UInt8(ascii: "\\") }
      if input.accept("\"") { return text }
      guard input.accept("\\") else { throw error() }
      try unescape(into: &text)
      if text.count > limit { text.removeLast(text.count - limit) }
    }
  }

  private mutating func unescape(into text: inout [UInt8]) throws(LogError) {
    switch input.next().map(Unicode.Scalar.init) {
    case "\"": text.append(0x22)
    case "\\": text.append(0x5C)
    case "/": text.append(0x2F)
    case "b": text.append(0x08)
    case "t": text.append(0x09)
    case "n": text.append(0x0A)
    case "f": text.append(0x0C)
    case "r": text.append(0x0D)
    case "u":
      guard var code = codeUnit(at: 0) else { throw error() }
      input.take(4, keeping: 0)
      // Python writes a byte that is not UTF-8 as U+DC00 plus its value (PEP 383).
      if (0xDC80...0xDCFF).contains(code) { return text.append(UInt8(code & 0xFF)) }
      if (0xD800...0xDBFF).contains(code), input.peek() == UInt8(ascii: "\\"),
        input.peek(1) == UInt8(ascii: "u"), let low = codeUnit(at: 2),
        (0xDC00...0xDFFF).contains(low)
      {
        input.take(6, keeping: 0)
        code = 0x10000 + (code & 0x3FF) << 10 + low & 0x3FF
      }
      UTF8.encode(Unicode.Scalar(code) ?? "\u{FFFD}") { text.append($0) }
    default: throw error()
    }
  }

  /// The value of the four hexadecimal digits that stand `offset` bytes ahead.
  private mutating func codeUnit(at offset: Int) -> UInt32? {
    var code: UInt32 = 0
    for place in offset..<offset + 4 {
      guard let digit = input.peek(place)?.hexDigitValue else { return nil }
      code = code << 4 | UInt32(digit)
    }
    return code
  }

  /// The next character that is not white space.
  private mutating func upcoming() -> Unicode.Scalar? {
    while let byte = input.peek() {
      guard byte.isASCIISpace else { return Unicode.Scalar(byte) }
      _ = input.next()
    }
    return nil
  }

  private mutating func accept(_ character: Unicode.Scalar) -> Bool {
    upcoming() == character && input.accept(character)
  }

  private mutating func expect(_ character: Unicode.Scalar) throws(LogError) {
    guard accept(character) else { throw error() }
  }

  private mutating func error() -> LogError {
    input.peek() == nil ? .cutShort : .invalid(syntax: "JSON", offset: input.position)
  }
}
