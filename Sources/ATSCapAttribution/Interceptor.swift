package import ATSCapFacts
import ATSCapPolicy

/// A proxy that answered a probe in the servers' place.
package enum Interceptor: Hashable, Comparable, Sendable {
  case named(String)
  /// Known only by the certificates that `issuer` made.
  case presumed(issuer: String)

  /// A team's own authority may serve a product's domain and a company's, but seldom a third.
  private static let domainsThatBetray = 3

  /// Besides the proxies that name themselves, a private issuer is taken for one if it vouches for
  /// unrelated domains and either the device does not trust it, or it gives them all the same key.
  package static func behind(_ chains: [(host: HostName, chain: CertificateChain)]) -> [HostName:
    Interceptor]
  {
    var found: [HostName: Interceptor] = [:]
    let suspects = chains.filter { $0.chain.isPrivatelyIssued(for: $0.host) }
    for (issuer, group) in suspects.grouped(by: { $0.chain.leaf?.issuer ?? "" })
    where Set(group.compactMap(\.host.registrableDomain)).count >= domainsThatBetray {
      let leaves = group.compactMap(\.chain.leaf)
      let sharesKey =
        Set(leaves.map(\.keyDigest)).count == 1
        && Set(leaves.map(\.digest)).count >= domainsThatBetray
      for (host, chain) in group
      where sharesKey || !chain.paths.contains(where: { $0.ending == .addedRoot }) {
        found[host] = .presumed(issuer: issuer)
      }
    }
    for (host, chain) in chains {
      if let name = chain.interceptor { found[host] = .named(name) }
    }
    return found
  }
}

extension CertificateChain {
  fileprivate func isPrivatelyIssued(for host: HostName) -> Bool {
    guard let leaf, !leaf.isSelfSigned, leaf.names(host) else { return false }
    return paths.allSatisfy { path in
      switch path.ending {
      case .systemRoot, .systemRootNotAtHand: false
      // A public authority says where the missing certificate is to be had.
      case .missingIssuer: path.certificates.last?.hasIssuerURL != true
      case .addedRoot, .unlistedLocalRoot, .unknownRoot: true
      }
    }
  }
}
