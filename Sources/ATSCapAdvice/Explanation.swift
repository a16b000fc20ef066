package import ATSCapPolicy

/// What ATS does with one described load, and why.
package struct Explanation: Sendable {
  package let load: Load
  package let os: OSRelease
  package let judgement: Judgement

  package init(of load: Load, under policy: Policy) {
    self.load = load
    os = policy.os
    judgement = policy.judge(load)
  }

  /// Which part of the policy applies, as a clause.
  package var scope: String {
    switch judgement.scope {
    case .outside(let reason): Decision(reason: reason).description
    case .entry(let entry) where entry.isBuiltIn:
      "the system's own entry for \(entry.domain) decides"
    case .entry(let entry): "the entry for \(entry.domain) alone decides"
    case .off(let setting): Decision(reason: .turnsATSOff, key: setting.key).description
    case .defaults: "no entry matches, so ATS's defaults apply"
    }
  }

  /// The entry that would admit a blocked load.
  package var missingException: Relaxation? {
    let shortfalls = judgement.shortfalls
    guard shortfalls.contains(where: { $0.verdict == .blocked && $0.remedy != nil }) else {
      return nil
    }
    return Relaxation(covering: shortfalls.compactMap { $0.remedy ?? $0.reliesOn })
  }

  /// As sentences without their full stops.
  package var caveats: [String] {
    judgement.caveats.sorted().map(\.explanation)
      + Set(judgement.cells.values.compactMap(\.blindSpot)).sorted().map(\.explanation)
  }
}
