import ATSCapDocuments
package import ATSCapFacts
import ATSCapFiles
import ATSCapPolicy

extension Configuration {
  /// Anything shorter turns up by chance in most traffic.
  static let shortestKnownValue = 4

  package init(path: String) throws(InputError) {
    let bytes = try ATSCapFiles.text(
      ofFile: path, kind: "a configuration file", limit: DocumentLimit.size)
    let root = ConfigurationValue(node: try Node(json: bytes, name: path), file: path)
    try root.requireObject(
      withKeysAmong: [
        "firstPartyDomains", "sdks", "knownValues", "waivers", "rules", "forbiddenKeys",
        "minimumCoverage", "hostGroups", "$schema",
      ])
    self.init()
    _ = try root["$schema"]?.text()
    firstPartyDomains = try root["firstPartyDomains"]?.list(of: domain) ?? []
    sdks = try root["sdks"]?.list(of: CustomSDK.init) ?? []
    gate = try GateSettings(root)
    for (kind, setting) in try root["knownValues"]?.members() ?? [] {
      guard !kind.allSatisfy(\.isWhitespace) else {
        throw setting.error("the kind has no name", advice: "name it, as in \"email\"")
      }
      knownValues[LeakKind(rawValue: kind)] =
        setting.node.items == nil ? [try knownValue(setting)] : try setting.list(of: knownValue)
    }
    let kinds = (LeakKind.builtIn + knownValues.keys).map(\.rawValue).sorted()
    waivers =
      try root["waivers"]?.list { (value) throws(InputError) in try Waiver(value, kinds: kinds) }
      ?? []
  }
}

extension GateSettings {
  fileprivate init(_ root: ConfigurationValue) throws(InputError) {
    self.init()
    for (name, value) in try root["rules"]?.members() ?? [] {
      let rule: Rule = try value.choice(named: name, of: "rule")
      rules[.known(rule)] = try value.choice(named: value.text(), of: "severity") as Level
    }
    forbiddenKeys = try root["forbiddenKeys"]?.list(of: relaxingKey) ?? []
    minimumCoverage = try root["minimumCoverage"].map(share)
    hostGroups = try root["hostGroups"]?.list(of: hostPattern) ?? []
  }
}

extension CustomSDK {
  fileprivate init(_ setting: ConfigurationValue) throws(InputError) {
    try setting.requireObject(
      withKeysAmong: ["name", "category", "domains", "userAgentMarks", "frameworks", "classes"])
    self.init(
      name: try setting.required("name").text(),
      domains: try setting["domains"]?.list(of: domain) ?? [])
    category = try setting["category"]?.text()
    userAgentMarks = try setting["userAgentMarks"]?.list(of: text) ?? []
    frameworks = try setting["frameworks"]?.list(of: text) ?? []
    classes = try setting["classes"]?.list(of: text) ?? []
    guard !domains.isEmpty || !userAgentMarks.isEmpty else {
      throw setting.error(
        "nothing tells this SDK's traffic", advice: "add \"domains\" or \"userAgentMarks\"")
    }
  }
}

extension Waiver {
  fileprivate init(_ setting: ConfigurationValue, kinds: [String]) throws(InputError) {
    try setting.requireObject(withKeysAmong: ["rule", "host", "sdk", "kind", "reason", "expires"])
    let name = try setting.required("rule")
    self.init(
      rule: try name.choice(named: name.text(), of: "rule"),
      host: try setting["host"].map(hostPattern),
      reason: try setting.required("reason").text(),
      expires: try setting["expires"].map(day))
    sdk = try setting["sdk"]?.text()
    if let value = setting["kind"] {
      kind = LeakKind(rawValue: try value.name(value.text(), of: "kind of data", among: kinds))
    }
  }
}

private func text(_ setting: ConfigurationValue) throws(InputError) -> String {
  try setting.text()
}

private func domain(_ setting: ConfigurationValue) throws(InputError) -> String {
  let text = try setting.text()
  guard let domain = IPAddress(text)?.description ?? HostPattern.domain(text) else {
    throw setting.error(
      "\(text.excerpt) is not a domain",
      advice: "write a bare ASCII name such as example.com, which covers its subdomains too")
  }
  return domain
}

private func knownValue(_ setting: ConfigurationValue) throws(InputError) -> String {
  let value = try setting.text()
  guard value.count >= Configuration.shortestKnownValue else {
    throw setting.error(
      "too short to search for without false alarms",
      advice: "use a value of at least \(Configuration.shortestKnownValue) characters")
  }
  return value
}

private func relaxingKey(_ setting: ConfigurationValue) throws(InputError) -> ATSKey {
  let name = try setting.text()
  if let key = GateSettings.forbiddable.first(where: {
    $0.rawValue == name || $0.legacyNames.contains(name)
  }) {
    return key
  }
  throw setting.error(
    "\(name.excerpt) is no key that relaxes ATS",
    advice: ConfigurationValue.advice(
      replacing: name, withOneOf: GateSettings.forbiddable.map(\.rawValue)))
}

private func share(_ setting: ConfigurationValue) throws(InputError) -> Double {
  switch setting.node {
  case .real(let number) where (0...1).contains(number): number
  case .integer(let number) where (0...1).contains(number): Double(number)
  default:
    throw setting.error("not a share", advice: "write a number from 0 to 1, such as 0.8 for 80%")
  }
}

private func hostPattern(_ setting: ConfigurationValue) throws(InputError) -> String {
  let text = try setting.text()
  guard HostPattern(text) != nil else {
    throw setting.error(
      "\(text.excerpt) is not a host pattern",
      advice: "write api.example.com, *.example.com, 192.0.2.0/24 or *, with no scheme or port")
  }
  return text
}

private func day(_ setting: ConfigurationValue) throws(InputError) -> Timestamp {
  let text = try setting.text()
  guard let day = Timestamp(day: text) else {
    throw setting.error("\(text.excerpt) is not a date", advice: "write it as YYYY-MM-DD")
  }
  return day
}
