import ATSCapDocuments
import ATSCapFacts

extension PrivacyManifest {
  private static let trackingKey = "NSPrivacyTracking"
  private static let domainsKey = "NSPrivacyTrackingDomains"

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
      faults = Self.faults(in: root)
    } catch {
      faults = ["it cannot be read as a property list (\(error.cause))"]
    }
  }

  /// Some vendors write a URL, which still tells whose host it is.
  private static func domain(_ text: String) -> String? {
    let bare = text.filter { !$0.isWhitespace }
    return (WebURL(bare) ?? WebURL("https://" + bare))?.authority.host.withoutTrailingDot
  }

  private static func faults(in root: Node) -> [String] {
    guard root.entries != nil else { return ["it holds \(root.typeName), not a dictionary"] }
    var faults: [String] = []
    let tracking = root[trackingKey] ?? .boolean(false)
    if tracking.boolean == nil {
      faults.append("\(trackingKey) is \(tracking.typeName), not a Boolean")
    }
    let lists = [
      (domainsKey, "strings", { (item: Node) in item.string != nil }),
      ("NSPrivacyCollectedDataTypes", "dictionaries", { $0.entries != nil }),
      ("NSPrivacyAccessedAPITypes", "dictionaries", { $0.entries != nil }),
    ]
    for (key, items, isItem) in lists {
      guard let list = root[key], list.items?.allSatisfy(isItem) != true else { continue }
      faults.append("\(key) is not an array of \(items)")
    }
    // ITMS-91064. Even a list of one empty string counts as a list.
    switch (tracking.boolean, (root[domainsKey] ?? .array([])).items?.isEmpty) {
    case (true, true): faults.append("\(trackingKey) is true, but \(domainsKey) is empty")
    case (false, false): faults.append("\(domainsKey) is not empty, but \(trackingKey) is not true")
    default: break
    }
    return faults
  }
}
