package import ATSCapFacts

/// Hosts that the operating system talks to. Apps call some of them too, so a process or a
/// User-Agent outranks this list.
extension HostName {
  private static let appleDomains = [
    "apple.com", "icloud.com", "icloud.com.cn", "icloud-content.com", "apple-cloudkit.com",
    "apple-dns.net",
    "aaplimg.com", "cdn-apple.com", "mzstatic.com", "apple-mapkit.com", "apple.news", "itunes.com",
    "me.com", "apple",
  ]
  private static let appleRanges = [
    "17.0.0.0/8", "2620:149::/32", "2a01:b740::/32", "2403:300::/32",
  ]
  .compactMap(AddressRange.init)

  package var isApples: Bool {
    address.map { address in Self.appleRanges.contains { $0.contains(address) } }
      ?? Self.appleDomains.contains(where: isWithin)
  }

  /// `ocsp.digicert.com`, `crl3.digicert.com` and their like at other authorities.
  var servesRevocationData: Bool {
    let label = description.prefix { $0 != "." }
    return lineage.count > 2
      && ["ocsp", "crl"].contains {
        label.hasPrefix($0) && label.dropFirst($0.count).allSatisfy(\.isNumber)
      }
  }

  /// The entrances to iCloud Private Relay.
  package var isPrivateRelay: Bool {
    ["mask.icloud.com", "mask-h2.icloud.com"].contains(withoutTrailingDot)
  }
}
