import ATSCapFacts
import ATSCapWire

/// HTTP/3 (RFC 9114), from the streams of a decrypted QUIC connection.
final class HTTP3Connection {
  /// What one stream may hold while it waits for a retransmission, as in TCP.
  static let byteLimit = 4 << 20
  static let frameLimit = 4096

  private let record: FlowRecord
  private var messages: MultiplexedMessages
  private var lanes = Sided(client: Lane(), server: Lane())

  private struct Lane {
    var streams: [Int: Stream] = [:]
    /// The places of the request streams that are over, so that their retransmissions are known.
    var ended = RangeSet<Int>()
    /// It has no table until the peer's SETTINGS have said how large that may be.
    var decoder = QPACKDecoder(capacity: 0)
    var hasTable = false
    var mayUnblock = false
  }

  private final class Stream {
    enum Content {
      /// A unidirectional stream, whose first number will tell (section 6.2).
      case unknown
      case control, encoder, ignored, message
    }

    let id: Int
    let sender: Side
    let moment: Moment
    var content: Content
    var order = OrderedBytes()
    var finalSize: Int?
    /// In order, but not yet read.
    var pending: [UInt8] = []
    /// What is left of a frame that is not needed whole.
    var frame = (isData: false, remaining: 0)
    /// It waits for the QPACK table.
    var isBlocked = false

    init(id: Int, from sender: Side, at moment: Moment) {
      (self.id, self.sender, self.moment) = (id, sender, moment)
      content = id.isMultiple(of: 4) ? .message : .unknown
    }

    var heldBytes: Int { order.heldBytes + pending.count }
    var hasUnreadBytes: Bool { order.heldFrames > 0 || !pending.isEmpty }
  }

  init(_ record: FlowRecord) {
    self.record = record
    var layer = Layer(record)
    layer.isEncrypted = true
    messages = MultiplexedMessages(layer, version: .http3)
  }

  var heldBytes: Int { allStreams.reduce(messages.heldBytes) { $0 + $1.heldBytes } }

  var stateBytes: Int {
    lanes.client.decoder.stateBytes + lanes.server.decoder.stateBytes + messages.stateBytes
      + record.http.stateBytes + 256 * (lanes.client.streams.count + lanes.server.streams.count)
  }

  private var allStreams: [Stream] {
    [lanes.client, lanes.server].flatMap { $0.streams.values.sorted { $0.id < $1.id } }
  }

  func receive(
    _ bytes: Reader, on id: Int, offset: Int, isLast: Bool, from side: Side, at moment: Moment
  ) {
    guard let stream = stream(id, from: side, at: moment), stream.content != .ignored else {
      return
    }
    if isLast { stream.finalSize = offset + bytes.count }
    try? stream.order.receive(bytes, at: offset) { stream.pending.append($0) }
    read(stream)
    // Only what still waits counts, so the frame that fills a gap never exceeds the limit.
    if stream.heldBytes > Self.byteLimit || stream.order.heldFrames > Self.frameLimit,
      lanes[side].streams[id] != nil
    {
      end(stream, because: .limitReached)
    }
    unblock(.client)
    unblock(.server)
  }

  func reset(_ id: Int, from side: Side) {
    if let stream = lanes[side].streams[id] {
      end(stream, because: .missingBytes)
    } else if id.isMultiple(of: 4) {
      noteEnd(of: id, from: side)
    }
  }

  func shed() {
    for stream in allStreams where stream.hasUnreadBytes { end(stream, because: .limitReached) }
    messages.shed()
  }

  func finish() {
    for stream in allStreams { end(stream, because: .missingBytes) }
    // Streams are numbered in order, so a request that the capture lacks leaves a hole.
    let last = [lanes.client, lanes.server].map { $0.ended.ranges.last?.upperBound ?? 0 }.max()
    if lanes.client.ended != RangeSet(0..<(last ?? 0)) { record.gaps.insert(.missingBytes) }
  }

  // MARK: Streams

  private func stream(_ id: Int, from side: Side, at moment: Moment) -> Stream? {
    if let known = lanes[side].streams[id] { return known }
    guard !id.isMultiple(of: 4) || !lanes[side].ended.contains(id / 4) else { return nil }
    guard lanes[side].streams.count < MultiplexedMessages.streamLimit else {
      record.gaps.insert(.limitReached)
      return nil
    }
    let new = Stream(id: id, from: side, at: moment)
    lanes[side].streams[id] = new
    return new
  }

