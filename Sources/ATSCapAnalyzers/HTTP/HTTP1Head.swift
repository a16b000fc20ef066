import ATSCapFacts
import ATSCapWire

/// What the head of an HTTP/1 message says about the bytes that follow it.
struct HTTP1Head {
  enum Upgrade {
    case webSocket, http2, other
  }

  private var contentLength: Int?
  private var hasBadLength = false
  private var isChunked = false
  private(set) var upgrade: Upgrade?
  /// It is worded as proxies word their answer to a CONNECT.
  let grantsTunnel: Bool
  /// With its empty line. Nil if the bytes end before that.
  private(set) var length: Int?

  /// Fills `message` from the head that `head` begins with, whole or not. Nil without a start line.
  init?(parsing head: Reader, into message: inout HTTPMessage) {
    var input = head
    grantsTunnel =
      head.dropFirst(13).startsMatching("connection established")
      && head.dropFirst(8).hasPrefix(" 200 ")
    guard Self.readStartLine(&input, into: &message) else { return nil }
    if readFields(&input, into: &message) { length = head.count &- input.count }
  }

  /// Adds the fields that follow the last chunk of a body (RFC 9112, section 7.1.2).
  static func read(trailers: Reader, into message: inout HTTPMessage) {
    var input = trailers
    var ignored = HTTP1Head()
    _ = ignored.readFields(&input, into: &message)
  }

  private init() {
    grantsTunnel = false
  }

  /// Nil if the head gives no length.
  var framing: BodyFraming? {
    if isChunked || hasBadLength { return isChunked ? .chunked : .untilNextMessage }
    return contentLength.map { $0 == 0 ? .finished : .counted(remaining: $0) }
  }

  /// Returns whether it came to the empty line. A last line without its end is left out, since
  /// its value may be cut.
  @inline(always)
  private mutating func readFields(_ input: inout Reader, into message: inout HTTPMessage) -> Bool {
    while true {
      if input[0] == 0x0A || (input[0] == 0x0D && input[1] == 0x0A) {
        input = input.dropFirst(input[0] == 0x0A ? 1 : 2)
        return true
      }
      guard let end = input.firstIndex(of: 0x0A) else { return false }
      let line = input.prefix(input[end &- 1] == 0x0D ? end &- 1 : end)
      input = input.dropFirst(end &+ 1)
      guard !Self.isFolded(input), let colon = line.firstIndex(of: UInt8(ascii: ":")),
        line[colon &- 1] ?? 0 > 0x20
      else {
        input = input.dropFirst(readUntidy(line, followedBy: input, into: &message))
        continue
      }
      let value = line.dropFirst(colon &+ (line[colon &+ 1] == 0x20 ? 2 : 1))
      add(field: line.prefix(colon), value: value, to: &message)
    }
  }

  @inline(always)
  private static func isFolded(_ line: Reader) -> Bool { line[0] == 0x20 || line[0] == 0x09 }

  /// A field that goes on in further lines (section 5.2), has space before its colon, or has none.
  /// Returns how much of `rest` it took: a cursor that is passed by address cannot stay in registers.
  @inline(never)
  private mutating func readUntidy(
    _ line: Reader, followedBy rest: Reader, into message: inout HTTPMessage
  ) -> Int {
    var input = rest
    var joined = [UInt8](line.trimmed())
    while Self.isFolded(input), input.firstIndex(of: 0x0A) != nil {
      joined.append(0x20)
      joined.append(input.take(until: 0x0A).trimmed())
    }
    let field = Reader(joined)
    let colon = field.firstIndex(of: UInt8(ascii: ":")) ?? -1
    add(
      field: field.prefix(colon).trimmed(), value: field.dropFirst(colon + 1),
      to: &message)
    return rest.count - input.count
  }

  @inline(always)
  private mutating func add(field name: Reader, value: Reader, to message: inout HTTPMessage) {
    switch message.add(field: name, value: value) {
    case .contentLength:
      if contentLength == nil, let number = value.number() {
        contentLength = number
      } else {
        read(lengths: value)
      }
    case .transferEncoding: isChunked = isChunked || value.containsMatch("chunked")
    case .upgrade:
      let name = value.trimmed()
      upgrade = name.matches("websocket") ? .webSocket : name.matches("h2c") ? .http2 : .other
    default: break
    }
  }

  /// Several equal lengths are that length (section 6.3, rule 5).
  @inline(never)
  private mutating func read(lengths list: Reader) {
    var rest = list
    while !rest.isEmpty {
      let item = rest.take(until: UInt8(ascii: ",")).trimmed()
      guard !item.isEmpty else { continue }
      contentLength = contentLength ?? item.number()
      if contentLength == nil || contentLength != item.number() { hasBadLength = true }
    }
  }

  private static func readStartLine(_ input: inout Reader, into message: inout HTTPMessage) -> Bool
  {
    let end = input.firstIndex(of: 0x0A)
    var line = input.take(upTo: end.map { $0 + 1 } ?? input.count).trimmed()
    guard message.sender == .client else {
      message.status = StartLine.status(in: line) ?? 0
      return message.status != 0
    }
    let methodLength = StartLine.methodLength(inRequest: line)
    let isWhole = methodLength != nil
    guard isWhole || (end == nil && StartLine.isCutRequest(line)) else { return false }
    message.set(method: line.take(upTo: methodLength ?? line.firstIndex(of: 0x20) ?? 0))
    line = line.dropFirst()
    let length = isWhole ? line.count - " HTTP/1.1".utf8.count : line.firstIndex(of: 0x20)
    message.set(target: line.prefix(length ?? line.count).trimmed())
    return true
  }
}
