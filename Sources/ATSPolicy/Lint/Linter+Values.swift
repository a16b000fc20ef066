import Documents
import Facts

/// Booleans, versions and the keys that cancel one another.
extension Linter {
  private static let versions = ["TLSv1.0", "TLSv1.1", "TLSv1.2", "TLSv1.3"]
  private static let niapPackages = ["none", "FCP_v2.1", "recommended"]

  /// The Boolean that ATS reads there, or nil if it takes the key for absent.
  func flag(_ site: Site?) -> Bool? {
    switch site?.value {
    case .boolean(let flag): flag
    case .integer(let number): number == 1
    case .string(let text) where format == .openStep: Self.flag(spelt: text)
    default: nil
    }
  }

  private static func flag(spelt text: String) -> Bool? {
    ["yes": true, "true": true, "1": true, "no": false, "false": false, "0": false][
      text.asciiLowercased]
  }

  mutating func checkFlag(_ key: ATSKey, at site: Site) {
    let value = flag(site)
    if site.value.boolean == nil, format != .openStep || value == nil {
      let meant = value ?? site.value.string.flatMap(Self.flag(spelt:))
      let choices = (meant.map { [$0] } ?? [true, false]).map(literal).listed(conjunction: "or")
      let found = site.value.string.map { "the string \($0.excerpt)" } ?? site.value.typeName
      let effect = value == nil ? "ATS ignores" : "releases do not all read alike"
      remark(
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
    guard let name = site.value.string, Self.versions.contains(name) else {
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
    guard name < "TLSv1.2" else { return }
    askJustification(site, "allows \(name)", or: "move the server to TLS 1.2")
  }

  mutating func checkNIAP(_ site: Site) {
    guard !Self.niapPackages.contains(site.value.string ?? "") else { return }
    let meant = site.value.string?.closest(in: Self.niapPackages)
    refuseValue(
      at: site, effect: "it names no package", write: meant.map { [$0] } ?? Self.niapPackages)
  }

  /// The narrower keys cancel the broad one by being there at all (Apple, NSAllowsArbitraryLoads).
  mutating func checkCancellation(in settings: Site) {
    guard let site = settings[.arbitraryLoads], flag(site) == true else { return }
    let others = [ATSKey.webContent, .media, .localNetworking]
      .filter { $0.since <= os.rules && flag(settings[$0]) != nil }.map(\.rawValue)
    guard !others.isEmpty else { return }
    remark(
      .cancelledKey, at: site,
      "\(site.subject) has no effect on \(os), because the mere presence of \(others.listed()) "
        + "cancels it. Remove it, and list the domains that need an exception under "
        + "\(ATSKey.exceptionDomains.rawValue).")
  }

  private mutating func askJustification(_ site: Site, _ effect: String, or alternative: String) {
    guard site.isRead else { return }
    remark(
      .needsJustification, at: site,
      "\(site.subject) \(effect), so App Review may ask for a justification. "
        + "Have one ready, or \(alternative).")
  }

  private mutating func refuseValue(at site: Site, effect: String, write choices: [String]) {
    let found = site.value.string?.excerpt ?? site.value.typeName
    remark(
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
