package import ATSCapFacts

/// One third-party SDK, and the signs by which its traffic and its files are recognised.
package struct CatalogueEntry: Sendable {
  package let name: String
  package let category: SDKCategory

  /// Lower-case names, each standing for itself and everything under it. Where two entries match
  /// a host, the longer name wins.
  package let domains: [String]

  /// Product tokens that the SDK puts in `User-Agent`, compared without regard to case. Most SDKs
  /// keep the app's default and have none.
  package let userAgentMarks: [String]

  /// Names of `.framework` and `.bundle` folders, without the extension. A statically linked SDK
  /// may leave none in the app.
  package let frameworks: [String]

  /// What a binary defines if the SDK is linked into it: an Objective-C class, a Swift
  /// `Module.Type`, or `Module.*` where no app would give its own module that name.
  package let markers: [String]

  /// A page or file of the vendor's that shows at least one of `domains`, or nil where none was
  /// checked. It does not vouch for the other domains, nor for the marks, frameworks and markers.
  package let source: String?

  /// What its own fields mean in requests to `domains`, where their keys do not say or mislead.
  package let fields: [VendorField]

  package init(
    name: String,
    category: SDKCategory,
    domains: [String],
    userAgentMarks: [String] = [],
    frameworks: [String] = [],
    markers: [String] = [],
    source: String? = nil,
    fields: [VendorField] = []
  ) {
    self.name = name
    self.category = category
    self.domains = domains
    self.userAgentMarks = userAgentMarks
    self.frameworks = frameworks
    self.markers = markers
    self.source = source
    self.fields = fields
  }
}

/// What an SDK is mainly used for. One that does several jobs is filed under the best known.
package enum SDKCategory: String, Sendable, CaseIterable {
  case advertising
  case analytics
  case attribution
  case crashReporting = "crash-reporting"
  case messaging
  case payments
  case featureFlags = "feature-flags"
  case support
  case maps
  case social
  case other

  /// Whether the app's users may have accounts with such a vendor, which a session could open.
  package var hasAccounts: Bool { ![.advertising, .analytics, .attribution].contains(self) }
}
