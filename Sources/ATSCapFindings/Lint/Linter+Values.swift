import ATSCapDocuments
import ATSCapFacts
import ATSCapPolicy

/// Booleans, versions and the keys that cancel one another.
extension Linter {
  private static let versions = TLSVersion.settable.map(\.name)
  private static let niapPackages = NIAPPackage.allCases.map(\.rawValue)

  /// The Boolean that ATS reads there, or nil if it takes the key for absent.
  func flag(_ site: Site) -> Bool? {
    site.value.flag(honouringStrings: format == .openStep)
  }

  mutating func checkFlag(_ key: ATSKey, at site: Site) {
    let value = flag(site)
    if site.value.boolean == nil, format != .openStep || value == nil {
      let meant = site.value.flag(honouringStrings: true)
      let choices = (meant.map { [$0] } ?? [true, false]).map(literal).listed(conjunction: "or")
      let found = site.value.string.map { "the string \($0.excerpt)" } ?? site.value.typeName
      let effect = value == nil ? "ATS ignores" : "releases do not all read alike"
      raise(
        .wrongType, at: site, "\(site.subject) is \(found), which \(effect). Write \(choices).")
    }
    guard value == true else { return }
    switch key {
    case .arbitraryLoads:
      askJustification(site, "is meant to turn ATS off", or: "list only the domains that need it")
    case .webContent:
      askJustification(site, "turns ATS off in web views", or: "list only the domains that need it")
    case .media:
      askJustification(site, "turns ATS off for media", or: "list only the domains that need it")
    case .insecureLoads:
      askJustification(site, "allows cleartext HTTP", or: "move the server to HTTPS")
    default: break
    }
  }

  mutating func checkMinimumVersion(_ site: Site) {
    guard let version = site.value.string.flatMap(TLSVersion.init(plistName:)) else {
      let number: String? =
        switch site.value {
        case .string(let text): text
        case .integer(let value): "\(value)"
        case .real(let value): "\(value)"
        default: nil
        }
      let digits = number?.filter(\.isNumber)
      let meant = Self.versions.first { $0.filter(\.isNumber) == (digits == "1" ? "10" : digits) }
      return refuseValue(
        at: site, effect: "the minimum stays at TLS 1.2", write: meant.map { [$0] } ?? Self.versions
      )
    }
    guard version < .tls12 else { return }
    askJustification(site, "allows \(version.name)", or: "move the server to TLS 1.2")
  }

  mutating func checkNIAP(_ site: Site) {
    guard !Self.niapPackages.contains(site.value.string ?? "") else { return }
    let meant = site.value.string?.closest(in: Self.niapPackages)
    refuseValue(
      at: site, effect: "it names no package", write: meant.map { [$0] } ?? Self.niapPackages)
  }

  /// The narrower keys cancel the broad one by being there at all (Apple, NSAllowsArbitraryLoads).
  mutating func checkCancellation(in info: PropertyList) {
    guard let site = Site(value: info.root)[.root]?[.arbitraryLoads], flag(site) == true else {
      return
    }
    let others = Policy(info, on: os).cancellingKeys
    guard !others.isEmpty else { return }
    raise(
      .cancelledKey, at: site,
      "\(site.subject) has no effect on \(os), because the mere presence of \(others.listed()) "
        + "cancels it. Remove it, and list the domains that need an exception under "
        + "\(ATSKey.exceptionDomains.rawValue).")
  }

  private mutating func askJustification(_ site: Site, _ effect: String, or alternative: String) {
    guard site.isRead else { return }
    raise(
      .needsJustification, at: site,
      "\(site.subject) \(effect), so App Review may ask for a justification. "
        + "Have one ready, or \(alternative).")
  }

  private mutating func refuseValue(at site: Site, effect: String, write choices: [String]) {
    let found = site.value.string?.excerpt ?? site.value.typeName
    raise(
      site.value.string == nil ? .wrongType : .badValue, at: site,
      "\(site.subject) is \(found), so \(effect). Write the string \(choices.listed(conjunction: "or"))."
    )
  }

  private func literal(_ flag: Bool) -> String {
    switch format {
    case .xml, .binary: "<\(flag)/>"
    case .json: "\(flag)"
    case .openStep: flag ? "YES" : "NO"
    }
  }
}
