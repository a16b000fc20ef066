import Wire

/// RFC 9293, section 3.1.
struct TCPSegment: ~Escapable {
  var sequence: SequenceNumber
  var flags: UInt8
  var payload: Reader
  /// How many bytes at the end of the payload were not captured.
  var missing: Int

  var isFIN: Bool { flags & 0x01 != 0 }
  var isSYN: Bool { flags & 0x02 != 0 }
  var isRST: Bool { flags & 0x04 != 0 }
  var isACK: Bool { flags & 0x10 != 0 }
  var length: Int { payload.count &+ missing }

  /// `bytes` begin after the ports.
  @_lifetime(copy bytes) @inline(__always)
  init(parsing bytes: Reader, missing: Int) throws(WireError) {
    var input = bytes
    sequence = SequenceNumber(rawValue: try input.u32())
    try input.skip(4)
    let rest = Int(try input.u8() >> 4) * 4 - 14
    flags = try input.u8()
    guard rest >= 6, rest <= input.count + missing else { throw .invalid }
    self.missing = missing - max(0, rest - input.count)
    payload = input.dropFirst(rest)
  }
}

/// A position in a TCP stream. It wraps, so only distances mean anything (RFC 1982).
struct SequenceNumber: Equatable {
  var rawValue: UInt32

  static func + (position: Self, count: Int) -> Self {
    Self(rawValue: position.rawValue &+ UInt32(truncatingIfNeeded: count))
  }

  static func - (left: Self, right: Self) -> Int {
    Int(Int32(bitPattern: left.rawValue &- right.rawValue))
  }
}
