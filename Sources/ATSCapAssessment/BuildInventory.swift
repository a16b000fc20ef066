package import ATSCapAppBinary
package import ATSCapAttribution
package import ATSCapFacts
package import ATSCapPolicy

/// What the build's binaries, scripts and settings files hold. It shows what the app could do, and
/// never that it did, so it makes no row.
package struct BuildInventory: Equatable, Sendable {
  /// Paths are from the root of the app.
  package struct Binary: Equatable, Sendable {
    package var path: String
    /// The version of the SDK that it was linked against.
    package var sdk: String?
    package var isEncrypted: Bool
    package var stacks: [Open<LinkedStack>]

    package init(path: String, sdk: String?, isEncrypted: Bool, stacks: [Open<LinkedStack>]) {
      (self.path, self.sdk, self.isEncrypted, self.stacks) = (path, sdk, isEncrypted, stacks)
    }
  }

  package struct UnreadFile: Hashable, Sendable {
    package var path: String
    package var reason: Open<Obstacle>

    package init(path: String, reason: Open<Obstacle>) {
      (self.path, self.reason) = (path, reason)
    }
  }

  package var binaries: [Binary]
  package var sdks: [BuildSDK]
  /// The worst first, then by name.
  package var endpoints: [NamedEndpoint]
  package var unread: [UnreadFile]

  /// Entries about the same file, SDK or host become one.
  package init(
    binaries: [Binary], sdks: [BuildSDK], endpoints: [NamedEndpoint], unread: [UnreadFile]
  ) {
    self.binaries = binaries.folded(by: \.path) {
      $0.isEncrypted = $0.isEncrypted || $1.isEncrypted
      $0.stacks = Set($0.stacks + $1.stacks).sorted()
    }.sorted { $0.path < $1.path }
    self.sdks = sdks.uniqued(by: \.name).sorted { $0.name < $1.name }
    self.endpoints = endpoints.grouped(by: \.host).compactMap { NamedEndpoint(merging: $1) }
    self.endpoints.sort(on: { ($0.gravity, $0.host) }, by: <)
    self.unread = Set(unread).sorted { ($0.path, $0.reason) < ($1.path, $1.reason) }
  }

  /// Whether only a Flutter app's Dart code names it, whose own HTTP client ATS does not govern.
  package func isOnlyInDart(_ endpoint: NamedEndpoint) -> Bool {
    let dartFiles = binaries.filter { $0.stacks.contains(.known(.dart)) }.map(\.path)
    return endpoint.files.allSatisfy(dartFiles.contains)
  }

  /// Nil if there is none. `rows` are nil if nothing was recorded.
  init?(merging parts: [BuildInventory], exercisedBy rows: [HostRow]?) {
    guard !parts.isEmpty else { return nil }
    self.init(
      binaries: parts.flatMap(\.binaries), sdks: parts.flatMap(\.sdks),
      endpoints: parts.flatMap(\.endpoints), unread: parts.flatMap(\.unread))
    // Traffic under TLS to the same host came from some other URL.
    let asked = rows.map { Set($0.filter { $0.defects.contains(.cleartext) }.map(\.host)) }
    for index in endpoints.indices {
      endpoints[index].isExercised = asked.map(endpoints[index].isAmong)
    }
  }
}

/// A host whose `http://` or `ws://` URL stands in the build.
package struct NamedEndpoint: Equatable, Sendable {
  private static let urlLimit = 3

  /// A `*` stands for a part that the app fills in.
  package var host: HostName
  package var files: [String]
  /// A few examples.
  package var urls: [String]
  /// The worst under the policies of the bundles that hold it.
  package var verdict: Verdict
  /// The plist key that allows it.
  package var key: String?
  /// The extension, watch app or App Clip whose policy decided; absent for the app itself.
  package var bundle: String?
  /// Whether the app was seen to ask for the host in cleartext; nil if nothing was recorded.
  package var isExercised: Bool?

  package init(
    host: HostName, files: [String], urls: [String], verdict: Verdict, key: String?, bundle: String?
  ) {
    (self.host, self.files, self.urls) = (host, files, urls)
    (self.verdict, self.key, self.bundle) = (verdict, key, bundle)
  }

  fileprivate init?(merging parts: [NamedEndpoint]) {
    guard
      let worst = parts.min(by: { ($0.gravity, $0.bundle ?? "") < ($1.gravity, $1.bundle ?? "") })
    else { return nil }
    self = worst
    files = Set(parts.flatMap(\.files)).sorted()
    urls = Array(Set(parts.flatMap(\.urls)).sorted().prefix(Self.urlLimit))
  }

  /// Blocked, or allowed only by `NSAllowsArbitraryLoads`.
  package var isUncovered: Bool { verdict == .blocked || key == ATSKey.arbitraryLoads.rawValue }

  /// Lower is worse.
  fileprivate var gravity: Int { 2 * verdict.rank + (isUncovered ? 0 : 1) }

  fileprivate func isAmong(_ hosts: Set<HostName>) -> Bool {
    let fixed = host.description.split(separator: "*", omittingEmptySubsequences: false)
    guard fixed.count > 1, let start = fixed.first, let end = fixed.last else {
      return hosts.contains(host)
    }
    return hosts.contains { $0.description.hasPrefix(start) && $0.description.hasSuffix(end) }
  }
}
