import ATSCapFacts
import ATSCapFlows
import ATSCapWire

/// HTTP/2 (RFC 9113), cleartext or decrypted.
final class HTTP2Stream: StreamParser {
  private static let prefaceLength = 24
  /// Frames are 16 KiB unless both peers agree on more.
  static let frameLimit = 1 << 20

  private let layer: Layer
  private var lanes = Sided(client: Lane(stage: .skipping(prefaceLength)), server: Lane())
  private var messages: MultiplexedMessages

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
    let decoder = HeaderDecoder()
    var hasSpoken = false
    var moment = Moment(frame: 0)

    var heldBytes: Int { pending.count + (block?.bytes.count ?? 0) }
    var isStopped: Bool { if case .stopped = stage { true } else { false } }

    var isInHead: Bool {
      if case .payload(let frame) = stage, frame.kind == .headers { true } else { block != nil }
    }
  }

  init(_ layer: Layer, upgrading exchange: HTTPLog.Exchange? = nil) {
    self.layer = layer
    messages = MultiplexedMessages(layer, version: .http2, upgrading: exchange)
  }

  var heldBytes: Int { lanes.client.heldBytes + lanes.server.heldBytes + messages.heldBytes }

  var stateBytes: Int {
    lanes.client.decoder.stateBytes + lanes.server.decoder.stateBytes + messages.stateBytes
  }

  private var interest: Interest {
    Interest(client: !lanes.client.isStopped, server: !lanes.server.isStopped)
  }

  func receive(_ bytes: Reader, from side: Side, at moment: Moment) -> Interest {
    var input = bytes
    (lanes[side].hasSpoken, lanes[side].moment) = (true, moment)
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
      messages.loseRestOfBody(on: frame.stream, from: side)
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
    messages.shed()
    for side in [Side.client, .server] where lanes[side].heldBytes > 1 << 14 {
      stop(side, because: .limitReached)
    }
  }

  func finish() {
    for side in [Side.client, .server] {
      if lanes[side].isInHead { layer.record.gaps.insert(.missingBytes) }
      keepPartialData(from: side)
      messages.closeAll(from: side)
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
        messages.loseRestOfBody(on: frame.stream, from: side)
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
      messages.append(body: content, on: frame.stream, from: side, at: moment)
      if frame.endsStream { messages.close(frame.stream, from: side, isWhole: true) }
    case .reset:
      messages.close(frame.stream, from: .client, isWhole: false)
      messages.close(frame.stream, from: .server, isWhole: false)
    case .headers, .pushPromise, .continuation:
      var block = lanes[side].block.take() ?? (frame, [])
      block.bytes.append(content)
      guard block.bytes.count <= HeadBuffer.limit else { return stop(side, because: .limitReached) }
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
    var head = messages.makeHead(from: side, at: moment)
    try lanes[side].decoder.decode(block) { head.add(name: $0, value: $1) }
    guard opener.kind == .headers else { return }
    messages.receive(head, on: opener.stream)
    if opener.endsStream { messages.close(opener.stream, from: side, isWhole: true) }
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
    messages.closeAll(from: side)
    lanes[side].stage = .stopped
    (lanes[side].pending, lanes[side].block) = ([], nil)
  }

  /// The rest of the current frame will not come.
  private func keepPartialData(from side: Side) {
    guard case .payload(let frame) = lanes[side].stage, frame.kind == .data else { return }
    let payload = lanes[side].pending
    messages.append(
      body: frame.content(of: Reader(payload)), on: frame.stream, from: side, at: lanes[side].moment
    )
  }
}
