package import ATSCapDocuments
package import ATSCapFacts

/// One bundle's `NSAppTransportSecurity`, as one release reads it.
package struct Policy: Sendable {
  package let os: OSRelease
  /// The SDK that the app was linked against, in iOS numbers.
  package let sdk: Version
  /// Where `NSAppTransportSecurity` stands.
  package let line: Int?
  package let arbitraryLoads: Setting<Bool>?
  package let webContent: Setting<Bool>?
  package let media: Setting<Bool>?
  package let localNetworking: Setting<Bool>?
  package let niap: Setting<Bool>?
  /// The app's own, in the order of the file.
  package let exceptions: [ExceptionEntry]
  let pins: PinTable
  private let table: ExceptionTable
  /// The same keys under each other reading.
  private(set) var alternatives: [(reading: AlternativeReading, policy: Policy)] = []

  /// Without `info`, the defaults. The linked SDK is `DTSDKName`, else that of `os`.
  package init(_ info: PropertyList?, on os: OSRelease) {
    self.init(info, on: os, readAs: nil)
    guard info?.root[ATSKey.root.rawValue] != nil else { return }
    alternatives = AlternativeReading.allCases.map { ($0, Policy(info, on: os, readAs: $0)) }
  }

  private init(_ info: PropertyList?, on os: OSRelease, readAs reading: AlternativeReading?) {
    let root = info?.root.entry(ATSKey.root.rawValue)
    let settings = root?.value ?? .dictionary([])
    let reader = SettingReader(
      os: os.rules, honoursStrings: info?.format == .openStep || reading == .stringFlags,
      honoursNumbers: reading != .numberFlags || os.rules >= Version(26),
      honoursLegacyNames: reading != .legacyNames || os.rules < Version(10))
    self.os = os
    sdk = info?.root["DTSDKName"]?.string.flatMap(OSRelease.init)?.rules ?? os.rules
    line = root?.line
    arbitraryLoads = reader.flag(.arbitraryLoads, in: settings)
    webContent = reader.flag(.webContent, in: settings)
    media = reader.flag(.media, in: settings)
    localNetworking = reader.flag(.localNetworking, in: settings)
    niap = reader.niap(.niap, in: settings)
    exceptions = reader.domains(under: .exceptionDomains, in: settings).map {
      ExceptionEntry($0, reader: reader)
    }
    pins = PinTable(settings, reader: reader)
    table = ExceptionTable(
      exceptions, os: os.rules, subdomainDepth: reading == .deepSubdomains ? 1 : .max)
  }

  /// The keys that cancel `NSAllowsArbitraryLoads` by being present, even as NO.
  package var cancellingKeys: [String] {
    [webContent, media, localNetworking].compactMap { $0?.key }
  }

  /// The `NSAllows…` keys that are in force and turn ATS off for some loads.
  package var openKeys: [Setting<Bool>] {
    [cancellingKeys.isEmpty ? arbitraryLoads : nil, webContent, media].compactMap(\.self).filter(
      \.value)
  }

  /// Apple's order of decision: the linked SDK, an entry, the kind of host, the `NSAllows…` keys.
  package func scope(of host: HostName, via loader: Loader) -> Scope {
    if sdk < Version(9) { return .outside(.linkedBeforeATS) }
    if let entry = table.entry(for: host) { return .entry(entry) }
    if let reason = exemption(of: host) { return .outside(reason) }
    let applicable: [ATSKey] =
      switch loader {
      case .urlSession: [.arbitraryLoads]
      case .webView: [.arbitraryLoads, .webContent]
      case .media: [.arbitraryLoads, .media]
      }
    return openKeys.first { applicable.map(\.rawValue).contains($0.key) }.map(Scope.off)
      ?? .defaults
  }

  /// Whether an entry under this host's own name would match it.
  package func acceptsEntry(for host: HostName) -> Bool {
    guard host.address == nil else { return os.rules >= ExceptionEntry.addressesSince }
    return host.description.allSatisfy { $0.isLetter || $0.isNumber || "-_.".contains($0) }
  }

  private func exemption(of host: HostName) -> Decision.Reason? {
    guard os.rules >= Version(10) else { return nil }
    if host.isLocal { return .localHost(os: os.description) }
    guard host.address != nil else { return nil }
    if os.rules < Version(17) { return .address(os: os.description) }
    return sdk < Version(17)
      ? .addressInOlderApp : nil
  }
}
