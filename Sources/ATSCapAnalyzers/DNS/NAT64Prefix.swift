import ATSCapFacts

/// The IPv6 range in which a network presents IPv4 servers (RFC 6052).
struct NAT64Prefix: Equatable {
  static let wellKnown = NAT64Prefix(
    range: AddressRange(IPAddress(high: 0x0064_FF9B << 32, low: 0), prefixLength: 96))

  let range: AddressRange

  func embedded(in address: IPAddress) -> IPAddress? {
    guard range.contains(address) else { return nil }
    if range.prefixLength == 96 { return IPAddress(v4: UInt32(truncatingIfNeeded: address.low)) }
    // Bits 64 to 71 are skipped.
    let packed = UInt128(address.high) << 64 | UInt128(address.low << 8)
    return IPAddress(v4: UInt32(truncatingIfNeeded: packed >> (96 - range.prefixLength)))
  }
}

extension NAT64Prefix {
  /// RFC 7050: `ipv4only.arpa` is 192.0.0.170 and 192.0.0.171, so its IPv6 answer shows the prefix.
  init?(discoveredFrom address: IPAddress) {
    let candidates = [96, 64, 56, 48, 40, 32].map {
      NAT64Prefix(range: AddressRange(address, prefixLength: $0))
    }
    guard address.v4 == nil,
      let match = candidates.first(where: {
        $0.embedded(in: address)?.v4.map { $0 | 1 } == 0xC000_00AB
      })
    else { return nil }
    self = match
  }
}
