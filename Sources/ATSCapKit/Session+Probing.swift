import ATSCapAssessment
import ATSCapEvidence
package import ATSCapFacts
package import ATSCapFindings
import ATSCapPolicy

/// What there is to ask of live servers. The asking is the command's, so that this library has no
/// socket.
package struct Survey: Sendable {
  package fileprivate(set) var request = ProbeRequest(wishes: [])
  /// About the recordings that it was made from.
  package fileprivate(set) var warnings: [Warning] = []
  fileprivate var questions: [Question] = []
  /// The recordings, if none of them holds the app's traffic.
  fileprivate var emptyRecordings: [CaptureSummary] = []
}

extension Session {
  /// `named` are the servers that the user gave by URL.
  package func survey(adding named: [ProbeTarget]) throws(InputError) -> Survey {
    try refuseProbesAlone()
    var survey = Survey()
    survey.questions = named.map { Question($0, because: .named, on: os ?? app.defaultOS) }
    let (found, unread) = try mapRecordings { recording, os, _ in
      let assessment = app.assess(recording, on: os)
      let warnings = RecordingWarnings(recording, of: app, assessedAs: assessment).all
      return (
        left: app.questions(leftBy: recording, on: os), assessment: assessment,
        warnings: warnings.filter { $0.kind == .noAppTraffic } + recording.gaps.map(Warning.init)
      )
    }
    survey.questions += found.flatMap(\.left.questions)
    // No finding of a probe repeats these, so they are made anew as plain warnings.
    survey.warnings = (unread.map(Warning.init) + found.flatMap(\.warnings)).map {
      Warning(kind: $0.kind, subject: $0.subject, message: $0.message)
    }
    if named.isEmpty, !found.contains(where: \.assessment.hasTraffic) {
      survey.emptyRecordings = found.flatMap(\.assessment.captures)
    }
    let wishes = survey.questions.grouped(by: \.target).map { target, questions in
      // A later release offers no suite that an earlier one lacks, so its offer suits them all.
      let offers = questions.map { (offers: app.offers(for: $0), rules: $0.os.rules) }
        .max { ($0.offers.count, $0.rules) < ($1.offers.count, $1.rules) }?.offers
      return ProbeRequest.Wish(
        target: target, offers: offers ?? [], isNamed: questions.contains { $0.cause == .named })
    }
    let asked = Set(wishes.map(\.target.host))
    survey.request = ProbeRequest(
      wishes: wishes, skipped: found.flatMap(\.left.skipped).filter { !asked.contains($0.host) })
    return survey
  }

  func refuseProbesAlone() throws(InputError) {
    guard captures.isEmpty, let probe = list.probes.first else { return }
    throw InputError(
      probe, "a probe, which is not the app's traffic",
      advice: "give the recording as the capture, and this file with --probe")
  }

  /// The matrix of what the probe at `path` saw, which the report calls `name`.
  package func report(
    on survey: Survey, probeAt path: String, named name: String, skipped: [SkippedHost]
  ) throws(InputError) -> Report {
    let probe = try Probe(path: path, name: name, settings: reader.settings)
    let unasked = probe.answers.filter { $0.ending == .privateAddress }
    let asked = Set(probe.answers.map(\.target)).subtracting(unasked.map(\.target))
    let questions = survey.questions.filter { asked.contains($0.target) }
    let rows = app.rows(answering: questions, from: probe)
    let lacksHTTPS = zip(questions, rows).map { $0.cause == .cleartext && $1.httpsWorks != true }
    let releases = Set(survey.questions.map(\.os.description)).sorted()
    var summary = probe.summary
    summary.os = releases.isEmpty ? (os ?? app.defaultOS).description : releases.listed()
    var assessment = Assessment()
    assessment.policy = app.outline(on: os ?? app.defaultOS).policy
    assessment.captures = [summary] + survey.emptyRecordings
    assessment.hosts = zip(rows, lacksHTTPS).filter { !$1 }.map(\.0)
    let allSkipped =
      skipped + unasked.map { SkippedHost(host: $0.target.host, reason: .privateAddress) }
    let warnings =
      survey.warnings + probe.warnings + allSkipped.warnings
      + Warning.aboutFailedHTTPS(on: zip(rows, lacksHTTPS).filter(\.1).map(\.0.host))
    var report = Report(merging: [], assessments: [assessment], warnings: warnings)
    // A probe judges servers. The policy's own faults, and waivers that found no use, are left to
    // `analyze`.
    var gate = gate
    gate.settings.forbiddenKeys = []
    gate.apply(to: &report)
    report.warnings.removeAll { $0.kind == .staleWaiver }
    return report
  }
}
