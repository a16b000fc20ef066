package import ATSCapFacts
import ATSCapPolicy
import CATSCapPsl

package enum Party: String, CaseIterable, Codable, Ranked {
  case third, first
}

/// Tells the team's own hosts from everyone else's.
package struct Parties: Sendable {
  private let domains: [String]

  /// `com.example.shop` makes `example.com` the team's.
  package init(firstPartyDomains: [String], bundleIdentifier: String?) {
    let reversed = bundleIdentifier.map {
      $0.split(separator: ".").reversed().joined(separator: ".")
    }
    domains =
      firstPartyDomains + [reversed.flatMap { HostName($0).registrableDomain }].compactMap(\.self)
  }

  /// Nil with nothing to go by, and for addresses and local names, which could be anyone's.
  package func party(of host: HostName) -> Party? {
    if domains.contains(where: host.isWithin) { return .first }
    return domains.isEmpty || host.address != nil || host.isLocal ? nil : .third
  }
}

extension HostName {
  /// The part that someone can register, by the Public Suffix List: `example.co.uk`.
  package var registrableDomain: String? {
    guard address == nil, let list = psl_builtin() else { return nil }
    return withoutTrailingDot.withCString {
      psl_registrable_domain(list, $0).map(String.init(cString:))
    }
  }
}

/// Such as `libpsl 0.21.2`.
package var libpslVersion: String {
  "libpsl " + String(cString: psl_get_version()).prefix { $0 != " " }
}
