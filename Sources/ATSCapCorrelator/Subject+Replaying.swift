import ATSCapAttribution
import ATSCapFacts
package import ATSCapPolicy

extension Subject {
  /// Replays a recording against the app's policies.
  package func report(on recording: Recording, os: OSRelease) -> Report {
    let policies = policies(on: os)
    var report = outline(policies: policies, os: os)
    let rows = RowMaker(subject: self, recording: recording, policies: policies)
    var guessed = 0
    for observation in recording.traffic.observations {
      let key = observation.key
      if !ownership.isCertain(key.owner) { guessed += observation.flowCount }
      // A redirect belongs to whoever made the request that it answers.
      var clues = Ownership.Clues(
        host: key.redirectedFrom ?? key.host, owner: key.owner, userAgent: key.userAgent,
        isCertificateCheck: key.isCertificateCheck)
      clues.isAppsHost = parties.party(of: clues.host) == .first || sdks.isInBuild(clues.host)
      switch ownership.claim(clues) {
      case .app(let bundles, let loader):
        report.hosts.append(rows.row(for: observation, bundles: bundles, via: loader))
      case .setAside(let reason) where key.redirectedFrom == nil:
        report.setAside.append(
          SetAside(
            host: key.host.description, reason: reason, flowCount: observation.flowCount,
            hasCleartext: key.tls == nil))
      case .setAside: break
      }
    }
    fileOtherTraffic(of: recording.traffic, in: &report)
    report.trackingDomains = trackers.domains(among: report.hosts.map { HostName($0.host) })
    report.captures = summaries(of: recording, os: os)
    report.warnings += recording.warnings
    report.warnings +=
      RecordingWarnings(
        recording: recording, subject: self, guessedFlows: guessed,
        hasAppTraffic: !report.hosts.isEmpty
      ).all
    return Report(merging: [report])
  }

  private func fileOtherTraffic(of traffic: Traffic, in report: inout Report) {
    for (key, count) in traffic.others {
      let host = key.name ?? HostName(key.address)
      if case .setAside(let reason) = ownership.claim(Ownership.Clues(host: host, owner: key.owner))
      {
        report.setAside.append(
          SetAside(host: host.description, reason: reason, flowCount: count, hasCleartext: false))
      } else {
        report.otherTraffic.append(
          OtherTraffic(
            host: host.description, port: key.port, transport: key.transport.rawValue,
            flowCount: count))
      }
    }
  }

  private func summaries(of recording: Recording, os: OSRelease) -> [CaptureSummary] {
    guard var first = recording.captures.first else { return [] }
    first.flowCount = recording.traffic.flowCount
    first.os = os.description
    first.processes = judgesAll || ownership.wantedNames.isEmpty ? nil : ownership.wantedNames
    first.judgedEverything = judgesAll ? true : nil
    if recording.hadKeyLog {
      first.decryptedFlowCount = recording.traffic.decryptedFlows
      first.encryptedFlowCount = recording.traffic.encryptedFlows
    }
    return [first] + recording.captures.dropFirst()
  }
}
