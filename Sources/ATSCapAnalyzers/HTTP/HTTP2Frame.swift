import ATSCapWire

/// The header of an HTTP/2 frame (RFC 9113, section 4.1).
struct HTTP2Frame {
  enum Kind: UInt8 {
    case data = 0
    case headers = 1
    case reset = 3
    case pushPromise = 5
    case continuation = 9
  }

  static let headerSize = 9

  let length: Int
  let kind: Kind?
  let flags: UInt8
  let stream: Int

  init(parsing header: Reader) throws(WireError) {
    var input = header
    length = try input.u24()
    kind = Kind(rawValue: try input.u8())
    flags = try input.u8()
    stream = Int(try input.u32() & 0x7FFF_FFFF)
  }

  var endsStream: Bool { flags & 0x01 != 0 }
  var endsHeaders: Bool { flags & 0x04 != 0 }
  var isPadded: Bool { flags & 0x08 != 0 && kind != .continuation }

  /// The payload without its padding, priority or promised stream.
  @_lifetime(copy payload)
  func content(of payload: Reader) -> Reader {
    let padding = isPadded ? Int(payload[0] ?? 0) : 0
    let extra = kind == .pushPromise ? 4 : kind == .headers && flags & 0x20 != 0 ? 5 : 0
    return payload.prefix(length - padding).dropFirst((isPadded ? 1 : 0) + extra)
  }
}
