import ATSCapWire

/// RFC 9000, section 19. Frames have no common length field, so each kind must be known.
struct QUICFrame: ~Escapable {
  enum Kind {
    case crypto(offset: Int)
    case stream(id: Int, offset: Int, isLast: Bool)
    case reset(stream: Int)
    case newConnectionID
    /// RFC 9221.
    case datagram
    /// `error` is nil if it was the application that closed the connection.
    case close(error: Int?)
    case other
  }

  let kind: Kind
  /// The data, or the connection ID.
  let bytes: Reader

  @_lifetime(copy input)
  init(parsing input: inout Reader) throws(WireError) {
    var rest = input
    let (kind, length) = try Self.readFields(&rest)
    self.kind = kind
    bytes = try rest.take(length)
    // The token for a stateless reset.
    if case .newConnectionID = kind { try rest.skip(16) }
    input = rest
  }

  /// Reads up to the frame's `bytes`, and gives their length.
  @inline(always)
  private static func readFields(_ input: inout Reader) throws(WireError) -> (Kind, Int) {
    let type = try input.varint()
    switch type {
    case 0: while (try? input.load(UInt64.self)) == 0 { input = input.dropFirst(8) }
    case 2, 3:
      try skip(numbers: 2, in: &input)
      let ranges = try input.varint()
      guard ranges <= input.count else { throw .truncated }
      try skip(numbers: 1 + 2 * ranges + (type == 3 ? 3 : 0), in: &input)
    case 4:
      let stream = try input.varint()
      try skip(numbers: 2, in: &input)
      return (.reset(stream: stream), 0)
    case 6: return (.crypto(offset: try input.varint()), try input.varint())
    case 7: return (.other, try input.varint())
    case 8...15:
      let id = try input.varint()
      let offset = type & 4 == 0 ? 0 : try input.varint()
      let length = type & 2 == 0 ? input.count : try input.varint()
      return (.stream(id: id, offset: offset, isLast: type & 1 != 0), length)
    case 0x18:
      try skip(numbers: 2, in: &input)
      return (.newConnectionID, Int(try input.u8()))
    case 0x1A, 0x1B: return (.other, 8)
    case 0x1C: return (.close(error: try input.varint()), input.count)
    case 0x1D: return (.close(error: nil), input.count)
    case 0x30: return (.datagram, input.count)
    case 0x31: return (.datagram, try input.varint())
    // PING and HANDSHAKE_DONE, and IMMEDIATE_ACK of the draft on acknowledgement frequency.
    case 1, 0x1E, 0x1F: break
    case 0x10, 0x12...0x14, 0x16, 0x17, 0x19: try skip(numbers: 1, in: &input)
    case 5, 0x11, 0x15: try skip(numbers: 2, in: &input)
    // TIMESTAMP, RESET_STREAM_AT and ACK_FREQUENCY, all from drafts.
    case 0x2F5: try skip(numbers: 1, in: &input)
    case 0x24, 0xAF: try skip(numbers: 4, in: &input)
    default: throw .invalid
    }
    return (.other, 0)
  }

  private static func skip(numbers count: Int, in input: inout Reader) throws(WireError) {
    for _ in 0..<count { _ = try input.varint() }
  }
}
