import ATSCapAssessment
import ATSCapAttribution
import ATSCapEvidence
import ATSCapFacts
import ATSCapFindings
import ATSCapPolicy

// How much the outcome rests on.

extension Report {
  var unverifiedCount: Int { assessment.hosts.count(where: \.hasUnknownCheck) }

  /// Whether a pass leaves nothing in doubt.
  var isSettled: Bool { unverifiedCount == 0 && reservations.isEmpty }

  /// `10 of 13 hosts verified, 3 unverified.`
  var coverage: String? {
    let (all, unverified) = (assessment.hosts.count, unverifiedCount)
    guard all > 0 else { return nil }
    return "\(all - unverified) of \(String(count: all, "host")) verified"
      + (unverified == 0 ? "." : ", \(unverified) unverified.")
  }

  /// What the outcome leaves out.
  var reservations: [String] {
    let unread = assessment.unreadRecordings
    let partial = Set(assessment.hostGaps.map(\.host)).count
    let damaged = Set(assessment.fileGaps.map(\.file)).subtracting(unread).count
    let parts = [(partial, "host"), (damaged, "file")].filter { $0.0 > 0 }.map {
      String(count: $0, $1)
    }
    return [
      contradictionSentence,
      assessment.lacksAnswers ? "No server answered the probe." : nil,
      unread.isEmpty ? nil : "\(String(count: unread.count, "recording")) could not be read.",
      parts.isEmpty ? nil : "Not fully read: \(parts.listed()).",
      guessSentence,
    ].compactMap(\.self)
  }

  var guessSentence: String? {
    let guessed = Set(assessment.setAside.filter(\.reason.isGuess).map(\.host)).count
    let cleartext = assessment.guessedCleartext.count
    guard guessed > 0 else { return nil }
    return "\(String(count: guessed, "host")) set aside on a guess"
      + (cleartext == 0 ? "" : ", \(cleartext) with cleartext") + "; --all judges them too."
  }

  static let settlingLead = "To settle the unverified, run this, then add --probe probe.pcapng:"

  /// Nil unless a probe could verify some host.
  var settlingCommand: String? {
    let recordings = assessment.captures.filter { $0.origin == .packets || $0.origin == .proxy }
    guard !recordings.isEmpty, assessment.hosts.contains(where: \.awaitsProbe) else { return nil }
    let app = assessment.policy.bundles.first?.file.replacing(
      /\.app\/(Contents\/)?Info\.plist$/, with: ".app")
    let os = recordings.first?.os.flatMap(OSRelease.init).flatMap {
      $0.number == OSRelease.newest.number ? nil : $0
    }
    let words =
      ["atscap", "probe"] + Self.paths(covering: recordings.map(\.name))
      + (app.map { ["--app", $0] } ?? [])
      + (os.map { ["--os", "\($0.platform)\($0.number)".lowercased()] } ?? [])
      + (recordings.contains { $0.judgedEverything == true } ? ["--all"] : []) + probeOptions + [
        "-o", "probe.pcapng",
      ]
    return words.map(\.shellWord).joined(separator: " ")
  }

  /// Many files are named by the folders that hold them.
  private static func paths(covering names: [String]) -> [String] {
    let paths = names.uniqued(by: \.self).map { $0.hasPrefix("-") ? "./" + $0 : $0 }
    guard paths.count > 3 else { return paths }
    let folders = paths.map {
      Array($0.split(separator: "/", omittingEmptySubsequences: false).dropLast())
    }.uniqued(by: \.self)
    // Paths that begin differently have no folder in common, not even the current one.
    let chosen =
      folders.count <= 3
      ? folders
      : folders.grouped(by: \.first).map { _, alike in
        alike.reduce(alike[0]) { zip($0, $1).prefix { $0 == $1 }.map(\.0) }
      }
    return chosen.map { $0.isEmpty ? "." : $0.joined(separator: "/") + "/" }
  }
}

extension HostRow {
  fileprivate var awaitsProbe: Bool {
    probe == nil && !host.isLocal && checks.values.contains(where: \.isOpenToProbe)
  }
}

extension String {
  /// Quoted unless every shell reads it as it is.
  fileprivate var shellWord: String {
    let isPlain =
      !isEmpty && allSatisfy { $0.isASCII && ($0.isLetter || $0.isNumber || "-_./".contains($0)) }
    return isPlain ? self : "'" + replacing("'", with: #"'\''"#) + "'"
  }
}
