import ATSCapWire

/// RFC 9293, section 3.1.
struct TCPSegment: ~Escapable {
  var sequence: SequenceNumber
  var acknowledged: SequenceNumber
  var flags: UInt8
  var payload: Reader
  /// How many bytes at the end of the payload were not captured.
  var missing: Int

  var isFIN: Bool { flags & 0x01 != 0 }
  var isSYN: Bool { flags & 0x02 != 0 }
  var isRST: Bool { flags & 0x04 != 0 }
  var isACK: Bool { flags & 0x10 != 0 }
  @inline(always) var length: Int { payload.count &+ missing }

  @_lifetime(copy bytes) @inline(always)
  init(parsing bytes: Reader, missing: Int) throws(WireError) {
    flags = try bytes.field(UInt8.self, at: 13)
    let headerLength = Int(try bytes.field(UInt8.self, at: 12) >> 4) * 4
    sequence = SequenceNumber(rawValue: try bytes.field(UInt32.self, at: 4))
    acknowledged = SequenceNumber(rawValue: try bytes.field(UInt32.self, at: 8))
    guard headerLength >= 20, headerLength <= bytes.count + missing else { throw .invalid }
    self.missing = missing - max(0, headerLength - bytes.count)
    payload = bytes.dropFirst(headerLength)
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
