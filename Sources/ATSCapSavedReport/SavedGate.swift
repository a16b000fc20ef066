import ATSCapConfiguration
import ATSCapFacts
import ATSCapPolicy

struct SavedGate: Codable {
  struct Override: Codable {
    let rule: Open<Rule>
    let severity: GateSettings.Level
  }

  let isStrict: Bool
  let rules: [Override]
  let forbiddenKeys: [String]
  let minimumCoverage: Double?
  let hostGroups: [String]

  init(_ settings: GateSettings) {
    isStrict = settings.isStrict
    rules = settings.rules.sorted { $0.key < $1.key }.map { Override(rule: $0, severity: $1) }
    forbiddenKeys = settings.forbiddenKeys.map(\.rawValue)
    minimumCoverage = settings.minimumCoverage
    hostGroups = settings.hostGroups
  }

  var restored: GateSettings {
    var settings = GateSettings()
    (settings.isStrict, settings.hostGroups) = (isStrict, hostGroups)
    settings.rules = Dictionary(rules.map { ($0.rule, $0.severity) }, uniquingKeysWith: min)
    settings.forbiddenKeys = forbiddenKeys.compactMap(ATSKey.init)
    settings.minimumCoverage = minimumCoverage.map { min(max($0, 0), 1) }
    return settings
  }
}