  private func read(_ stream: Stream) {
    let bytes = stream.pending
    var input = Reader(bytes)
    stream.isBlocked = false
    do {
      while !input.isEmpty, try step(&input, on: stream) {}
    } catch {
      return end(stream, because: .malformed)
    }
    if input.count < bytes.count { stream.pending = [UInt8](input) }
    guard stream.content == .message, !stream.isBlocked else { return }
    if messages.hasNoUseForBody(on: stream.id, from: stream.sender) {
      end(stream, because: nil)
    } else if stream.finalSize == stream.order.delivered {
      end(stream, because: stream.pending.isEmpty ? nil : .malformed)
    }
  }

  private func unblock(_ side: Side) {
    while lanes[side].mayUnblock {
      lanes[side].mayUnblock = false
      lanes[side].streams.values.filter(\.isBlocked).sorted { $0.id < $1.id }.forEach(read)
    }
  }

  /// `gap` is the cause, should any bytes be left unread. Other streams than those of messages
  /// matter only through the messages that they block.
  private func end(_ stream: Stream, because gap: Gap?) {
    let (id, side) = (stream.id, stream.sender)
    guard stream.content == .message else {
      (stream.content, stream.pending, stream.isBlocked) = (.ignored, [], false)
      return stream.order.stop()
    }
    if let gap, stream.hasUnreadBytes {
      if messages.isOpen(id, from: side) {
        messages.loseRestOfBody(on: id, from: side)
      } else {
        record.gaps.insert(gap)
      }
    }
    messages.close(id, from: side, isWhole: gap == nil)
    lanes[side].streams[id] = nil
    noteEnd(of: id, from: side)
  }

  private func noteEnd(of id: Int, from side: Side) {
    lanes[side].ended.insert(contentsOf: id / 4..<id / 4 + 1)
    guard lanes[side].ended.ranges.count > MultiplexedMessages.streamLimit else { return }
    record.gaps.insert(.limitReached)
    lanes[side].ended.insert(contentsOf: 0..<lanes[side].ended.ranges[1].upperBound)
  }

  // MARK: Frames

  /// Returns false if it must wait for more bytes, or for the table.
  private func step(_ input: inout Reader, on stream: Stream) throws(WireError) -> Bool {
    let side = stream.sender
    switch stream.content {
    case .unknown:
      var ahead = input
      guard let type = try? ahead.varint() else { return false }
      stream.content = type == 0 ? .control : type == 2 ? .encoder : .ignored
      input = ahead
    case .ignored: input = input.dropFirst(input.count)
    case .encoder:
      stream.isBlocked = !lanes[side].hasTable
      guard lanes[side].hasTable else { return false }
      try lanes[side].decoder.read(instructions: input.take(upTo: input.count))
      lanes[side].mayUnblock = true
    case .message where stream.frame.remaining > 0:
      let piece = input.take(upTo: stream.frame.remaining)
      stream.frame.remaining -= piece.count
      if stream.frame.isData {
        messages.append(body: piece, on: stream.id, from: side, at: stream.moment)
      }
    case .message, .control: return try readFrame(&input, on: stream)
    }
    return true
  }

  /// Section 7.1. A control stream's first frame is its SETTINGS, and no later one matters.
  private func readFrame(_ input: inout Reader, on stream: Stream) throws(WireError) -> Bool {
    var ahead = input
    guard let type = try? ahead.varint(), let length = try? ahead.varint() else { return false }
    if stream.content == .message, type != 1 {
      stream.frame = (isData: type == 0, remaining: length)
    } else {
      guard length <= HeadBuffer.limit else { throw .invalid }
      guard let payload = try? ahead.take(length) else { return false }
      if stream.content == .control {
        try read(settings: payload, from: stream.sender)
        stream.content = .ignored
      } else if try !read(fields: payload, on: stream) {
        stream.isBlocked = true
        return false
      }
    }
    input = ahead
    return true
  }

  private func read(settings: Reader, from side: Side) throws(WireError) {
    var input = settings
    var capacity = 0
    while !input.isEmpty {
      let (name, value) = (try input.varint(), try input.varint())
      // SETTINGS_QPACK_MAX_TABLE_CAPACITY.
      if name == 1 { capacity = value }
    }
    guard !lanes[side.peer].hasTable else { throw .invalid }
    lanes[side.peer].decoder = QPACKDecoder(capacity: capacity)
    (lanes[side.peer].hasTable, lanes[side.peer].mayUnblock) = (true, true)
  }

  private func read(fields: Reader, on stream: Stream) throws(WireError) -> Bool {
    let side = stream.sender
    // A block that needs no table begins with zero.
    guard lanes[side].hasTable || fields[0] == 0 else { return false }
    var head = messages.makeHead(from: side, at: stream.moment)
    guard try lanes[side].decoder.decode(fields, visit: { head.add(name: $0, value: $1) }) else {
      return false
    }
    messages.receive(head, on: stream.id)
    return true
  }
}
