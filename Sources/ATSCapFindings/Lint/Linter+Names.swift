import ATSCapDocuments
import ATSCapFacts
import ATSCapPolicy

/// Keys that ATS never reads, and what their author meant.
extension Linter {
  /// Wrong names that guides have spread, and that are too far off for a guess by spelling.
  private static let knownMistakes: [String: ATSKey] = [
    "NSAllowsInsecureHTTPLoads": .insecureLoads,
    "NSAllowsLoadsForMedia": .media,
    "NSAppTransportSecuritySettings": .root,
    "NSExceptionAllowsLocalNetworking": .localNetworking,
    "NSMinimumTLSVersion": .minimumVersion,
    "NSRequiresForwardSecrecy": .forwardSecrecy,
  ]

  private static let spellings =
    ATSKey.allCases.flatMap { [$0.rawValue] + $0.legacyNames } + knownMistakes.keys.sorted()

  /// Words of the keys that people put at the top level. Few other keys have them.
  private static let telltales = [
    "transport", "security", "allow", "exception", "pinned", "domain", "require",
  ]

  /// The app's own keys live here too, so only one that is plainly meant for ATS gets a finding.
  mutating func checkOutsideATS(_ site: Site) {
    let name = site.key
    if ATSKey.root.hasVariant(named: name) {
      return raise(
        .deviceVariant, at: site,
        "\(site.subject) may replace \(ATSKey.root.rawValue) on some devices, and is not judged "
          + "here. Keep one policy, under the plain key.")
    }
    let lowered = name.asciiLowercased
    guard Self.telltales.contains(where: { lowered.firstRange(of: $0) != nil }),
      let key = Self.intendedKey(name),
      key == .root || lowered.hasPrefix("ns") || name.contains(" ")
    else {
      return findBuriedKeys(in: site)
    }
    checkStrayKey(site, meaning: key, in: .infoPlist)
  }

  /// Pasting one line off puts the whole policy inside a neighbouring dictionary.
  private mutating func findBuriedKeys(in container: Site) {
    for site in container.members + container.items {
      if let key = ATSKey(rawValue: site.key), key.level == .infoPlist || key.level == .global {
        checkStrayKey(site, meaning: key, in: nil)
      } else {
        findBuriedKeys(in: site)
      }
    }
  }

  mutating func checkStrayKey(_ site: Site, in level: KeyLevel) {
    if let key = Self.intendedKey(site.key) {
      checkStrayKey(site, meaning: key, in: level)
    } else if site.key.contains(".") || site.key == "localhost" {
      let list: ATSKey = level == .pinnedDomain ? .pinnedDomains : .exceptionDomains
      raise(
        .misplacedKey, at: site,
        "ATS does not look for the domain \(site.key.excerpt) here. "
          + "Move it directly under \(list.rawValue).")
    } else {
      raise(
        .unknownKey, at: site, "\(site.subject) is no ATS key, so it has no effect. Remove it.")
    }
  }

  /// `level` is nil in a dictionary that holds no keys of ATS at all.
  mutating func checkStrayKey(_ site: Site, meaning key: ATSKey, in level: KeyLevel?) {
    let isInPlace = level?.keys.contains(key) ?? false
    let move = isInPlace ? "" : ", and move it \(key.level.directions)"
    if site.key.drop(while: \.isWhitespace).dropLast().contains(" ") {
      raise(
        .displayName, at: site,
        "\(site.subject) is only the name that Xcode displays, and ATS does not read it. "
          + "Write \(key.rawValue)\(move).")
    } else if ATSKey(anySpelling: site.key) == nil {
      raise(
        .misspeltKey, at: site,
        "\(site.subject) is no ATS key, so it has no effect. Write \(key.rawValue)\(move).")
    } else {
      let advice =
        switch (key, level) {
        case (.arbitraryLoads, .exception): "For one domain, write \(ATSKey.insecureLoads.rawValue)"
        case (.niap, .exception): "For one domain, write \(ATSKey.exceptionNIAP.rawValue)"
        default: "Move it \(key.level.directions)"
        }
      raise(.misplacedKey, at: site, "\(site.subject) has no effect where it stands. \(advice).")
    }
    // What it holds will count once the key is mended, so its mistakes are named in the same run.
    if site.value.entries != nil, [.root, .exceptionDomains, .pinnedDomains].contains(key) {
      var unread = site
      unread.isRead = false
      check(key, at: unread)
    }
  }

  /// Xcode's display names are the keys without `NS` and with spaces, near enough.
  private static func intendedKey(_ name: String) -> ATSKey? {
    let squeezed = name.filter { !$0.isWhitespace }
    let prefixed = squeezed.asciiLowercased.hasPrefix("ns") ? squeezed : "NS" + squeezed
    guard let spelling = prefixed.closest(in: spellings) else { return nil }
    return knownMistakes[spelling] ?? ATSKey(anySpelling: spelling)
  }
}
