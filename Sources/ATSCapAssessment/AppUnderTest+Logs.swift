import ATSCapAttribution
import ATSCapEvidence
package import ATSCapFacts
package import ATSCapPolicy

extension AppUnderTest {
  /// Stands for a host that a log hides. No entry and no list holds it (RFC 6761, section 6.4).
  private static let hiddenHost = HostName("hidden.invalid")

  /// Takes the app's refusals from a log. A refused cleartext URL is a load too, and makes a row.
  package func assess(_ log: DeviceLog, on os: OSRelease, probes: ProbeAnswers) -> Assessment {
    var assessment = Assessment(fileGaps: log.gaps)
    assessment.captures = [summary(of: log, os: os)]
    let policies = policies(on: os)
    let recording = Recording(captures: assessment.captures, traffic: Traffic())
    var rows = RowMaker(app: self, recording: recording, policies: policies)
    rows.probes = probes
    for refusal in log.refusals {
      guard case .app(let bundles, let claimed) = claim(process: refusal.process, to: refusal.host),
        let index = bundles.first
      else { continue }
      let loader = refusal.isWebContent ? .webView : claimed
      var loads = RefusedLoads(
        host: refusal.host, cause: .known(refusal.cause), count: refusal.count,
        first: recording.citation(of: Moment(frame: refusal.line)))
      loads.bundle = index == 0 ? nil : build?.executables[index].name
      loads.delegate = refusal.process.flatMap { isAnyApps($0) ? $0 : nil }
      (loads.isProven, loads.failedChecks) = (refusal.isProven, refusal.failedChecks.sorted())
      loads.url = refusal.url
      if let url = refusal.url { remember(valuesIn: url) }
      // Without the app, the policy that the device went by is not known.
      loads.contradictsPolicy =
        build != nil && loads.isCertain && Self.admits(refusal, via: loader, policies[index])
      assessment.refusals.append(loads)
      guard refusal.cause == .cleartext, loads.isCertain, let host = refusal.host else { continue }
      var row = rows.row(
        for: Observation(refusedCleartextTo: host, line: refusal.line), bundles: [index],
        via: loader)
      (row.stacks, row.examples) = ([.known(.apple)], [])
      assessment.hosts.append(row)
    }
    return Assessment(merging: [assessment])
  }

  /// The refusals that are the system's or another app's.
  package func setAsideRefusals(in log: DeviceLog) -> [Refusal] {
    log.refusals.filter {
      if case .setAside = claim(process: $0.process, to: $0.host) { true } else { false }
    }
  }

  /// A log that names no process is Xcode's console, which shows only the app that it runs.
  private func claim(process: String?, to host: HostName?) -> Ownership.Claim {
    guard let process else { return .app(bundles: [0], via: .urlSession) }
    return ownership.claim(
      Ownership.Clues(host: host ?? Self.hiddenHost, owner: ProcessOwner(process: process)))
  }

  /// Whether it loads URLs for every app, and the user did not ask for all of that to be judged.
  private func isAnyApps(_ process: String) -> Bool {
    ProcessOwner(process: process).isDelegate && !judgesAll
      && !ownership.wantedNames.contains(process)
  }

  private func summary(of log: DeviceLog, os: OSRelease) -> CaptureSummary {
    var summary = CaptureSummary(
      name: log.name, format: "log", origin: .log, packetCount: log.lineCount)
    note(os, in: &summary)
    summary.holdsAppLines =
      log.hasAnonymousMessages
      || log.processes.contains {
        if case .app = claim(process: $0, to: nil) { !isAnyApps($0) } else { false }
      }
    return summary
  }

  private static func admits(_ refusal: Refusal, via loader: Loader, _ policy: Policy) -> Bool {
    // A hidden host could be under any entry.
    guard refusal.host != nil || policy.exceptions.isEmpty else { return false }
    let host = refusal.host ?? hiddenHost
    switch refusal.cause {
    case .cleartext:
      return policy.judge(Load(host: host, via: loader, tls: nil)).verdict != .blocked
    case .certificate:
      guard refusal.host != nil, !policy.hasPins(for: host) else { return false }
      if case .off = policy.scope(of: host, via: loader) { return true }
      return !refusal.failedChecks.isDisjoint(with: [.leafPin, .issuerPin])
    case .systemTrust, .version, .handshake: return false
    }
  }
}
