import ATSCapCompression
import ATSCapFacts
import ATSCapFlows
import ATSCapLeaks
import ATSCapWire

/// Searches the messages of a WebSocket (RFC 6455) for leaks.
final class WebSocketStream: StreamParser {
  private let record: FlowRecord
  private let exchange: HTTPLog.Exchange
  private var lanes = Sided(both: Lane())

  /// Section 5.2.
  private struct Frame {
    let first: UInt8
    let mask: UInt32
    let length: Int

    init(parsing header: Reader) throws(WireError) {
      var input = header
      first = try input.u8()
      let second = try input.u8()
      switch second & 0x7F {
      case 126: length = Int(try input.u16())
      case 127: length = Int(clamping: try input.u64())
      default: length = Int(second & 0x7F)
      }
      mask = second & 0x80 == 0 ? 0 : try input.u32(.little)
    }

    var isFinal: Bool { first & 0x80 != 0 }
    var isCompressed: Bool { first & 0x40 != 0 }
    var isControl: Bool { first & 0x08 != 0 }
    var isContinuation: Bool { first & 0x0F == 0 }
    var isText: Bool { first & 0x0F == 1 }
  }

  private struct Lane {
    var header: [UInt8] = []
    var current: (frame: Frame, offset: Int)?
    var opener: Frame?
    var message: [UInt8] = []
    var moment = Moment(frame: 0)
    /// One for the whole connection, since a message may refer to earlier ones (RFC 7692).
    var inflater: Inflater?
    var isStopped = false
  }

  init(_ layer: Layer, exchange: HTTPLog.Exchange) {
    record = layer.record
    self.exchange = exchange
  }

  var heldBytes: Int { lanes.client.message.count + lanes.server.message.count }
  var stateBytes: Int {
    [lanes.client.inflater, lanes.server.inflater].count { $0 != nil } * Inflater.size
  }

  private var interest: Interest {
    Interest(client: !lanes.client.isStopped, server: !lanes.server.isStopped)
  }

  func receive(_ bytes: Reader, from side: Side, at moment: Moment) -> Interest {
    var input = bytes
    lanes[side].moment = moment
    while !input.isEmpty, !lanes[side].isStopped {
      if lanes[side].current == nil { readHeader(&input, in: &lanes[side]) }
      guard let (frame, offset) = lanes[side].current else { continue }
      let piece = input.take(upTo: frame.length - offset)
      if !frame.isControl {
        let fits = piece.prefix(MessageScan.bodyLimit - lanes[side].message.count)
        if fits.count < piece.count { record.http.noteUnreadBody(from: side, of: exchange) }
        append(fits, at: offset, mask: frame.mask, to: &lanes[side].message)
      }
      let isWhole = offset + piece.count == frame.length
      lanes[side].current = isWhole ? nil : (frame, offset + piece.count)
      if isWhole, frame.isFinal, !frame.isControl { search(side) }
    }
    return interest
  }

  /// Frames carry no mark by which to find the next one.
  func skip(missing count: Int?, from side: Side) -> Interest {
    search(side)
    lanes[side].isStopped = true
    record.http.noteUnreadBody(from: side, of: exchange)
    return interest
  }

  func shed() {
    for side in [Side.client, .server] where !lanes[side].message.isEmpty { search(side) }
  }

  func finish() {
    shed()
  }

  private func readHeader(_ input: inout Reader, in lane: inout Lane) {
    while lane.current == nil, let byte = try? input.u8() {
      lane.header.append(byte)
      guard let frame = try? Frame(parsing: Reader(lane.header)) else { continue }
      lane.header.removeAll(keepingCapacity: true)
      lane.current = (frame, 0)
      if !frame.isControl, !frame.isContinuation { lane.opener = frame }
    }
  }

  private func append(_ piece: Reader, at offset: Int, mask: UInt32, to message: inout [UInt8]) {
    let start = message.count
    message.append(piece)
    for index in start..<message.count where mask != 0 {
      message[index] ^= UInt8(
        truncatingIfNeeded: mask >> UInt32(8 * ((offset &+ index &- start) & 3)))
    }
  }

  private func search(_ side: Side) {
    var message = lanes[side].message
    lanes[side].message = []
    guard !message.isEmpty else { return }
    guard let opener = lanes[side].opener else {
      return record.http.noteUnreadBody(from: side, of: exchange)
    }
    if opener.isCompressed {
      let inflater = lanes[side].inflater ?? Inflater(.raw)
      lanes[side].inflater = inflater
      // The sender strips the empty block that ends each message.
      let compressed = message + [0, 0, 0xFF, 0xFF]
      let output = Codec.drain(
        Reader(compressed), limit: MessageScan.bodyLimit, through: inflater.inflate)
      if output.ending == .complete { inflater.reset() }
      if output.ending == .corrupt || output.ending == .overLimit {
        record.http.noteUnreadBody(from: side, of: exchange)
      }
      message = output.bytes
    }
    var scan = MessageScan(record.toolkit.scanner, role: side == .client ? .request : .response)
    if opener.isText {
      scan.scan(webSocketText: Reader(message))
    } else {
      scan.scan(body: Reader(message), contentType: Reader(), contentEncoding: Reader())
    }
    record.http.add(scan, method: nil, from: side, at: lanes[side].moment, to: exchange)
  }
}
