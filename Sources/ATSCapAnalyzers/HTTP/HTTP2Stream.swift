import ATSCapFacts
import ATSCapFlows
import ATSCapWire

/// HTTP/2 (RFC 9113), cleartext or decrypted.
final class HTTP2Stream: StreamParser {
  private static let prefaceLength = 24
  /// Servers allow 100 to 256 at once.
  static let streamLimit = 1024
  /// Frames are 16 KiB unless both peers agree on more.
  static let frameLimit = 1 << 20

  private let layer: Layer
  private var lanes = Sided(client: Lane(stage: .skipping(prefaceLength)), server: Lane())
  private var exchanges: [UInt32: HTTPLog.Exchange] = [:]

  private struct Lane {
    enum Stage {
      case header
      case payload(HTTP2Frame)
      case skipping(Int)
      /// HPACK cannot resume after a gap.
      case stopped
    }

    var stage = Stage.header
    var pending: [UInt8] = []
    /// A header block that goes on in CONTINUATION frames.
    var block: (opener: HTTP2Frame, bytes: [UInt8])?
    var messages: [UInt32: (message: HTTPMessage, exchange: HTTPLog.Exchange)] = [:]
    let decoder = HeaderDecoder()
    var hasSpoken = false

    var isStopped: Bool { if case .stopped = stage { true } else { false } }
  }

  /// After an upgrade, the request that asked for it is stream 1.
  init(_ layer: Layer, upgrading exchange: HTTPLog.Exchange? = nil) {
    self.layer = layer
    exchanges[1] = exchange
  }

  var heldBytes: Int {
    [lanes.client, lanes.server].reduce(0) { total, lane in
      lane.messages.values.reduce(total + lane.pending.count + (lane.block?.bytes.count ?? 0)) {
        $0 + $1.message.heldBytes
      }
    }
  }

  var stateBytes: Int {
    lanes.client.decoder.stateBytes + lanes.server.decoder.stateBytes
      + (lanes.client.messages.count + lanes.server.messages.count) * 2
      * MemoryLayout<HTTPMessage>.size
  }

  private var interest: Interest {
    Interest(client: !lanes.client.isStopped, server: !lanes.server.isStopped)
  }

  func receive(_ bytes: Reader, from side: Side, at moment: Moment) -> Interest {
    var input = bytes
    lanes[side].hasSpoken = true
    do {
      while !input.isEmpty, !lanes[side].isStopped { try step(&input, from: side, at: moment) }
    } catch {
      stop(side, because: .malformed)
    }
    return interest
  }

  func skip(missing count: Int?, from side: Side) -> Interest {
    switch (lanes[side].stage, count) {
    case (.payload(let frame), let count?) where frame.kind == .data:
      keepPartialData(from: side)
      lanes[side].messages[frame.stream]?.message.loseRestOfBody()
      pass(over: frame.length - lanes[side].pending.count - count, from: side)
    case (.skipping(let remaining), let count?): pass(over: remaining - count, from: side)
    // The capture only begins here, and the first frame will show whether it is one.
    case (.header, nil) where !lanes[side].hasSpoken: break
    case (.header, _), (.payload, _), (.skipping, _): stop(side, because: .missingBytes)
    case (.stopped, _): break
    }
    return interest
  }

  func shed() {
    for side in [Side.client, .server] {
      for stream in lanes[side].messages.keys {
        lanes[side].messages[stream]?.message.loseRestOfBody()
      }
      if lanes[side].pending.count + (lanes[side].block?.bytes.count ?? 0) > 1 << 14 {
        stop(side, because: .limitReached)
      }
    }
  }

  func finish() {
    for side in [Side.client, .server] {
      keepPartialData(from: side)
      closeAll(from: side)
    }
  }

  private func step(_ input: inout Reader, from side: Side, at moment: Moment) throws(WireError) {
    switch lanes[side].stage {
    case .skipping(let remaining):
      pass(over: remaining - input.take(upTo: remaining).count, from: side)
    case .header:
      guard let header = gather(HTTP2Frame.headerSize, from: &input, side: side) else { return }
      let frame = try HTTP2Frame(parsing: Reader(header))
      if frame.kind == nil { return pass(over: frame.length, from: side) }
      if frame.length > Self.frameLimit {
        guard frame.kind == .data else { throw .invalid }
        lanes[side].messages[frame.stream]?.message.loseRestOfBody()
        return pass(over: frame.length, from: side)
      }
      lanes[side].stage = .payload(frame)
      if frame.length == 0 { try step(&input, from: side, at: moment) }
    case .payload(let frame):
      guard let payload = gather(frame.length, from: &input, side: side) else { return }
      lanes[side].stage = .header
      try receive(frame, content: frame.content(of: Reader(payload)), from: side, at: moment)
    case .stopped: break
    }
  }

