import ATSCapAssessment
import ATSCapConfiguration
import ATSCapFacts
import ATSCapPolicy

/// The findings that only a team's settings or a baseline can raise.
extension Report {
  /// `others` are the policies of the reports that this one was merged from, which may differ.
  func forbiddenKeyFindings(alsoIn others: [PolicySummary]) -> [Finding] {
    let forbidden = Set(
      (settings.forbiddenKeys + (settings.isStrict ? [.arbitraryLoads] : [])).map(\.rawValue))
    guard !forbidden.isEmpty else { return [] }
    let bundles = ([assessment.policy] + others).flatMap { $0.bundles.enumerated() }
    return bundles.flatMap { index, bundle in
      bundle.relaxingKeys.filter { forbidden.contains($0.key) }.map { use in
        let name = index == 0 ? nil : bundle.name
        let place = (use.domain.map { " for \($0)" } ?? "") + (name.map { " in \($0)" } ?? "")
        let effect =
          use.isCertain
          ? "relaxes ATS\(place)"
          : "may relax ATS\(place), through a build variable or a variant for some devices"
        var finding = Finding(
          .forbiddenKey, host: use.domain, details: [use.key, name],
          message: "\(use.key) is forbidden, and \(effect).")
        (finding.bundle, finding.key) = (bundle.name, use.key)
        finding.location = bundle.location(line: use.line)
        return finding
      }
    }.uniqued(by: \.id)
  }

  func comparisonFindings(groups: HostGroups) -> [Finding] {
    guard let changes else { return [] }
    let rows = Dictionary(grouping: assessment.hosts, by: \.sdk?.name)
    var findings = changes.newSDKs.map { name in
      let hosts = rows[name]?.map(\.host.description).listed(limit: 3)
      var finding = Finding(
        .newSDK, host: nil, details: [name],
        message: "\(name) is not in the baseline" + (hosts.map { ", and talks to \($0)." } ?? "."))
      finding.sdk = name
      finding.evidence = rows[name]?.first?.examples.first?.first
      return finding
    }
    let missed = Set(changes.hostsNotExercised.map(groups.name)).count
    let reached = Set(
      Set(assessment.hosts.map(\.host.description)).subtracting(changes.newHosts).map(groups.name)
    ).count
    let minimum = settings.minimumCoverage ?? GateSettings.defaultCoverage
    if missed > 0, Double(reached) / Double(reached + missed) < minimum {
      findings.append(
        Finding(
          .lostCoverage, host: nil,
          message:
            "This run reached \(reached) of the baseline's \(String(count: reached + missed, "host")), and the minimum is \(Int((minimum * 100).rounded()))%."
        ))
    }
    return findings
  }
}

private struct KeyUse {
  /// By its documented name, however the Info.plist spells it.
  let key: String
  var domain: String?
  let line: Int?
  var isCertain = true
}

extension PolicySummary.Bundle {
  fileprivate var relaxingKeys: [KeyUse] {
    let global = (openKeys + [localNetworking].compactMap(\.self)).map {
      KeyUse(key: $0.key, line: $0.line)
    }
    let ofEntries = exceptions.filter { !$0.relaxes.isEmpty }.flatMap { entry in
      let keys =
        [.exceptionDomains] + entry.relaxes.keys.map(\.key)
        + (entry.includesSubdomains ? [ATSKey.includesSubdomains] : [])
      return keys.map { KeyUse(key: $0.rawValue, domain: entry.domain, line: entry.line) }
    }
    return global + ofEntries
      + possibleKeys.map { KeyUse(key: $0.key, line: $0.line, isCertain: false) }
  }
}
