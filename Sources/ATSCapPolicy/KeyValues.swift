import ATSCapDocuments
package import ATSCapFacts

// How ATS reads the values of its keys, after SecProtocolConfiguration.m in Apple's Security.

extension Node {
  /// Nil if ATS takes the key for absent. Of numbers, only 1 is YES.
  package func flag(honouringStrings: Bool) -> Bool? {
    switch self {
    case .boolean(let flag): flag
    case .integer(let number): number == 1
    case .real(let number): number == 1
    case .string(let text) where honouringStrings:
      ["yes": true, "true": true, "1": true, "no": false, "false": false, "0": false][
        text.asciiLowercased]
    default: nil
    }
  }
}

extension TLSVersion {
  /// What `NSExceptionMinimumTLSVersion` may be.
  package static let settable: [TLSVersion] = [.tls10, .tls11, .tls12, .tls13]

  /// Only the exact spelling counts.
  package init?(plistName: String) {
    guard let version = Self.settable.first(where: { $0.name == plistName }) else { return nil }
    self = version
  }
}

/// What the NIAP keys may be.
package enum NIAPPackage: String, CaseIterable {
  case unset = "none"
  case fcp = "FCP_v2.1"
  /// Today the same as `FCP_v2.1`.
  case recommended
}
