package import ATSCapFacts

/// Whether a host, as written in a URL, counts as local. What a name resolves to does not matter.
enum Locality {
  case local
  /// Local by any sensible measure, but on no list that Apple has published.
  case probablyLocal
  case remote

  private static let localRanges = [
    "127.0.0.0/8", "10.0.0.0/8", "172.16.0.0/12", "192.168.0.0/16", "::1", "fe80::/10", "fc00::/7",
  ].compactMap(AddressRange.init)
  private static let linkLocal = AddressRange(IPAddress(v4: 0xA9FE_0000), prefixLength: 96 + 16)

  init(of host: HostName) {
    guard let address = host.address else {
      // A bare number, such as 134744072, is another way to write a public address.
      let isNumber = UInt32(host.description) != nil || host.description.hasPrefix("0x")
      self =
        (!host.description.contains(".") && !isNumber) || host.isWithin("local") ? .local : .remote
      return
    }
    let isListed = Self.localRanges.contains { $0.contains(address) }
    self = isListed ? .local : Self.linkLocal.contains(address) ? .probablyLocal : .remote
  }
}

extension HostName {
  package var isLocal: Bool { Locality(of: self) != .remote }
}
