import AppBundle
import Facts

/// Which hosts are tracking domains, by the privacy manifests and the App Privacy Report.
struct Trackers: Sendable {
  /// Each declared domain, and the first manifest that lists it.
  private let declared: [String: String]
  private let flagged: Set<HostName>

  init(build: AppBuild?, report: PrivacyReport?) {
    let listings = (build?.manifests ?? []).flatMap { manifest in
      manifest.trackingDomains.map { ($0, manifest.path) }
    }
    declared = Dictionary(listings) { first, _ in first }
    let identifiers = Set((build?.executables ?? []).compactMap(\.identifier))
    // What a web page in the app loads is not the app's to declare.
    let contacts = (report?.contacts ?? []).filter {
      $0.isPossibleTracker && $0.isAppInitiated
        && (identifiers.isEmpty || identifiers.contains($0.bundleIdentifier))
    }
    flagged = Set(contacts.map(\.host))
  }

  /// A declared domain covers its subdomains.
  func tracking(of host: HostName) -> Tracking? {
    if let path = host.lineage.lazy.compactMap({ declared[$0] }).first {
      return Tracking(declaredIn: path)
    }
    return flagged.contains(host) ? Tracking() : nil
  }
}
