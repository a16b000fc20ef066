import ATSCapWire

/// One field of a message, as far as it can be read without a schema.
/// See https://protobuf.dev/programming-guides/encoding/.
struct ProtobufField: ~Escapable {
  /// Groups, the two other types, were given up before mobile SDKs took up the format.
  enum WireType: UInt64 {
    case varint = 0
    case fixed64 = 1
    case lengthDelimited = 2
    case fixed32 = 5
  }

  private static let highestNumber: UInt64 = 1 << 29 - 1

  let number: Int
  let type: WireType
  /// Empty unless it is length-delimited.
  let bytes: Reader
  private let bits: UInt64

  @_lifetime(copy input)
  init(parsing input: inout Reader) throws(WireError) {
    let tag = try input.base128()
    guard 1...Self.highestNumber ~= tag >> 3, let type = WireType(rawValue: tag & 7) else {
      throw .invalid
    }
    number = Int(tag >> 3)
    self.type = type
    switch type {
    case .varint, .lengthDelimited: bits = try input.base128()
    case .fixed64: bits = try input.u64(.little)
    case .fixed32: bits = UInt64(try input.u32(.little))
    }
    bytes = try input.take(type == .lengthDelimited ? Int(clamping: bits) : 0)
  }

  /// A number in decimal. Fields of a fixed width are nearly always floating-point.
  var numberText: String {
    switch type {
    case .varint, .lengthDelimited: "\(Int64(bitPattern: bits))"
    case .fixed64: "\(Double(bitPattern: bits))"
    case .fixed32: "\(Float(bitPattern: UInt32(truncatingIfNeeded: bits)))"
    }
  }
}

extension Reader {
  /// Whether this is a whole message. Much text parses as one, so text passes only if every field
  /// has a length, which seldom comes out right by chance.
  var isProtobuf: Bool {
    var rest = self
    var hasNumbers = false
    while !rest.isEmpty {
      guard let field = try? ProtobufField(parsing: &rest) else { return false }
      hasNumbers = hasNumbers || field.type != .lengthDelimited
    }
    return !isEmpty && !(hasNumbers && Run(self.prefix(4096)).classes.isDisjoint(with: .binary))
  }

  /// Whether this is a run of gRPC's frames.
  var isGRPC: Bool {
    var rest = self
    while !rest.isEmpty {
      guard (try? rest.takeGRPCMessage()) != nil else { return false }
    }
    return !isEmpty
  }

  /// A flag that says whether the message is compressed, its length, and the message.
  @_lifetime(copy self)
  mutating func takeGRPCMessage() throws(WireError) -> Reader {
    guard try u8() <= 1 else { throw .invalid }
    let length = Int(try u32())
    return try take(length)
  }

  fileprivate mutating func base128() throws(WireError) -> UInt64 {
    var value: UInt64 = 0
    for shift in stride(from: 0, to: 64, by: 7) {
      let byte = try u8()
      value |= UInt64(byte & 0x7F) << shift
      if byte < 0x80 { return value }
    }
    throw .invalid
  }
}
