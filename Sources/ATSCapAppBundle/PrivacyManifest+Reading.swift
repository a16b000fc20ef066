import ATSCapDocuments
import ATSCapFacts

extension PrivacyManifest {
  static let trackingKey = "NSPrivacyTracking"
  static let domainsKey = "NSPrivacyTrackingDomains"
  static let dataTypesKey = "NSPrivacyCollectedDataTypes"
  static let apiTypesKey = "NSPrivacyAccessedAPITypes"

  /// A file that cannot be read is a manifest with a fault.
  init(at path: TreePath, ofApp app: TreePath, in tree: some FileTree) {
    self.init(
      path: path.joined(separator: "/"),
      component: path.compactMap(BundleFolder.init(_:)).first { $0.kind == .component }?.name,
      trackingDomains: [])
    do {
      let root = try tree.propertyList(at: app + path).root
      let declared = root[Self.domainsKey]?.items?.compactMap(\.string) ?? []
      trackingDomains = Set(declared.compactMap(Self.domain)).sorted()
      let collected = root.entries == nil ? nil : (root[Self.dataTypesKey] ?? .array([])).items
      collectedDataTypes = collected?.compactMap { $0["NSPrivacyCollectedDataType"]?.string }
      faults = Self.faults(in: root)
      hasEmptyAPIList = root[Self.apiTypesKey] == .array([])
    } catch {
      faults = ["it cannot be read as a property list (\(error.cause))"]
    }
  }

  /// Some vendors write a URL, which still tells whose host it is.
  private static func domain(_ text: String) -> String? {
    let bare = text.filter { !$0.isWhitespace }
    return (WebURL(bare) ?? WebURL("https://" + bare))?.authority.host.withoutTrailingDot
  }
}
