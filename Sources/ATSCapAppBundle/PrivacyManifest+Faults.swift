import ATSCapDocuments
import ATSCapFacts

/// What Apple's TN3181, "Debugging an invalid privacy manifest", calls invalid.
extension PrivacyManifest {
  private static let categoryKey = "NSPrivacyAccessedAPIType"
  private static let reasonsKey = "NSPrivacyAccessedAPITypeReasons"

  /// Apple's categories of required reason APIs, each with its approved reasons.
  private static let approvedReasons: [String: Set<String>] = [
    "NSPrivacyAccessedAPICategoryActiveKeyboards": ["3EC4.1", "54BD.1"],
    "NSPrivacyAccessedAPICategoryDiskSpace": ["7D9E.1", "85F4.1", "B728.1", "E174.1"],
    "NSPrivacyAccessedAPICategoryFileTimestamp": ["0A2A.1", "3B52.1", "C617.1", "DDA9.1"],
    "NSPrivacyAccessedAPICategorySystemBootTime": ["35F9.1", "3D61.1", "8FFB.1"],
    "NSPrivacyAccessedAPICategoryUserDefaults": ["1C8F.1", "AC6B.1", "C56D.1", "CA92.1"],
  ]

  static func faults(in root: Node) -> [String] {
    guard let entries = root.entries else { return ["it holds \(root.typeName), not a dictionary"] }
    let keys = [trackingKey, domainsKey, dataTypesKey, apiTypesKey]
    var faults = entries.filter { !keys.contains($0.key) }.map {
      "\($0.key.excerpt) is not a key of a privacy manifest"
    }
    let lists = [
      (domainsKey, "strings", { (item: Node) in item.string != nil }),
      (dataTypesKey, "dictionaries", { $0.entries != nil }),
      (apiTypesKey, "dictionaries", { $0.entries != nil }),
    ]
    for (key, items, isItem) in lists {
      guard let list = root[key], list.items?.allSatisfy(isItem) != true else { continue }
      faults.append("\(key) is not an array of \(items)")
    }
    faults += trackingFaults(in: root)
    faults += (root[apiTypesKey]?.items ?? []).filter { $0.entries != nil }.flatMap(apiFaults)
    return faults.uniqued(by: \.self)
  }

  private static func trackingFaults(in root: Node) -> [String] {
    let tracking = root[trackingKey] ?? .boolean(false)
    guard let isTracking = tracking.boolean else {
      return ["\(trackingKey) is \(tracking.typeName), not a Boolean"]
    }
    guard let domains = (root[domainsKey] ?? .array([])).items else { return [] }
    // ITMS-91064. Even a list of one empty string counts as a list.
    guard isTracking else {
      return domains.isEmpty ? [] : ["\(domainsKey) is not empty, but \(trackingKey) is not true"]
    }
    guard !domains.isEmpty else { return ["\(trackingKey) is true, but \(domainsKey) is empty"] }
    return domains.compactMap(\.string).filter { !isBareDomain($0) }.map {
      "\($0.excerpt) in \(domainsKey) is not a bare domain"
    }
  }

  /// It has a top-level domain, and no path, query or trailing slash.
  private static func isBareDomain(_ text: String) -> Bool {
    text.split(separator: ".").count > 1 && !text.contains { $0 == "/" || $0 == "?" }
  }

  private static func apiFaults(in item: Node) -> [String] {
    guard let category = item[categoryKey]?.string else {
      return ["an item of \(apiTypesKey) has no string under \(categoryKey)"]
    }
    guard let approved = approvedReasons[category] else {
      return ["\(category.excerpt) is not a category of required reason APIs"]
    }
    guard let reasons = item[reasonsKey]?.items, reasons.allSatisfy({ $0.string != nil }) else {
      return ["\(category) has no array of strings under \(reasonsKey)"]
    }
    guard !reasons.isEmpty else { return ["\(reasonsKey) is empty for \(category)"] }
    return reasons.compactMap(\.string).filter { !approved.contains($0) }.map {
      "\($0.excerpt) is not a reason for \(category)"
    }
  }
}
