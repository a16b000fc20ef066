import Facts

/// Which name each address was last looked up for.
struct NameTable {
  /// For each of two generations. The older is dropped when the newer is full.
  private static let addressLimit = 32_768
  private static let chainLimit = 16

  /// A name's CNAME targets, in order.
  private(set) var aliases: [HostName: [HostName]] = [:]
  private var newer: [IPAddress: HostName] = [:]
  private var older: [IPAddress: HostName] = [:]
  private var prefixes = [NAT64Prefix.wellKnown]

  mutating func add(_ answer: DNSAnswer) {
    var chain = answer.question.map { [$0] } ?? []
    while chain.count <= Self.chainLimit,
      let link = answer.aliases.first(where: { $0.name == chain.last }),
      !chain.contains(link.target)
    {
      chain.append(link.target)
    }
    if let asked = chain.first, chain.count > 1, aliases.count < Self.addressLimit {
      aliases[HostName(asked)] = chain.dropFirst().map(HostName.init)
    }
    for (name, address) in answer.addresses {
      // ATS judges the name in the URL, not the alias behind it. Other records are glue.
      guard let asked = chain.isEmpty ? name : chain.contains(name) ? chain.first : nil else {
        continue
      }
      if asked == "ipv4only.arpa" { learnPrefix(from: address) }
      if newer.count >= Self.addressLimit { (older, newer) = (newer, [:]) }
      newer[address] = HostName(asked)
    }
  }

  /// The name behind a server's address, or failing that the IPv4 address that it stands for.
  func host(of address: IPAddress) -> HostName? {
    if let name = lookUp(address) { return name }
    guard address.v4 == nil, let v4 = prefixes.lazy.compactMap({ $0.embedded(in: address) }).first
    else { return nil }
    return lookUp(v4) ?? HostName(v4)
  }

  private func lookUp(_ address: IPAddress) -> HostName? {
    newer.isEmpty ? nil : newer[address] ?? older[address]
  }

  private mutating func learnPrefix(from address: IPAddress) {
    guard let prefix = NAT64Prefix(discoveredFrom: address), !prefixes.contains(prefix),
      prefixes.count < Self.chainLimit
    else { return }
    prefixes.append(prefix)
  }
}
