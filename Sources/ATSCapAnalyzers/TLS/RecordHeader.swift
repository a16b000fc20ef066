import ATSCapWire

/// RFC 8446, section 5.1.
struct RecordHeader {
  static let size = 5
  /// The most that TLS 1.2 allows a protected record.
  private static let lengthLimit = 16_384 + 2048

  enum ContentType: UInt8 {
    case changeCipherSpec = 20
    case alert, handshake, applicationData, heartbeat
  }

  let type: ContentType
  let version: UInt16
  let length: Int

  /// Reads a header whose five bytes are the low end of `bits`.
  init?(bits: UInt64) {
    guard let type = ContentType(rawValue: UInt8(truncatingIfNeeded: bits >> 32)) else {
      return nil
    }
    self.type = type
    version = UInt16(truncatingIfNeeded: bits >> 16)
    length = Int(bits & 0xFFFF)
    guard (0x0300...0x0304).contains(version), length <= Self.lengthLimit else { return nil }
  }

  init?(_ bytes: Reader) {
    var input = bytes
    guard let type = try? input.u8(), let rest = try? input.u32() else { return nil }
    self.init(bits: UInt64(type) << 32 | UInt64(rest))
  }

  /// The first place in `bytes` that could be a header.
  static func find(in bytes: Reader) -> (offset: Int, header: RecordHeader)? {
    var offset = 0
    while let step = bytes.dropFirst(offset + 1).firstIndex(of: 3) {
      offset += step
      if let header = RecordHeader(bytes.dropFirst(offset)) { return (offset, header) }
      offset += 1
    }
    return nil
  }
}
