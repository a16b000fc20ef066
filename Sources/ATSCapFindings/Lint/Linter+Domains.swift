import ATSCapDocuments
import ATSCapFacts
import ATSCapPolicy

/// The keys of NSExceptionDomains and NSPinnedDomains.
extension Linter {
  mutating func checkDomains(_ list: Site, holding level: KeyLevel) {
    guard isDictionary(list) else { return }
    let entries = list.members.map { member in
      var entry = member
      entry.domain = ATSKey(anySpelling: member.key) == nil ? member.key : nil
      return entry
    }
    for entry in lastOfEach(entries) {
      if let key = ATSKey(anySpelling: entry.key) {
        checkStrayKey(entry, meaning: key, in: nil)
        continue
      }
      if isExpanded(entry.key, at: entry) {
        checkDomainKey(entry, isPinned: level == .pinnedDomain)
      }
      guard isDictionary(entry) else { continue }
      checkKeys(of: entry, as: level)
      if level == .pinnedDomain { checkHasPins(entry) }
    }
  }

  private mutating func checkDomainKey(_ entry: Site, isPinned: Bool) {
    let key = entry.key
    guard AddressRange(key) == nil else {
      if !isPinned { checkAddressKey(entry) }
      return
    }
    guard let mistake = DomainMistake(in: key, isPinned: isPinned) else { return }
    raise(.unmatchableDomain, at: entry, "\(key.excerpt) \(mistake.effect). \(mistake.advice).")
  }

  private mutating func checkAddressKey(_ entry: Site) {
    if os.rules < ExceptionEntry.addressesSince {
      raise(
        .unmatchableDomain, at: entry,
        "\(entry.key.excerpt) matches nothing on \(os), which takes only names as exception "
          + "domains. Keep it only for later releases.")
    }
    if let site = entry[.includesSubdomains], flag(site) == true {
      raise(
        .subdomainsOfAddress, at: site,
        "\(site.subject) has no effect, since an address has no subdomains. "
          + "Remove it; a CIDR range covers several addresses.")
    }
  }
}

/// Why a key that is no address fails to match the host that its author had in mind.
private struct DomainMistake {
  let effect: String
  let advice: String

  init?(in key: String, isPinned: Bool) {
    if let cause = Self.cause(in: key, isPinned: isPinned) {
      effect = "\(cause), so it matches no host"
      advice = "Write \(Self.correction(of: key))"
    } else if !key.allSatisfy(\.isASCII) {
      effect = "is not ASCII, so it may match no host"
      advice = "It probably needs its xn-- form (Punycode), as in the DNS"
    } else if key.hasSuffix(".") {
      effect = "ends in a dot, which is right only if the host in the app's URLs ends in a dot too"
      advice = "If it does not, write \(Self.correction(of: key))"
    } else {
      return nil
    }
  }

  private static func correction(of key: String) -> String {
    let visible = String(key.unicodeScalars.filter { !isInvisible($0) })
    guard let host = host(in: visible) else {
      return "one bare host name in lower case, or remove the entry"
    }
    let subdomains = isWildcard(visible) ? ", and set \(ATSKey.includesSubdomains.rawValue)" : ""
    return host.withoutTrailingDot.excerpt + subdomains
  }

  /// Such as the zero-width spaces, soft hyphens and direction marks of text from a web page.
  private static func isInvisible(_ scalar: Unicode.Scalar) -> Bool {
    let properties = scalar.properties
    return properties.isDefaultIgnorableCodePoint
      || properties.generalCategory == .control && !properties.isWhitespace
  }

  private static func cause(in key: String, isPinned: Bool) -> String? {
    if key.isEmpty { return "is empty" }
    if key.contains(where: \.isWhitespace) { return "holds a space" }
    if key.unicodeScalars.contains(where: isInvisible) { return "holds an invisible character" }
    if key.firstRange(of: "://") != nil { return "has a scheme" }
    if isWildcard(key) { return "is a wildcard" }
    if key.contains("/") {
      return host(in: key)?.address == nil ? "has a path" : "is no CIDR range"
    }
    if key.hasPrefix("[") { return "has brackets" }
    if key.contains(":") { return "has a port" }
    if key.contains(where: { ",;?#@\"'".contains($0) }) { return "is not one host name" }
    // Pins ignore case, and a host loses its trailing dot before they are matched.
    if isPinned { return key.hasSuffix(".") ? "ends in a dot" : nil }
    return key == key.asciiLowercased ? nil : "has capitals"
  }

  private static func isWildcard(_ key: String) -> Bool { key.contains("*") || key.hasPrefix(".") }

  /// The host that is left without a scheme, a leading wildcard, a port and a path.
  private static func host(in key: String) -> HostName? {
    let words = key.split(whereSeparator: \.isWhitespace)
    guard words.count == 1, let word = words.first else { return nil }
    let bare = word.firstRange(of: "://").map { word[$0.upperBound...] } ?? word
    guard let host = WebURL("https://" + bare.drop { "*.".contains($0) })?.authority.host else {
      return nil
    }
    let isName = host.description.allSatisfy { $0.isLetter || $0.isNumber || "-_.".contains($0) }
    return isName || host.address != nil ? host : nil
  }
}
