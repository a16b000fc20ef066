package import ATSCapDocuments

extension ATSKey {
  /// Whether `name` is this key for some devices only, as `NSAppTransportSecurity~ipad` is.
  package func hasVariant(named name: String) -> Bool {
    ["~", "-"].contains { name.hasPrefix(rawValue + $0) }
  }

  /// The `NSAllows…` keys that no `Policy` reads as YES, and that a device may: those of a variant,
  /// and those whose value is a build variable.
  package static func possiblyOpen(in info: PropertyList) -> [(key: ATSKey, line: Int?)] {
    let keys: [ATSKey] = [.arbitraryLoads, .webContent, .media, .localNetworking]
    return (info.root.entries ?? []).flatMap { settings -> [(ATSKey, Int?)] in
      let isVariant = root.hasVariant(named: settings.key)
      guard isVariant || settings.key == root.rawValue else { return [] }
      return (settings.value.entries ?? []).compactMap { entry in
        let key = keys.first { $0.rawValue == entry.key || $0.hasVariant(named: entry.key) }
        let isUnread = isVariant || key?.rawValue != entry.key
        let isOpen = isUnread && entry.value.flag(honouringStrings: true) == true
        guard let key, isOpen || entry.value.string?.holdsBuildVariable == true else { return nil }
        return (key, entry.line)
      }
    }
  }
}
