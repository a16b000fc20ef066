import Facts
import Wire

/// An IPv4 or IPv6 packet, past its headers. Checksums are not read: offload leaves them wrong.
struct IPPacket: ~Escapable {
  var source: IPAddress
  var destination: IPAddress
  var protocolNumber: UInt8
  var payload: Reader
  /// How many bytes at the end of the payload were not captured.
  var missing: Int
  var fragment: Fragment?

  struct Fragment {
    var identifier: UInt32
    var offset: Int
    var isLast: Bool
  }

  /// `cut` is how much of the frame the snap length removed.
  @_lifetime(copy bytes) @inline(__always)
  init(parsing bytes: Reader, cut: Int) throws(WireError) {
    var input = bytes
    let first = try input.u8()
    let statedLength: Int
    if first >> 4 == 4 {
      // RFC 791, section 3.1.
      let headerLength = Int(first & 0x0F) * 4
      try input.skip(1)
      let total = Int(try input.u16())
      let identifier = try input.u16()
      let position = try input.u16()
      protocolNumber = UInt8(truncatingIfNeeded: try input.u16())
      try input.skip(2)
      source = IPAddress(v4: try input.u32())
      destination = IPAddress(v4: try input.u32())
      try input.skip(headerLength - 20)
      guard total == 0 || total >= headerLength else { throw .invalid }
      statedLength = total == 0 ? -1 : total - headerLength
      if position & 0x3FFF != 0 {
        fragment = Fragment(
          identifier: UInt32(identifier), offset: Int(position & 0x1FFF) * 8,
          isLast: position & 0x2000 == 0)
      }
    } else {
      // RFC 8200, section 3.
      try input.skip(3)
      let length = Int(try input.u16())
      protocolNumber = try input.u8()
      try input.skip(1)
      source = IPAddress(high: try input.u64(), low: try input.u64())
      destination = IPAddress(high: try input.u64(), low: try input.u64())
      statedLength = length == 0 ? -1 : length
    }
    // Segmentation offload leaves the length at zero, to be filled in by the network card.
    payload = statedLength < 0 ? input : input.prefix(statedLength)
    missing = statedLength < 0 ? cut : statedLength - payload.count
    if protocolNumber != 6, protocolNumber != 17, fragment == nil { try skipExtensionHeaders() }
  }

  /// A packet made of its fragments.
  @_lifetime(copy payload)
  init(
    joining payload: Reader, missing: Int, protocolNumber: UInt8, source: IPAddress,
    destination: IPAddress
  ) {
    self.source = source
    self.destination = destination
    self.protocolNumber = protocolNumber
    self.payload = payload
    self.missing = missing
  }

  /// RFC 8200, section 4, and RFC 4302. Stops after a fragment header: the rest may be elsewhere.
  mutating func skipExtensionHeaders() throws(WireError) {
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
