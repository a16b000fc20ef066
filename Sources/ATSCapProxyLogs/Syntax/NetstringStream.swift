import ATSCapWire

/// A run of tagged netstrings. Each is `LENGTH:PAYLOAD` and then a character that gives its type.
struct NetstringStream {
  private var input: ByteWindow
  private var budget = EntryBudget()
  private let shapes: [String: String]

  /// The type of a value follows it, so one that is too long to look past is typed by its name.
  /// `shapes` gives its type and then that of its items. Any other long value is taken for bytes.
  init(_ stream: any ByteStream, shapes: [String: String]) {
    input = ByteWindow(stream)
    self.shapes = shapes
  }

  /// Reads the next dictionary, or gives nil at the end. Damage inside one costs only that one.
  mutating func entry() throws(LogError) -> LogEntry? {
    while input.peek()?.isASCIISpace == true { _ = input.next() }
    guard input.peek() != nil else { return nil }
    budget = EntryBudget()
    let length = try self.length(endingBy: .max)
    let end = input.position + length
    let value = try? members(endingAt: end, depth: 0)
    input.take(end - input.position, keeping: 0)
    guard input.accept("}") else { throw error() }
    return LogEntry(value: value ?? .absent, size: budget.spent)
  }

  private mutating func value(endingBy limit: Int, depth: Int, shape: Substring) throws(LogError)
    -> LogValue
  {
    let length = try self.length(endingBy: limit)
    let end = input.position + length
    let tag = length <= EntryBudget.textLimit ? input.peek(length) : shape.utf8.first
    var value = LogValue.absent
    switch tag.map(Unicode.Scalar.init) {
    case "}": value = try members(endingAt: end, depth: depth)
    case "]":
      var items: [LogValue] = []
      while hasMore(before: end, after: items.count, depth: depth) {
        items.append(try self.value(endingBy: end, depth: depth + 1, shape: shape.dropFirst()))
      }
      value = .list(items)
    case "~": break
    case ",", ";", "#", "^", "!", nil: value = .text(input.take(length, keeping: budget.textRoom))
    default: throw error()
    }
    budget.spend(onValueOf: value.bytes?.count ?? 0)
    input.take(end - input.position, keeping: 0)
    guard input.next() != nil else { throw .cutShort }
    return value
  }

  private mutating func members(endingAt end: Int, depth: Int) throws(LogError) -> LogValue {
    var members: [LogValue.Member] = []
    while hasMore(before: end, after: members.count, depth: depth) {
      let name = try value(endingBy: end, depth: depth + 1, shape: "").string ?? ""
      let value = try value(endingBy: end, depth: depth + 1, shape: shapes[name]?[...] ?? "")
      members.append(LogValue.Member(name: name, value: value))
    }
    return .members(members)
  }

  private func hasMore(before end: Int, after count: Int, depth: Int) -> Bool {
    input.position < end && depth < EntryBudget.depthLimit && budget.hasRoom(after: count)
  }

  /// Reads the length of a value, which with its type must end by `limit`.
  private mutating func length(endingBy limit: Int) throws(LogError) -> Int {
    var count = 0
    while count < 12, input.peek(count)?.isASCIIDigit == true { count += 1 }
    guard let separator = input.peek(count) else { throw .cutShort }
    guard separator == UInt8(ascii: ":"), input.position + count < limit else { throw error() }
    let digits = input.take(count)
    _ = input.next()
    guard let length = Reader(digits).number(), input.position + length < limit else {
      throw error()
    }
    return length
  }

  private mutating func error() -> LogError {
    input.peek() == nil ? .cutShort : .other("is damaged at byte \(input.position + 1)")
  }
}
