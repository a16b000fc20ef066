import ATSCapFacts
import ATSCapWire

/// The messages in progress on the streams of an HTTP/2 or HTTP/3 connection.
struct MultiplexedMessages {
  /// Servers allow 100 to 256 at once.
  static let streamLimit = 1024

  private let layer: Layer
  private let version: HTTPRequest.Version
  private var open = Sided(both: [Int: (message: HTTPMessage, exchange: HTTPLog.Exchange)]())
  private var unanswered: [Int: HTTPLog.Exchange] = [:]
  private var lastForgotten = -1
  /// Streams that carry a WebSocket in place of bodies (RFC 8441 and RFC 9220).
  private var sockets: [Int: WebSocketStream] = [:]

  /// A block of fields, pseudo-headers included (RFC 9113, section 8.3).
  struct Head {
    var message: HTTPMessage
    fileprivate var opensWebSocket = false

    mutating func add(name: Reader, value: Reader) {
      if !name.hasPrefix(":") {
        message.add(field: name, value: value)
      } else if name.matches(":method") {
        message.set(method: value)
      } else if name.matches(":path") {
        message.set(target: value)
      } else if name.matches(":status") {
        message.status = value.number() ?? 0
      } else if name.matches(":authority") {
        message.add(field: Reader(literal: "host"), value: value)
      } else if name.matches(":protocol") {
        opensWebSocket = value.matches("websocket")
      }
    }
  }

  /// After an upgrade, the request that asked for it is stream 1.
  init(_ layer: Layer, version: HTTPRequest.Version, upgrading exchange: HTTPLog.Exchange? = nil) {
    self.layer = layer
    self.version = version
    unanswered[1] = exchange
  }

  var heldBytes: Int {
    [open.client, open.server].reduce(sockets.values.reduce(0) { $0 + $1.heldBytes }) {
      $1.values.reduce($0) { $0 + $1.message.heldBytes }
    }
  }

  var stateBytes: Int {
    let messages = (open.client.count + open.server.count) * 2 * MemoryLayout<HTTPMessage>.size
    return sockets.values.reduce(messages) { $0 + $1.stateBytes }
  }

  func isOpen(_ stream: Int, from side: Side) -> Bool { open[side][stream] != nil }

  func hasNoUseForBody(on stream: Int, from side: Side) -> Bool {
    open[side][stream]?.message.hasNoUseForBody ?? false
  }

  func makeHead(from side: Side, at moment: Moment) -> Head {
    var message = HTTPMessage(from: side, scanner: layer.record.toolkit.scanner)
    message.begin(at: moment)
    return Head(message: message)
  }

  /// Takes a request, a response, or the trailers of either.
  mutating func receive(_ head: consuming Head, on stream: Int) {
    let (record, side) = (layer.record, head.message.sender)
    if let exchange = open[side][stream]?.exchange {
      return record.http.close(&head.message, of: exchange)
    }
    if open[side].count >= Self.streamLimit {
      record.gaps.insert(.limitReached)
      closeAll(from: side)
    }
    let exchange: HTTPLog.Exchange
    if side == .client, !head.message.target.isEmpty {
      if unanswered.count >= Self.streamLimit {
        // Most were cancelled, and the oldest are the least likely to be answered yet.
        lastForgotten = unanswered.keys.sorted()[Self.streamLimit / 2]
        unanswered = unanswered.filter { $0.key > lastForgotten }
      }
      exchange = record.http.add(
        request: head.message, version: version, isEncrypted: layer.isEncrypted)
      unanswered[stream] = exchange
      if head.opensWebSocket { sockets[stream] = WebSocketStream(layer, exchange: exchange) }
    } else if side == .server, head.message.status >= 200 {
      let request = unanswered.removeValue(forKey: stream)
      if request == nil, stream <= lastForgotten { record.http.noteForgottenRequest() }
      exchange = record.http.add(
        response: &head.message, to: request, isEncrypted: layer.isEncrypted)
    } else {
      return
    }
    head.message.forgetHead()
    open[side][stream] = (head.message, exchange)
  }

  mutating func append(body piece: Reader, on stream: Int, from side: Side, at moment: Moment) {
    guard !piece.isEmpty else { return }
    if let socket = sockets[stream] {
      _ = socket.receive(piece, from: side, at: moment)
    } else if open[side][stream]?.message.append(body: piece) == nil {
      // A tunnel, or a stream that was reset while this was on its way.
      layer.record.http.noteUnreadBody(from: side, isEncrypted: layer.isEncrypted)
    }
  }

  mutating func loseRestOfBody(on stream: Int, from side: Side) {
    _ = sockets[stream]?.skip(missing: nil, from: side)
    open[side][stream]?.message.loseRestOfBody()
  }

  mutating func close(_ stream: Int, from side: Side, isWhole: Bool) {
    guard var ended = open[side].removeValue(forKey: stream) else { return }
    if !isWhole { ended.message.endedEarly = true }
    layer.record.http.close(&ended.message, of: ended.exchange)
    if open[side.peer][stream] == nil { sockets.removeValue(forKey: stream)?.finish() }
  }

  mutating func closeAll(from side: Side) {
    for stream in open[side].keys.sorted() { close(stream, from: side, isWhole: false) }
  }

  mutating func shed() {
    for side in [Side.client, .server] {
      for stream in open[side].keys.sorted() where open[side][stream]?.message.heldBytes != 0 {
        open[side][stream]?.message.loseRestOfBody()
      }
    }
    for stream in sockets.keys.sorted() { sockets[stream]?.shed() }
  }
}
