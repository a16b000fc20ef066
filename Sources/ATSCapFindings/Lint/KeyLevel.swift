import ATSCapPolicy

/// The dictionaries in which ATS looks for keys. Anywhere else, a key is never read.
enum KeyLevel: CaseIterable {
  case infoPlist, global, exception, pinnedDomain, pin

  var keys: [ATSKey] {
    switch self {
    case .infoPlist: [.root]
    case .global:
      [
        .arbitraryLoads, .webContent, .media, .localNetworking, .niap, .exceptionDomains,
        .pinnedDomains,
      ]
    case .exception:
      [
        .includesSubdomains, .insecureLoads, .minimumVersion, .forwardSecrecy, .exceptionNIAP,
        .certificateTransparency,
      ]
    case .pinnedDomain: [.includesSubdomains, .pinnedLeaves, .pinnedAuthorities]
    case .pin: [.pinDigest]
    }
  }

  /// Completes "Move it …".
  var directions: String {
    switch self {
    case .infoPlist: "to the top level of the Info.plist"
    case .global: "directly under \(ATSKey.root.rawValue)"
    case .exception: "into a domain's dictionary under \(ATSKey.exceptionDomains.rawValue)"
    case .pinnedDomain: "into a domain's dictionary under \(ATSKey.pinnedDomains.rawValue)"
    case .pin:
      "into a dictionary in \(ATSKey.pinnedAuthorities.rawValue) or \(ATSKey.pinnedLeaves.rawValue)"
    }
  }

  /// By its own name or a legacy one.
  func key(named name: String) -> ATSKey? {
    keys.first { $0.rawValue == name } ?? keys.first { $0.legacyNames.contains(name) }
  }
}

extension ATSKey {
  /// The first level that reads it.
  var level: KeyLevel { KeyLevel.allCases.first { $0.keys.contains(self) } ?? .global }

  /// At whichever level.
  init?(anySpelling name: String) {
    guard let key = KeyLevel.allCases.lazy.compactMap({ $0.key(named: name) }).first else {
      return nil
    }
    self = key
  }
}