  private func receive(_ frame: HTTP2Frame, content: Reader, from side: Side, at moment: Moment)
    throws(WireError)
  {
    switch frame.kind {
    case .data:
      lanes[side].messages[frame.stream]?.message.append(body: content)
      if frame.endsStream { close(frame.stream, from: side) }
    case .reset:
      close(frame.stream, from: .client)
      close(frame.stream, from: .server)
    case .headers, .pushPromise, .continuation:
      var block = lanes[side].block.take() ?? (frame, [])
      block.bytes.append(content)
      guard block.bytes.count <= HTTP1Stream.headLimit else { throw .invalid }
      if frame.endsHeaders {
        try receive(block: Reader(block.bytes), opener: block.opener, from: side, at: moment)
      } else {
        lanes[side].block = block
      }
    case nil: break
    }
  }

  private func receive(block: Reader, opener: HTTP2Frame, from side: Side, at moment: Moment)
    throws(WireError)
  {
    var message = HTTPMessage(from: side, scanner: layer.record.toolkit.scanner)
    message.begin(at: moment)
    try lanes[side].decoder.decode(block) { name, value in
      if name.matches(":method") {
        message.set(method: value)
      } else if name.matches(":path") {
        message.set(target: value)
      } else if name.matches(":status") {
        message.status = value.number() ?? 0
      } else if name.matches(":authority") {
        message.add(field: Reader(literal: "host"), value: value)
      } else if !name.hasPrefix(":") {
        message.add(field: name, value: value)
      }
    }
    guard opener.kind == .headers else { return }
    if lanes[side].messages.count >= Self.streamLimit {
      layer.record.gaps.insert(.limitReached)
      closeAll(from: side)
    }
    if exchanges.count >= Self.streamLimit { exchanges = [:] }
    if side == .client, !message.target.isEmpty {
      let exchange = layer.record.http.add(
        request: message, version: .http2, isEncrypted: layer.isEncrypted)
      exchanges[opener.stream] = exchange
      open(&message, of: exchange, on: opener.stream)
    } else if side == .server, message.status >= 200 {
      let request = exchanges.removeValue(forKey: opener.stream)
      let exchange = layer.record.http.add(
        response: message, to: request, isEncrypted: layer.isEncrypted)
      open(&message, of: exchange, on: opener.stream)
    }
    if opener.endsStream { close(opener.stream, from: side) }
  }

  private func open(_ message: inout HTTPMessage, of exchange: HTTPLog.Exchange, on stream: UInt32)
  {
    message.forgetHead()
    lanes[message.sender].messages[stream] = (message, exchange)
  }

  private func gather(_ count: Int, from input: inout Reader, side: Side) -> [UInt8]? {
    let piece = input.take(upTo: count - lanes[side].pending.count)
    lanes[side].pending.append(piece)
    guard lanes[side].pending.count == count else { return nil }
    defer { lanes[side].pending = [] }
    return lanes[side].pending
  }

  /// A negative count means that a gap ran past the end of the frame.
  private func pass(over count: Int, from side: Side) {
    guard count >= 0 else { return stop(side, because: .missingBytes) }
    lanes[side].pending = []
    lanes[side].stage = count == 0 ? .header : .skipping(count)
  }

  private func stop(_ side: Side, because gap: Gap) {
    layer.record.gaps.insert(gap)
    closeAll(from: side)
    lanes[side].stage = .stopped
    (lanes[side].pending, lanes[side].block) = ([], nil)
  }

  /// The rest of the current frame will not come.
  private func keepPartialData(from side: Side) {
    guard case .payload(let frame) = lanes[side].stage, frame.kind == .data else { return }
    let payload = lanes[side].pending
    lanes[side].messages[frame.stream]?.message.append(body: frame.content(of: Reader(payload)))
  }

  private func closeAll(from side: Side) {
    for stream in lanes[side].messages.keys.sorted() { close(stream, from: side) }
  }

  private func close(_ stream: UInt32, from side: Side) {
    guard var open = lanes[side].messages.removeValue(forKey: stream) else { return }
    layer.record.http.close(&open.message, of: open.exchange)
  }
}
