import ATSCapAssessment
import ATSCapFacts
import ATSCapPolicy

/// Exceptions that the traffic did not use, or used less of than they allow.
struct UsageFindings {
  let report: Report

  var all: [Finding] {
    guard report.hasTraffic else { return [] }
    return report.policy.bundles.enumerated().flatMap { index, bundle in
      let name = index == 0 ? nil : bundle.name
      var users: [String: [HostRow]] = [:]
      for row in report.hosts {
        for use in row.policyUses where use.bundle == name {
          users[use.domain ?? use.key ?? "", default: []].append(row)
        }
      }
      let scope = BundleUsage(bundle: bundle, name: name)
      return bundle.openKeys.compactMap { scope.finding(for: $0, users: users[$0.key] ?? []) }
        + bundle.exceptions.flatMap { scope.findings(for: $0, users: users[$0.domain] ?? []) }
    }
  }
}

private struct BundleUsage {
  let bundle: PolicySummary.Bundle
  /// Nil for the app itself.
  let name: String?

  private var suffix: String { name.map { " in \($0)" } ?? "" }

  func finding(for open: PolicySummary.Key, users: [HostRow]) -> Finding? {
    guard !users.isEmpty else {
      return finding(
        .unusedException, host: nil, key: open.key, line: open.line,
        "\(open.key)\(suffix) applied to none of the recorded loads.")
    }
    let needy = users.filter { row in
      row.shortfalls.contains { $0.bundle == name && $0.decision.key == open.key }
    }
    // Which pages and streams a user will open is not something that a recording can bound.
    guard needy.isEmpty || open.key == ATSKey.arbitraryLoads.rawValue else { return nil }
    let need =
      needy.isEmpty
      ? "none of the recorded loads needs it"
      : "the recorded traffic needs it only for \(needy.map(\.host.description).listed(limit: 3))"
    return finding(
      .broadException, host: nil, key: open.key, line: open.line,
      "\(open.key)\(suffix) turns ATS off, and \(need).")
  }

  func findings(for entry: PolicySummary.Entry, users: [HostRow]) -> [Finding] {
    let subject = "The entry for \(entry.domain)\(suffix)"
    guard !users.isEmpty else {
      return [
        finding(
          .unusedException, host: entry.domain, key: nil, line: entry.line,
          "\(subject) matched none of the recorded loads.")
      ]
    }
    // A key that falls short of what a blocked load needs is not too broad.
    let shortfalls = users.flatMap(\.shortfalls).filter {
      $0.bundle == name && $0.decision.domain == entry.domain
    }
    let needed = Relaxation(covering: shortfalls.compactMap { $0.reliesOn ?? $0.remedy })
    // A handshake that was not seen may need any TLS key.
    let sawHandshakes = !users.contains(where: \.hidesHandshake)
    var findings = entry.relaxes.keys.filter {
      !needed.covers($0.alone) && (sawHandshakes || $0.key == .insecureLoads)
    }.map { spare in
      let enough =
        spare.key == .minimumVersion ? needed.minimumVersion.map { "\($0.name) would do" } : nil
      return finding(
        .broadException, host: entry.domain, key: spare.key.rawValue, line: entry.line,
        "\(subject) sets \(spare.key.rawValue) = \(spare.value), and \(enough ?? "none of the recorded loads needs it")."
      )
    }
    if entry.includesSubdomains, !entry.relaxes.isEmpty,
      users.map(\.host.description) == [entry.domain]
    {
      let key = ATSKey.includesSubdomains.rawValue
      findings.append(
        finding(
          .broadException, host: entry.domain, key: key, line: entry.line,
          "\(subject) sets \(key), and no subdomain was contacted."))
    }
    return findings
  }

  private func finding(_ rule: Rule, host: String?, key: String?, line: Int?, _ message: String)
    -> Finding
  {
    var finding = Finding(rule, host: host, details: [key, name], message: message)
    finding.bundle = bundle.name
    finding.key = key
    finding.location = bundle.location(line: line)
    return finding
  }
}
