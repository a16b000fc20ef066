package import ATSCapPolicy

/// As much of the app as a report needs to stand alone.
package struct PolicySummary: Equatable, Sendable {
  /// The app first. Empty if no `--app` was given, and the defaults were applied.
  package var bundles: [Bundle] = []
  package var components: [Component] = []

  package init() {}

  package struct Bundle: Equatable, Sendable {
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
    /// `NSAllowsLocalNetworking`, if it is YES.
    package var localNetworking: Key?
    /// The `NSAllows…` keys that may be YES on a device: under a build variable, or in a variant
    /// for some devices.
    package var possibleKeys: [Key] = []

    package init(
      name: String, kind: String, identifier: String? = nil, version: String? = nil, file: String,
      pathInArchive: String? = nil, line: Int? = nil, openKeys: [Key], exceptions: [Entry]
    ) {
      self.name = name
      self.kind = kind
      self.identifier = identifier
      self.version = version
      self.file = file
      self.pathInArchive = pathInArchive
      self.line = line
      self.openKeys = openKeys
      self.exceptions = exceptions
    }
  }

  package struct Key: Equatable, Sendable {
    package var key: String
    package var line: Int?

    package init(key: String, line: Int? = nil) {
      self.key = key
      self.line = line
    }
  }

  package struct Entry: Equatable, Sendable {
    package var domain: String
    package var line: Int?
    package var includesSubdomains: Bool
    package var relaxes: Relaxation

    package init(domain: String, line: Int? = nil, includesSubdomains: Bool, relaxes: Relaxation) {
      self.domain = domain
      self.line = line
      self.includesSubdomains = includesSubdomains
      self.relaxes = relaxes
    }
  }

  /// An embedded framework or resource bundle.
  package struct Component: Equatable, Sendable {
    package var name: String
    package var path: String
    package var version: String?

    package init(name: String, path: String, version: String? = nil) {
      self.name = name
      self.path = path
      self.version = version
    }
  }

  /// Rows name a bundle only if it is not the app itself.
  package func bundle(named name: String?) -> Bundle? {
    name == nil ? bundles.first : bundles.first { $0.name == name }
  }
}
