/// The keys that ATS reads, spelt as in an Info.plist.
package enum ATSKey: String, CaseIterable, Sendable {
  case root = "NSAppTransportSecurity"

  case arbitraryLoads = "NSAllowsArbitraryLoads"
  case webContent = "NSAllowsArbitraryLoadsInWebContent"
  case media = "NSAllowsArbitraryLoadsForMedia"
  case localNetworking = "NSAllowsLocalNetworking"
  case niap = "NSRequiresNIAPTLSPackageVersion"
  case exceptionDomains = "NSExceptionDomains"
  case pinnedDomains = "NSPinnedDomains"

  case includesSubdomains = "NSIncludesSubdomains"
  case insecureLoads = "NSExceptionAllowsInsecureHTTPLoads"
  case minimumVersion = "NSExceptionMinimumTLSVersion"
  case forwardSecrecy = "NSExceptionRequiresForwardSecrecy"
  case exceptionNIAP = "NSExceptionRequiresNIAPTLSPackageVersion"
  case certificateTransparency = "NSRequiresCertificateTransparency"

  case pinnedLeaves = "NSPinnedLeafIdentities"
  case pinnedAuthorities = "NSPinnedCAIdentities"
  case pinDigest = "SPKI-SHA256-BASE64"

  /// The first release that reads the key.
  package var since: Version {
    switch self {
    case .root, .arbitraryLoads, .exceptionDomains, .includesSubdomains, .insecureLoads,
      .minimumVersion, .forwardSecrecy:
      Version(9)
    case .webContent, .media, .localNetworking, .certificateTransparency: Version(10)
    case .pinnedDomains, .pinnedLeaves, .pinnedAuthorities, .pinDigest: Version(14)
    case .niap, .exceptionNIAP: Version(26, 4)
    }
  }

  /// Spellings that Apple no longer documents, but that CFNetwork still contains.
  package var legacyNames: [String] {
    guard [.insecureLoads, .minimumVersion, .forwardSecrecy].contains(self) else { return [] }
    return ["NSThirdParty", "NSTemporary", "NSTemporaryThirdParty"].map {
      $0 + rawValue.dropFirst("NS".count)
    }
  }
}
