import ATSCapFacts

/// Which name each address was last looked up for.
final class NameTable {
  /// A phone looks up a few thousand names in a day.
  private static let addressLimit = 16_384
  static let aliasLimit = 8192
  private static let chainLimit = 16

  private var names = RecentTable<IPAddress, HostName>(limit: addressLimit)
  private var recentAliases = RecentTable<HostName, [HostName]>(limit: aliasLimit)
  /// The aliases of names that a connection went to. Unlike the recent ones, they are never
  /// dropped.
  private var usedAliases: [HostName: [HostName]] = [:]
  private var prefixes = [NAT64Prefix.wellKnown]

  /// A name's CNAME targets, in order.
  var aliases: [HostName: [HostName]] { usedAliases.merging(recentAliases.all) { $1 } }

  func add(_ answer: DNSAnswer) {
    var chain = answer.question.map { [$0] } ?? []
    while chain.count <= Self.chainLimit,
      let link = answer.aliases.first(where: { $0.name == chain.last }),
      !chain.contains(link.target)
    {
      chain.append(link.target)
    }
    if let asked = chain.first, chain.count > 1 {
      recentAliases[HostName(asked)] = chain.dropFirst().map(HostName.init)
    }
    for (name, address) in answer.addresses {
      // ATS judges the name in the URL, not the alias behind it. Other records are glue.
      guard let asked = chain.isEmpty ? name : chain.contains(name) ? chain.first : nil else {
        continue
      }
      if asked == "ipv4only.arpa" { learnPrefix(from: address) }
      names[address] = HostName(asked)
    }
  }

  /// The name behind a server's address, or failing that the IPv4 address that it stands for.
  func host(of address: IPAddress) -> HostName? {
    if let name = names[address] { return name }
    guard address.v4 == nil, let v4 = prefixes.lazy.compactMap({ $0.embedded(in: address) }).first
    else { return nil }
    return names[v4] ?? HostName(v4)
  }

  func noteConnection(to name: HostName) {
    if let targets = recentAliases[name] { usedAliases[name] = targets }
  }

  private func learnPrefix(from address: IPAddress) {
    guard let prefix = NAT64Prefix(discoveredFrom: address), !prefixes.contains(prefix),
      prefixes.count < Self.chainLimit
    else { return }
    prefixes.append(prefix)
  }
}
