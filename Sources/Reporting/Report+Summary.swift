import ATSPolicy
import Attribution
import Correlator
import Facts

// What the formats for sharing say about a run as a whole.

extension Report {
  var isLint: Bool { captures.isEmpty }

  /// True even if a finding about the policy makes the outcome a failure.
  var lacksTraffic: Bool { hosts.isEmpty && !isLint }

  static let noTrafficSentence =
    "None of the app's traffic was found, so nothing about it has been checked."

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

extension Finding {
  /// `leak: idfa`, without the host.
  var label: String {
    rule.rawValue + ((defect?.rawValue ?? leak?.rawValue ?? key).map { ": \($0)" } ?? "")
  }
}

extension Finding.Waiver {
  var sentence: String { "Waived" + (expires.map { " until \($0)" } ?? "") + ": \(reason)" }
}

extension Finding.Location {
  /// `Shop.ipa (Payload/Shop.app/Info.plist), line 21`.
  var phrase: String {
    file + (pathInArchive.map { " (\($0))" } ?? "") + (line.map { ", line \($0)" } ?? "")
  }
}

extension BlindSpotSummary {
  var sentence: String { "\(explanation). \(remedy)." }
}

extension String {
  var sentenceCased: String { prefix(1).uppercased() + dropFirst() }

  /// A message in pieces, with the backticks taken from around the commands that it suggests.
  var commandSpans: [(text: String, isCommand: Bool)] {
    let spans = unicodeScalars.split(separator: "`", omittingEmptySubsequences: false).enumerated()
      .map { (text: String($1), isCommand: !$0.isMultiple(of: 2)) }
    let areCommands = zip(spans, spans.dropFirst()).allSatisfy { left, right in
      left.isCommand
        ? right.text.utf8.first == UInt8(ascii: " ")
        : left.text.utf8.last == UInt8(ascii: " ") && right.text.hasPrefix("nscurl ")
    }
    return areCommands && !spans.count.isMultiple(of: 2) ? spans : [(self, false)]
  }
}
