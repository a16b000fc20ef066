import ATSCapAppBundle
package import ATSCapFacts

/// Which hosts are tracking domains, by the privacy manifests and the App Privacy Report.
struct Trackers: Sendable {
  /// Each declared domain, and the first manifest that lists it.
  private let declared: [String: String]
  /// What the report says that the app contacted.
  private let reported: [HostName]
  private let flagged: Set<HostName>

  init(build: AppBuild?, report: PrivacyReport?) {
    let listings = (build?.manifests ?? []).flatMap { manifest in
      manifest.trackingDomains.map { ($0, manifest.path) }
    }
    declared = Dictionary(listings) { first, _ in first }
    let identifiers = Set((build?.executables ?? []).compactMap(\.identifier))
    // What a web page in the app loads is not the app's to declare.
    let contacts = (report?.contacts ?? []).filter(\.isAppInitiated)
    let own = contacts.filter { identifiers.contains($0.bundleIdentifier) }
    reported = own.map(\.host)
    flagged = Set((identifiers.isEmpty ? contacts : own).filter(\.isPossibleTracker).map(\.host))
  }

  /// Those among the captured hosts, and those that only the report shows. A declared domain
  /// covers its subdomains.
  func domains(among captured: [HostName]) -> [TrackingDomain] {
    guard !declared.isEmpty || !flagged.isEmpty else { return [] }
    return (captured + reported).compactMap { host in
      let manifest = host.lineage.lazy.compactMap { declared[$0] }.first
      return manifest != nil || flagged.contains(host)
        ? TrackingDomain(host: host, declaredIn: manifest) : nil
    }
  }
}

/// A tracking domain that the app contacted, by the capture or by the App Privacy Report.
package struct TrackingDomain: Equatable, Sendable {
  package var host: HostName
  /// The privacy manifest that declares it. Absent if only the App Privacy Report flags it.
  package var declaredIn: String?

  package init(host: HostName, declaredIn: String? = nil) {
    self.host = host
    self.declaredIn = declaredIn
  }
}
