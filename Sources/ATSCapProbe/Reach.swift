package import ATSCapFacts

// Which names and addresses a recording may send a probe to.

extension HostName {
  /// Endings that only a local resolver answers for: those of RFC 6761, 6762 and 8375, the one that
  /// ICANN keeps for private use, and those that RFC 6762, appendix G, found in use.
  private static let localDomains = [
    "localhost", "local", "home.arpa", "internal", "intranet", "private", "corp", "home", "lan",
    "localdomain",
  ]

  /// Whether it is an address, or a name that DNS could hold. A resolver would read a name that ends
  /// in a number, such as `127.1` or `0x7f000001`, as an address in disguise.
  package var isWellFormed: Bool {
    guard address == nil else { return true }
    let name = withoutTrailingDot
    let labels = name.split(separator: ".", omittingEmptySubsequences: false)
    return name.utf8.count <= 253 && labels.last?.first?.isNumber == false
      && labels.allSatisfy { label in
        (1...63).contains(label.utf8.count)
          && label.allSatisfy { $0.isASCII && ($0.isLetter || $0.isNumber || "-_".contains($0)) }
      }
  }

  var isLocalName: Bool {
    address == nil
      && (!withoutTrailingDot.contains(".") || Self.localDomains.contains(where: isWithin))
  }
}

extension IPAddress {
  /// From IANA's registries of special-purpose addresses: this network, the private ranges, carrier
  /// NAT, loopback, link-local, protocol assignments, benchmarking, multicast and reserved, Teredo.
  private static let privateRanges = [
    "0.0.0.0/8", "10.0.0.0/8", "172.16.0.0/12", "192.168.0.0/16", "100.64.0.0/10", "127.0.0.0/8",
    "169.254.0.0/16", "192.0.0.0/24", "198.18.0.0/15", "224.0.0.0/3", "2001::/32",
  ].compactMap(AddressRange.init)

  var isPublic: Bool {
    if let carriedV4 { return carriedV4.isPublic }
    let isGlobalUnicast = v4 != nil || high >> 61 == 1
    return isGlobalUnicast && !Self.privateRanges.contains { $0.contains(self) }
  }

  /// Where a NAT64 (RFC 6052) or 6to4 (RFC 3056) gateway would send the packets.
  private var carriedV4: IPAddress? {
    if high == 0x0064_FF9B << 32, low >> 32 == 0 { return IPAddress(v4: UInt32(low)) }
    return high >> 48 == 0x2002 ? IPAddress(v4: UInt32(truncatingIfNeeded: high >> 16)) : nil
  }
}
