package import ATSCapDocuments
import ATSCapFacts
package import ATSCapPolicy

/// What is wrong with the ATS keys of an Info.plist, by line. A clean one gives nothing.
package func lint(_ info: PropertyList, on os: OSRelease) -> [LintFinding] {
  var linter = Linter(format: info.format, os: os)
  linter.checkInfoPlist(Site(value: info.root))
  linter.checkCancellation(in: info)
  return linter.findings.sorted { $0.line ?? 0 < $1.line ?? 0 }
}

/// Walks the ATS dictionary. Its extensions check names, values, domains and pins.
struct Linter {
  let format: PropertyList.Format
  let os: OSRelease
  fileprivate(set) var findings: [LintFinding] = []

  mutating func raise(_ code: LintCode, at site: Site, _ message: String) {
    findings.append(
      LintFinding(
        rule: code == .needsJustification ? .needsJustification : .policyProblem,
        code: code.rawValue, keyPath: site.keyPath, domain: site.domain, line: site.line,
        message: message))
  }

  fileprivate mutating func checkInfoPlist(_ info: Site) {
    for site in lastOfEach(info.members.filter { $0.key == ATSKey.root.rawValue }) {
      check(.root, at: site)
    }
    for site in info.members where site.key != ATSKey.root.rawValue {
      checkOutsideATS(site)
    }
  }

  /// Checks each key of a dictionary that ATS reads.
  mutating func checkKeys(of dictionary: Site, as level: KeyLevel) {
    for site in lastOfEach(dictionary.members) where isExpanded(site.key, at: site) {
      guard let key = level.key(named: site.key) else {
        checkStrayKey(site, in: level)
        continue
      }
      if site.key != key.rawValue {
        raise(
          .legacyKey, at: site,
          "\(site.subject) is a spelling that Apple no longer documents, and its newer URL loader "
            + "does not read it. "
            + (dictionary.value[key.rawValue] == nil
              ? "Write \(key.rawValue)." : "Remove it, since \(key.rawValue) is there too."))
      }
      check(key, at: site)
    }
  }

  mutating func check(_ key: ATSKey, at site: Site) {
    guard key.since <= os.rules else {
      return raise(
        .tooNew, at: site,
        "\(site.subject) is newer than \(os), which ignores it. Do not rely on it there.")
    }
    guard isExpanded(site.value.string ?? "", at: site) else { return }
    switch key {
    case .root:
      if isDictionary(site) { checkKeys(of: site, as: .global) }
    case .exceptionDomains: checkDomains(site, holding: .exception)
    case .pinnedDomains: checkDomains(site, holding: .pinnedDomain)
    case .arbitraryLoads, .webContent, .media, .localNetworking, .includesSubdomains,
      .insecureLoads, .forwardSecrecy:
      checkFlag(key, at: site)
    case .minimumVersion: checkMinimumVersion(site)
    case .niap, .exceptionNIAP: checkNIAP(site)
    case .pinnedLeaves, .pinnedAuthorities: checkPinList(site)
    case .pinDigest: checkPinDigest(site)
    case .certificateTransparency:
      raise(
        .obsoleteKey, at: site,
        "\(site.subject) is obsolete: the system demands Certificate Transparency of publicly "
          + "trusted certificates anyway. Remove it.")
    }
  }

  /// The members that count, with a finding on each key that stands more than once.
  mutating func lastOfEach(_ members: [Site]) -> [Site] {
    let namesakes = Dictionary(grouping: members, by: \.key)
    let kept = members.reversed().uniqued(by: \.key).reversed()
    for site in kept {
      guard let all = namesakes[site.key], all.count > 1 else { continue }
      let first = all.first?.line.map { ", first on line \($0)" } ?? ""
      raise(
        .duplicateKey, at: site,
        "\(site.subject) stands \(all.count) times\(first), and only the last counts. Merge them.")
    }
    return Array(kept)
  }

  mutating func isExpanded(_ text: String, at site: Site) -> Bool {
    guard text.holdsBuildVariable else { return true }
    raise(
      .unexpandedVariable, at: site,
      "\(text.excerpt) holds a build variable, so what ATS will read is unknown. "
        + "Check the built app, or write the value itself.")
    return false
  }

  mutating func isDictionary(_ site: Site) -> Bool {
    guard site.value.entries == nil else { return true }
    raise(
      .wrongType, at: site,
      "\(site.subject) is \(site.value.typeName), so ATS ignores it. Make it a dictionary.")
    return false
  }
}
