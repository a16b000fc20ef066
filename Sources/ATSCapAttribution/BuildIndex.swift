import ATSCapAppBinary
import ATSCapAppBundle
import ATSCapFacts

/// An SDK of the catalogue or the configuration that is in the build.
package struct BuildSDK: Equatable, Sendable {
  package var name: String
  package var category: String?
  package var version: String?
  /// The binary that holds it, or else its resource bundle.
  package var file: String
  /// The class or Swift type that showed it; nil if only the name of its folder did.
  package var marker: String?

  package init(name: String, category: String?, version: String?, file: String, marker: String?) {
    (self.name, self.category, self.version) = (name, category, version)
    (self.file, self.marker) = (file, marker)
  }
}

/// A build's scanned files, by what they define and name.
struct BuildIndex: Sendable {
  struct Definition: Sendable {
    let marker: String
    let file: String
  }

  /// Flutter and Unity put the app's own code into a framework.
  private static let appFrameworks: Set = ["App", "UnityFramework"]

  private let build: AppBuild?
  private var definers: [String: String] = [:]
  private var namers: [HostName: [String]] = [:]

  init(_ build: AppBuild?) {
    self.build = build
    let files = build?.scannedFiles ?? []
    for file in files {
      for name in file.scan.names { namers[name, default: []].append(file.path) }
    }
    // The app's own executable lies shallowest, and so prevails over an extension's.
    for (_, level) in files.sortedGroups(by: { $0.path.count { $0 == "/" } }) {
      for file in level {
        for marker in file.scan.binary?.markers ?? [] where definers[marker] == nil {
          definers[marker] = file.path
        }
      }
    }
  }

  func definition(ofAny markers: [String]) -> Definition? {
    markers.lazy.compactMap { marker in
      definers[marker].map { Definition(marker: marker, file: $0) }
    }
    .first
  }

  /// Sorted.
  func files(naming host: HostName) -> [String] {
    namers[HostName(host.withoutTrailingDot)] ?? []
  }

  /// The framework that alone names the host, unless it is the team's own.
  func framework(naming host: HostName) -> EmbeddedComponent? {
    let holders = Set(files(naming: host).map { build?.component(holding: $0) })
    guard holders.count == 1, let holder = holders.first ?? nil,
      holder.path.hasSuffix(".framework"),
      !Self.appFrameworks.contains(holder.name)
    else { return nil }
    let owners = [holder.identifier, build?.main.identifier].map {
      $0?.split(separator: ".").prefix(2)
    }
    return owners[0] != nil && owners[0] == owners[1] ? nil : holder
  }

  func binary(in component: EmbeddedComponent) -> String? {
    build?.scannedFiles?.first { $0.scan.binary != nil && $0.path.hasPrefix(component.path + "/") }?
      .path
  }
}
