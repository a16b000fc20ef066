import ATSCapFacts
import ATSCapFindings
import ATSCapPolicy

// What the formats say about a run as a whole.

extension Report {

  static let noTrafficSentence =
    "None of the app's traffic was found, so nothing about it has been checked."

  var noTrafficReason: String {
    assessment.hasAppLog
      ? "None of the app's traffic was recorded, and a log shows only what was refused."
      : Self.noTrafficSentence
  }

  /// `ShopDemo 4.2`, or that there is no app.
  var subjectTitle: String {
    guard let app = assessment.policy.bundles.first else { return "ATS defaults (no --app given)" }
    return app.name + (app.version.map { " \($0)" } ?? "")
  }

  /// `iOS 26`; several if the captures came from several releases.
  var releases: String { Set(assessment.captures.compactMap(\.os)).sorted().listed() }

  /// `2 blocked, 1 excepted, 5 pass`.
  var verdictTally: String {
    let counts = Verdict.allCases.map { verdict in
      (assessment.hosts.count { $0.verdict == verdict }, verdict)
    }
    return counts.filter { $0.0 > 0 }.map { "\($0) \($1.rawValue)" }.joined(separator: ", ")
  }

  /// `2 new errors, 1 new warning, 3 known`, or without a baseline `2 errors, 1 warning`. One
  /// host's one problem counts once.
  var findingTally: String {
    let findings = actionItems.map(\.finding)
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

  /// The outcome's grounds, in a few sentences.
  var headline: [String] {
    let tally = findingTally.sentenceCased + "."
    if assessment.lacksTraffic { return [noTrafficReason, tally] + reservations }
    if assessment.isLint { return [tally, "Only the policy was checked, not any traffic."] }
    return [tally, coverage].compactMap(\.self) + reservations
  }

  /// What many files have in common is said once.
  var foldedNotices: [String] {
    warnings.filter { !$0.repeatsFinding }.grouped(by: \.kind).flatMap { kind, alike in
      let isOfEachFile =
        kind == .guessedOwner || kind == .noClock || kind == .privateRelay || kind == .keyLog
        || kind == .noAppTraffic
      guard isOfEachFile, alike.count > 1 else {
        return alike.prefix(5).map(\.message)
          + (alike.count > 5 ? ["And \(alike.count - 5) more of that kind."] : [])
      }
      return ["\(alike[0].message) Likewise for \(String(count: alike.count - 1, "more file"))."]
    }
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
