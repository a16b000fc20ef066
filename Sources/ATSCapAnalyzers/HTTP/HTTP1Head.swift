import ATSCapFacts
import ATSCapWire

/// What the head of an HTTP/1 message says about the bytes that follow it.
struct HTTP1Head {
  enum Upgrade {
    case webSocket, http2, other
  }

  private(set) var contentLength: Int?
  private(set) var isChunked = false
  private(set) var upgrade: Upgrade?
  /// It is worded as proxies word their answer to a CONNECT.
  let grantsTunnel: Bool
  /// With its empty line. Nil if the bytes end before that.
  private(set) var length: Int?

  /// Fills `message` from the head that `head` begins with, whole or not. Nil without a start line.
  init?(parsing head: Reader, into message: inout HTTPMessage) {
    var input = head
    grantsTunnel = head.dropFirst(8).startsMatching(" 200 connection established")
    guard Self.readStartLine(&input, into: &message) else { return nil }
    // A line that a cut left without its end may lack the end of its value too.
    while true {
      if input[0] == 0x0A || (input[0] == 0x0D && input[1] == 0x0A) {
        length = head.count &- input.count &+ (input[0] == 0x0A ? 1 : 2)
        return
      }
      guard let end = input.firstIndex(of: 0x0A) else { return }
      let line = input.prefix(input[end &- 1] == 0x0D ? end &- 1 : end)
      input = input.dropFirst(end &+ 1)
      guard let colon = line.firstIndex(of: UInt8(ascii: ":")) else { continue }
      let value = line.dropFirst(colon &+ (line[colon &+ 1] == 0x20 ? 2 : 1)).trimmed()
      switch message.add(field: line.prefix(colon), value: value) {
      case .contentLength: contentLength = value.number()
      case .transferEncoding: isChunked = value.containsMatch("chunked")
      case .upgrade:
        upgrade = value.matches("websocket") ? .webSocket : value.matches("h2c") ? .http2 : .other
      default: break
      }
    }
  }

  /// The length of the head that `bytes` begin with, looking for its empty line from `offset`.
  static func length(in bytes: Reader, from offset: Int = 0) -> Int? {
    var end = offset
    while let step = bytes.dropFirst(end).firstIndex(of: 0x0A) {
      end += step + 1
      if bytes[end] == 0x0A { return end + 1 }
      if bytes[end] == 0x0D, bytes[end + 1] == 0x0A { return end + 2 }
    }
    return nil
  }

  /// Nil if the head gives no length.
  var framing: BodyFraming? {
    isChunked ? .chunked : contentLength.map { $0 == 0 ? .finished : .counted(remaining: $0) }
  }

  private static func readStartLine(_ input: inout Reader, into message: inout HTTPMessage) -> Bool
  {
    let end = input.firstIndex(of: 0x0A)
    var line = input.take(upTo: end.map { $0 + 1 } ?? input.count).trimmed()
    guard message.sender == .client else {
      message.status = StartLine.status(in: line) ?? 0
      return message.status != 0
    }
    let isWhole = StartLine.methodLength(inRequest: line) != nil
    guard isWhole || (end == nil && StartLine.isCutRequest(line)) else { return false }
    message.set(method: line.take(until: 0x20))
    let length = isWhole ? line.count - " HTTP/1.1".utf8.count : line.firstIndex(of: 0x20)
    message.set(target: line.prefix(length ?? line.count).trimmed())
    return true
  }
}
