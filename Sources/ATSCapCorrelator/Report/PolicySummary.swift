package import ATSCapPolicy

/// As much of the app as a report needs to stand alone.
package struct PolicySummary: Equatable, Codable, Sendable {
  /// The app first. Empty if no `--app` was given, and the defaults were applied.
  package var bundles: [Bundle] = []
  package var components: [Component] = []

  package struct Bundle: Equatable, Codable, Sendable {
    package var name: String
    /// `app`, `extension`, `watch-app` or `app-clip`.
    package var kind: String
    package var identifier: String?
    package var version: String?
    package var file: String
    package var pathInArchive: String?
    /// Of `NSAppTransportSecurity`.
    package var line: Int?
    /// The `NSAllows…` keys that are in force.
    package var openKeys: [Key]
    package var exceptions: [Entry]
  }

  package struct Key: Equatable, Codable, Sendable {
    package var key: String
    package var line: Int?
  }

  package struct Entry: Equatable, Codable, Sendable {
    package var domain: String
    package var line: Int?
    package var includesSubdomains: Bool
    package var relaxes: Relaxation
  }

  /// An embedded framework or resource bundle.
  package struct Component: Equatable, Codable, Sendable {
    package var name: String
    package var path: String
    package var version: String?
  }

  /// Rows name a bundle only if it is not the app itself.
  package func bundle(named name: String?) -> Bundle? {
    name == nil ? bundles.first : bundles.first { $0.name == name }
  }
}

extension PolicySummary.Bundle {
  func location(line: Int?) -> Finding.Location {
    Finding.Location(file: file, pathInArchive: pathInArchive, line: line ?? self.line)
  }
}
