import ATSCapAssessment
import ATSCapAttribution
import ATSCapConfiguration
import ATSCapFacts

/// The accepted runs that a run is compared with, as one.
struct Baseline {
  let name: String
  let groups: HostGroups
  /// Rated by today's settings, so that raising a rule makes no known finding new.
  private(set) var report = Report()
  private let apps: [(file: String, identifier: String?)]

  init?(_ files: [(name: String, report: Report)], groups: HostGroups, settings: GateSettings) {
    guard !files.isEmpty else { return nil }
    name = files.map(\.name).listed()
    self.groups = groups
    apps = files.map { ($0.name, $0.report.policy.bundles.first?.identifier) }
    report.assessment = Assessment(merging: files.map(\.report.assessment))
    report.findings = files.flatMap { _, saved in
      var saved = saved
      saved.rateFindings(by: settings)
      return saved.findings.filter { $0.rule.descriptor.recheck != .comparison }
    }
  }

  /// The ids of those that the baseline has, and that are no worse now.
  func knownFindings(of run: Report) -> Set<String> {
    // A waived finding is not known, or a waiver's expiry would change nothing.
    let accepted = report.findings.filter { $0.status != .waived }
    let severities = Dictionary(
      accepted.map { (groups.id(of: $0), $0.severity) }, uniquingKeysWith: min)
    let worse = run.findingsWorse(than: withRows(for: run.hosts))
    let known = run.findings.filter { finding in
      severities[groups.id(of: finding)].map { $0 <= finding.severity } == true
        && !worse.contains(finding.id)
    }
    return Set(known.map(\.id))
  }

  func warnings(about run: Report) -> [Warning] {
    let identifier = run.policy.bundles.first?.identifier
    let strangers = apps.compactMap { file, theirs -> Warning? in
      guard let identifier, let theirs, theirs != identifier else { return nil }
      return Warning(
        .otherBaseline, about: file,
        "The baseline \(file) is of another app: \(theirs), not \(identifier).")
    }
    let patterns = rotatingPatterns(in: run)
    guard !patterns.isEmpty else { return strangers }
    let list = (run.settings.hostGroups + patterns).map { "\"\($0)\"" }.joined(separator: ", ")
    return strangers + [
      Warning(
        .rotatingHosts, about: list,
        "Sibling hosts take turns between runs. To count them as one, put this in the configuration: \"hostGroups\": [\(list)]"
      )
    ]
  }

  /// Each of `hosts` gets the row of its whole group.
  func withRows(for hosts: [HostRow]) -> Report {
    guard !groups.isEmpty else { return report }
    let rows = groups.rows(of: report.hosts)
    var aliased = report
    aliased.assessment.hosts = hosts.compactMap { today in
      var row = rows[groups.name(of: today.host.description)]
      row?.host = today.host
      return row
    }
    return aliased
  }

  /// Those under which a host went, and another came.
  private func rotatingPatterns(in run: Report) -> [String] {
    guard let changes = run.changes else { return [] }
    let gone = Set(changes.hostsNotExercised.compactMap { HostName($0).family })
    return Set(
      changes.newHosts.compactMap { HostName($0).family }.filter(gone.contains).map(\.pattern)
    ).sorted()
  }
}

private struct HostFamily: Hashable {
  let pattern: String
  var stem = ""
}

extension HostName {
  /// Directly under a registered domain, `api` and `www` are no siblings, but `img1` and `img2` are.
  fileprivate var family: HostFamily? {
    if let address {
      return address.v4 == nil
        ? nil : HostFamily(pattern: "\(AddressRange(address, prefixLength: 96 + 24).base)/24")
    }
    guard let parent = lineage.dropFirst().first.map(HostName.init),
      let domain = parent.registrableDomain
    else { return nil }
    let stem = description.prefix { $0 != "." && $0 != "-" }.filter { !$0.isNumber }
    return HostFamily(pattern: "*.\(parent)", stem: domain == parent.description ? stem : "")
  }
}
