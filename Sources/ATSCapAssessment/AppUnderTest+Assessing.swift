import ATSCapAttribution
package import ATSCapEvidence
import ATSCapFacts
package import ATSCapPolicy

extension AppUnderTest {
  /// Replays a recording against the app's policies.
  package func assess(
    _ recording: Recording, on os: OSRelease, probes: ProbeAnswers = ProbeAnswers()
  ) -> Assessment {
    var assessment = Assessment(fileGaps: recording.gaps)
    var rows = RowMaker(app: self, recording: recording, policies: policies(on: os))
    rows.probes = probes
    assessment.hosts.reserveCapacity(recording.traffic.observations.count)
    // Most hosts have the same cells as others, and sharing them saves a kilobyte for each.
    var cellSets: Set<[Check: Cell]> = []
    for (observation, claim) in claims(in: recording.traffic) {
      let key = observation.key
      switch claim {
      case .app(let bundles, let loader):
        var row = rows.row(for: observation, bundles: bundles, via: loader)
        row.checks = cellSets.insert(row.checks).memberAfterInsert
        assessment.hosts.append(row)
        assessment.hostGaps += observation.gaps.gaps(of: key.host, in: recording)
      case .setAside(let reason) where key.redirectedFrom == nil:
        assessment.setAside.append(
          SetAside(
            host: key.host, reason: reason, flowCount: observation.flowCount,
            hasCleartext: key.tls == nil))
      case .setAside: break
      }
    }
    fileOtherTraffic(of: recording, in: &assessment)
    assessment.trackingDomains = trackers.domains(among: assessment.hosts.map(\.host))
    assessment.captures = summaries(of: recording, os: os)
    return Assessment(merging: [assessment])
  }

  /// Whose each observation is, which the others may help to tell.
  func claims(in traffic: Traffic) -> some Sequence<(Observation, Ownership.Claim)> {
    let clues = traffic.observations.map { self.clues(for: $0.key) }
    return zip(traffic.observations, clues.map(ownership.informed(by: clues).claim))
  }

  /// A redirect or a playlist belongs to whoever made the request that it answers.
  private func clues(for key: Observation.Key) -> Ownership.Clues {
    var clues = Ownership.Clues(
      host: key.redirectedFrom ?? key.host, owner: key.owner, userAgent: key.userAgent,
      isCertificateCheck: key.isCertificateCheck)
    clues.style = key.style
    clues.isFirstParty = parties.party(of: clues.host) == .first
    clues.isKnownToBuild =
      sdks.isInBuild(clues.host) || (key.userAgent != nil && isListedAsOwn(clues.host))
    return clues
  }

  /// An entry for an SDK's host, or for the suffix that a CDN's customers share, proves nothing.
  private func isListedAsOwn(_ host: HostName) -> Bool {
    guard case .entry(let entry) = policies(on: defaultOS)[0].scope(of: host, via: .urlSession),
      !sdks.lists(host), !host.isApples, let domain = host.registrableDomain
    else { return false }
    return HostName(entry.domain).isWithin(domain)
  }

  private func fileOtherTraffic(of recording: Recording, in assessment: inout Assessment) {
    let (traffic, judged) = (recording.traffic, Set(assessment.hosts.map(\.host)))
    // A port scan would give a finding for each address, so strangers are only counted.
    var strangers = traffic.unlistedOthers
    for (key, count) in traffic.others {
      let host = key.name ?? HostName(key.address)
      if case .setAside(let reason) = ownership.claim(Ownership.Clues(host: host, owner: key.owner))
      {
        assessment.setAside.append(
          SetAside(host: host, reason: reason, flowCount: count, hasCleartext: false))
      } else {
        assessment.otherTraffic.append(
          OtherTraffic(
            host: host, port: key.port, transport: key.transport.rawValue,
            flowCount: count))
        let gaps = traffic.otherGaps[key]?.gaps(of: host, in: recording) ?? []
        if key.name != nil || judged.contains(host) {
          assessment.hostGaps += gaps
        } else {
          strangers += gaps.map(\.flowCount).total
        }
      }
    }
    guard strangers > 0 else { return }
    assessment.fileGaps.append(
      FileGap(
        file: recording.name, .flows, count: strangers,
        cause: "lost bytes or reached a limit before a host or protocol was known"))
  }

  /// Says by which rules a file was judged, and whose part of it.
  func note(_ os: OSRelease, in summary: inout CaptureSummary) {
    summary.os = os.description
    summary.processes = judgesAll || ownership.wantedNames.isEmpty ? nil : ownership.wantedNames
    summary.judgedEverything = judgesAll ? true : nil
  }

  private func summaries(of recording: Recording, os: OSRelease) -> [CaptureSummary] {
    guard var first = recording.captures.first else { return [] }
    first.flowCount = recording.traffic.flowCount
    note(os, in: &first)
    if recording.hadKeyLog {
      first.decryptedFlowCount = recording.traffic.decryptedFlows
      first.encryptedFlowCount = recording.traffic.encryptedFlows
    }
    return [first] + recording.captures.dropFirst()
  }
}
