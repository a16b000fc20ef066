import ATSCapDocuments
package import ATSCapFacts

/// One domain under `NSExceptionDomains`. A key that is absent has its default: nothing is
/// inherited from a parent's entry or from the `NSAllows…` keys.
package struct ExceptionEntry: Equatable, Sendable {
  /// The first release that takes addresses and CIDR ranges as keys.
  package static let addressesSince = Version(17)

  package var domain: String
  package var line: Int?
  package var includesSubdomains = false
  package var insecureLoads: Setting<Bool>?
  package var minimumVersion: Setting<TLSVersion>?
  package var forwardSecrecy: Setting<Bool>?
  package var niap: Setting<Bool>?
  /// One of the entries that the system has for Apple's own domains.
  package var isBuiltIn = false

  package var relaxation: Relaxation {
    Relaxation(
      insecureLoads: insecureLoads?.value ?? false, minimumVersion: minimumVersion?.value,
      noForwardSecrecy: forwardSecrecy?.value == false)
  }

  /// The key as this entry spells it, and its line.
  package func place(of key: ATSKey) -> (key: String, line: Int?)? {
    switch key {
    case .insecureLoads: insecureLoads.map { ($0.key, $0.line) }
    case .minimumVersion: minimumVersion.map { ($0.key, $0.line) }
    case .forwardSecrecy: forwardSecrecy.map { ($0.key, $0.line) }
    case .exceptionNIAP: niap.map { ($0.key, $0.line) }
    default: nil
    }
  }
}

extension ExceptionEntry {
  init(_ entry: Node.Entry, reader: SettingReader) {
    self.init(domain: entry.key, line: entry.line)
    includesSubdomains = reader.flag(.includesSubdomains, in: entry.value)?.value ?? false
    insecureLoads = reader.flag(.insecureLoads, in: entry.value)
    forwardSecrecy = reader.flag(.forwardSecrecy, in: entry.value)
    minimumVersion = reader.setting(.minimumVersion, in: entry.value) {
      $0.string.flatMap(TLSVersion.init(plistName:))
    }
    niap = reader.niap(.exceptionNIAP, in: entry.value)
  }

  /// From SecProtocolConfiguration.m in Apple's Security.
  static let builtIn: [ExceptionEntry] = {
    let current = ["apple.com", "setup.icloud.com"].map { ($0, TLSVersion.tls12) }
    let old = [
      "ls.apple.com", "gs.apple.com", "geo.apple.com", "apple-mapkit.com", "is.autonavi.com",
    ]
    return (current + old.map { ($0, .tls10) }).map { domain, version in
      ExceptionEntry(
        domain: domain, includesSubdomains: true,
        insecureLoads: Setting(value: true, key: ATSKey.insecureLoads.rawValue, line: nil),
        minimumVersion: Setting(value: version, key: ATSKey.minimumVersion.rawValue, line: nil),
        forwardSecrecy: Setting(value: false, key: ATSKey.forwardSecrecy.rawValue, line: nil),
        isBuiltIn: true)
    }
  }()
}

/// Finds the one entry that decides for a host.
struct ExceptionTable: Sendable {

  /// Keys are compared as written, which is why one with capitals or a port matches nothing.
  private var names: [String: ExceptionEntry] = [:]
  private var ranges: [AddressRange: ExceptionEntry] = [:]
  private let prefixLengths: [Int]
  private let subdomainDepth: Int

  init(_ entries: [ExceptionEntry], os: Version, subdomainDepth: Int) {
    for entry in ExceptionEntry.builtIn + entries {
      guard let range = AddressRange(entry.domain) else {
        names[entry.domain] = entry
        continue
      }
      if os >= ExceptionEntry.addressesSince { ranges[range] = entry }
    }
    prefixLengths = Set(ranges.keys.map(\.prefixLength)).sorted(by: >)
    self.subdomainDepth = subdomainDepth
  }

  /// The exact entry; else the longest range, or the nearest parent that includes subdomains.
  func entry(for host: HostName) -> ExceptionEntry? {
    if let address = host.address {
      return prefixLengths.lazy.map { AddressRange(address, prefixLength: $0) }
        .filter { $0.contains(address) }.compactMap { ranges[$0] }.first
    }
    for (depth, name) in host.lineage.enumerated() where !name.isEmpty {
      guard let entry = names[name] else { continue }
      if depth == 0 || (entry.includesSubdomains && (depth <= subdomainDepth || entry.isBuiltIn)) {
        return entry
      }
    }
    return nil
  }
}
