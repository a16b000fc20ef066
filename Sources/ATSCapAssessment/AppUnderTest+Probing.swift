import ATSCapAttribution
package import ATSCapEvidence
package import ATSCapFacts
package import ATSCapPolicy

/// A server that is worth a probe, and how the app would load from it.
package struct Question: Hashable, Sendable {
  package enum Cause: Sendable {
    case named
    case leftInDoubt
    /// The app uses HTTP, so what is wrong with the host's HTTPS is no fault of the app's.
    case cleartext
  }

  package let target: ProbeTarget
  package let cause: Cause
  package let os: OSRelease
  var bundles = [0]
  var loader = Loader.urlSession
  var stack = NetworkStack.unknown

  package init(_ target: ProbeTarget, because cause: Cause, on os: OSRelease) {
    self.target = target
    self.cause = cause
    self.os = os
  }
}

extension AppUnderTest {
  /// The app's servers that the recording leaves in doubt, and the hosts that are not to be asked.
  package func questions(leftBy recording: Recording, on os: OSRelease) -> (
    questions: [Question], skipped: [SkippedHost]
  ) {
    let maker = RowMaker(app: self, recording: recording, policies: policies(on: os))
    var (questions, skipped) = ([Question](), [SkippedHost]())
    var rows: [ProbeTarget: HostRow] = [:]
    for (observation, claim) in claims(in: recording.traffic) {
      let (host, target) = (observation.key.host, observation.probeTarget)
      guard case .app(let bundles, let loader) = claim else {
        skipped.append(SkippedHost(host: host, reason: .setAside))
        continue
      }
      let row = maker.row(for: observation, bundles: bundles, via: loader)
      let isCleartext = observation.key.tls == nil
      guard observation.canBeProbed else {
        if isCleartext || row.isInDoubt {
          skipped.append(SkippedHost(host: host, reason: .nameUnknown))
        }
        continue
      }
      var question = Question(target, because: isCleartext ? .cleartext : .leftInDoubt, on: os)
      question.bundles = bundles
      question.loader = row.examples.first?.via ?? loader
      question.stack = row.stacks.first?.known ?? .unknown
      questions.append(question)
      if !isCleartext { rows[target, default: HostRow(host: host)].merge(row) }
    }
    // A host that other processes share with the app is not set aside as a whole.
    let apps = Set(questions.map(\.target.host))
    return (
      questions.filter { $0.cause == .cleartext || rows[$0.target]?.isInDoubt == true }
        .uniqued(by: \.self),
      skipped.filter { !apps.contains($0.host) }
    )
  }

  package func offers(for question: Question) -> [TLSOffer] {
    let policies = policies(on: question.os)
    // The strictest policy has the most steps.
    return question.bundles.map { policies[$0].offers(to: question.target.host) }
      .max { $0.count < $1.count } ?? []
  }

  /// What `probe` alone says of each question's server.
  package func rows(answering questions: [Question], from probe: Probe) -> [HostRow] {
    let recording = Recording(captures: [probe.summary], traffic: Traffic())
    let answers = ProbeAnswers([probe])
    return questions.map { question in
      var maker = RowMaker(app: self, recording: recording, policies: policies(on: question.os))
      maker.probes = answers
      var row = maker.row(
        for: Observation(unseen: question.target, stack: question.stack),
        bundles: question.bundles, via: question.loader)
      row.examples.removeAll { $0.first.time == nil }
      if question.cause == .cleartext { row.httpsWorks = row.showsSoundHTTPS }
      return row
    }
  }
}

extension HostRow {
  fileprivate var isInDoubt: Bool {
    checks.values.contains(where: \.isOpenToProbe) || caveats.contains(.known(.widerOffer))
  }
}
