import ATSCapAssessment
import ATSCapConfiguration
import ATSCapFacts
import ATSCapPolicy

/// The findings that only a team's settings or a baseline can raise.
extension Report {
  var forbiddenKeyFindings: [Finding] {
    let forbidden = Set(
      (settings.forbiddenKeys + (settings.isStrict ? [.arbitraryLoads] : [])).map(\.rawValue))
    guard !forbidden.isEmpty else { return [] }
    return assessment.policy.bundles.enumerated().flatMap { index, bundle in
      bundle.relaxingKeys.filter { forbidden.contains($0.key) }.map { key, domain, line in
        let name = index == 0 ? nil : bundle.name
        let place = (domain.map { " for \($0)" } ?? "") + (name.map { " in \($0)" } ?? "")
        var finding = Finding(
          .forbiddenKey, host: domain, details: [key, name],
          message: "\(key) is forbidden, and relaxes ATS\(place).")
        (finding.bundle, finding.key) = (bundle.name, key)
        finding.location = bundle.location(line: line)
        return finding
      }
    }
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

extension PolicySummary.Bundle {
  /// By their documented names, however the Info.plist spells them.
  fileprivate var relaxingKeys: [(key: String, domain: String?, line: Int?)] {
    (openKeys + [localNetworking].compactMap(\.self)).map { ($0.key, nil, $0.line) }
      + exceptions.filter { !$0.relaxes.isEmpty }.flatMap { entry in
        let keys =
          [.exceptionDomains] + entry.relaxes.keys.map(\.key)
          + (entry.includesSubdomains ? [ATSKey.includesSubdomains] : [])
        return keys.map { ($0.rawValue, entry.domain, entry.line) }
      }
  }
}
