import ATSCapAssessment
import ATSCapConfiguration
import ATSCapFacts

/// The hosts of one group are one host to the baseline and to coverage.
struct HostGroups {
  private let texts: [String]
  private let patterns: HostPatterns

  init(_ texts: [String]) {
    self.texts = texts
    patterns = HostPatterns(texts)
  }

  var isEmpty: Bool { texts.isEmpty }

  /// The first pattern that matches, or else the host itself.
  func name(of host: String) -> String {
    isEmpty ? host : patterns.places(matching: HostName(host)).min().map { texts[$0] } ?? host
  }

  /// With the group in the place of the host. Each entry of the Info.plist stays its own.
  func id(of finding: Finding) -> String {
    guard !isEmpty, let host = finding.host, finding.rule.descriptor.recheck.isOfTraffic else {
      return finding.id
    }
    return finding.id.replacing(":" + host, with: ":" + name(of: host), maxReplacements: 1)
  }

  /// One for each name.
  func rows(of hosts: [HostRow]) -> [String: HostRow] {
    Dictionary(hosts.map { (name(of: $0.host.description), $0) }) { first, second in
      var row = first
      row.merge(second)
      return row
    }
  }
}
