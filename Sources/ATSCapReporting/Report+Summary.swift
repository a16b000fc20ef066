import ATSCapCorrelator
import ATSCapFacts
import ATSCapPolicy

// What the formats say about a run as a whole.

extension Report {
  var isLint: Bool { captures.isEmpty }

  /// True even if a finding about the policy makes the outcome a failure.
  var lacksTraffic: Bool { hosts.isEmpty && !isLint }

  static let noTrafficSentence =
    "None of the app's traffic was found, so nothing about it has been checked."

  /// `ShopDemo 4.2`, or that there is no app.
  var subjectTitle: String {
    guard let app = policy.bundles.first else { return "ATS defaults (no --app given)" }
    return app.name + (app.version.map { " \($0)" } ?? "")
  }

  /// `iOS 26`; several if the captures came from several releases.
  var releases: String { Set(captures.compactMap(\.os)).sorted().listed() }

  /// `2 blocked, 1 excepted, 5 pass`.
  var verdictTally: String {
    let counts = Verdict.allCases.map { verdict in (hosts.count { $0.verdict == verdict }, verdict)
    }
    return counts.filter { $0.0 > 0 }.map { "\($0) \($1.rawValue)" }.joined(separator: ", ")
  }

  /// `2 new errors, 1 new warning, 3 known`, or without a baseline `2 errors, 1 warning`.
  var findingTally: String {
    let prefix = changes == nil ? "" : "new "
    let new = Finding.Severity.allCases.compactMap { severity -> String? in
      let count = findings.count { $0.status == .new && $0.severity == severity }
      return count == 0 ? nil : String(count: count, prefix + severity.rawValue)
    }
    let settled = [Finding.Status.known, .waived].compactMap { status -> String? in
      let count = findings.count { $0.status == status }
      return count == 0 ? nil : "\(count) \(status.rawValue)"
    }
    return ((new.isEmpty ? ["no \(prefix)findings"] : new) + settled).joined(separator: ", ")
  }

  /// `ShopDemo 4.2 on iOS 26`.
  var title: String { subjectTitle + (releases.isEmpty ? "" : " on \(releases)") }

  /// The outcome's grounds, in two sentences.
  var headline: [String] {
    let tally = findingTally.sentenceCased + "."
    if lacksTraffic { return [Self.noTrafficSentence, tally] }
    if isLint { return [tally, "Only the policy was checked, not any traffic."] }
    return [tally, "\(String(count: hosts.count, "host")): \(verdictTally)."]
  }

  /// Findings about no host are under nil.
  var findingsByHost: [String?: [Finding]] { Dictionary(grouping: findings, by: \.host) }
}

extension Changes {
  /// Those that are not empty.
  var nameLists: [(title: String, names: [String])] {
    [("New hosts", newHosts), ("New SDKs", newSDKs), ("Not exercised", hostsNotExercised)]
      .filter { !$0.1.isEmpty }
  }

  /// The baseline's findings that this run lacks. Empty lists are left out.
  var goneFindings: [(title: String, findings: [Finding])] {
    [("Fixed", fixed), ("Not rechecked", notRechecked)].filter { !$0.1.isEmpty }
  }
}
