import ATSCapFacts
import ATSCapWire

/// The headers of an IPv4 or IPv6 packet. Checksums are not read: offload leaves them wrong.
struct IPHeader {
  var source: IPAddress
  var destination: IPAddress
  var protocolNumber: UInt8
  /// How many bytes at the end of the payload were not captured.
  var missing: Int
  var fragment: Fragment?

  struct Fragment {
    var identifier: UInt32
    var offset: Int
    var isLast: Bool
  }

  /// Leaves the payload in `input`. `cut` is how much of the frame the snap length removed.
  @inline(always)
  init(parsing input: inout Reader, cut: Int) throws(WireError) {
    let bytes = input
    let first = try bytes.field(UInt8.self, at: 0)
    let statedLength: Int
    if first >> 4 == 4 {
      // RFC 791, section 3.1.
      let headerLength = Int(first & 0x0F) * 4
      guard headerLength >= 20 else { throw .invalid }
      try input.skip(headerLength)
      destination = IPAddress(v4: try bytes.field(UInt32.self, at: 16))
      source = IPAddress(v4: try bytes.field(UInt32.self, at: 12))
      protocolNumber = try bytes.field(UInt8.self, at: 9)
      let position = try bytes.field(UInt16.self, at: 6)
      let total = Int(try bytes.field(UInt16.self, at: 2))
      guard total == 0 || total >= headerLength else { throw .invalid }
      statedLength = total == 0 ? -1 : total - headerLength
      if position & 0x3FFF != 0 {
        fragment = Fragment(
          identifier: UInt32(try bytes.field(UInt16.self, at: 4)),
          offset: Int(position & 0x1FFF) * 8, isLast: position & 0x2000 == 0)
      }
    } else {
      // RFC 8200, section 3.
      try input.skip(40)
      source = try IPAddress(in: bytes, at: 8)
      destination = try IPAddress(in: bytes, at: 24)
      protocolNumber = try bytes.field(UInt8.self, at: 6)
      let length = Int(try bytes.field(UInt16.self, at: 4))
      statedLength = length == 0 ? -1 : length
    }
    // Segmentation offload leaves the length at zero, to be filled in by the network card.
    if statedLength >= 0 { input = input.prefix(statedLength) }
    missing = statedLength < 0 ? cut : statedLength - input.count
    if protocolNumber != 6, protocolNumber != 17 { try skipExtensionHeaders(in: &input) }
  }

  /// RFC 8200, section 4, and RFC 4302. Stops after a fragment header: the rest may be elsewhere.
  @inline(always)
  mutating func skipExtensionHeaders(in payload: inout Reader) throws(WireError) {
    while fragment == nil {
      let kind = protocolNumber
      guard kind == 0 || kind == 43 || kind == 44 || kind == 51 || kind == 60 else { return }
      protocolNumber = try payload.u8()
      let length = Int(try payload.u8())
      guard kind == 44 else {
        try payload.skip(kind == 51 ? length * 4 + 6 : length * 8 + 6)
        continue
      }
      let position = try payload.u16()
      let identifier = try payload.u32()
      if position & 0xFFF9 != 0 {
        fragment = Fragment(
          identifier: identifier, offset: Int(position & 0xFFF8), isLast: position & 1 == 0)
      }
    }
  }
}

extension IPAddress {
  @inline(always)
  fileprivate init(in header: Reader, at offset: Int) throws(WireError) {
    self.init(
      high: try header.field(UInt64.self, at: offset),
      low: try header.field(UInt64.self, at: offset + 8))
  }
}
