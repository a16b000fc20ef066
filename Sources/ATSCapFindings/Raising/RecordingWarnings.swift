package import ATSCapAssessment
import ATSCapAttribution
package import ATSCapEvidence
import ATSCapFacts
import ATSCapPolicy

/// What a reader should know about a recording before believing its matrix.
package struct RecordingWarnings {
  private let recording: Recording
  private let app: AppUnderTest
  private let assessment: Assessment

  package init(_ recording: Recording, of app: AppUnderTest, assessedAs assessment: Assessment) {
    self.recording = recording
    self.app = app
    self.assessment = assessment
  }

  package var all: [Warning] {
    let messages: [(Warning.Kind, String?)] = [
      (.noAppTraffic, noAppTraffic), (.probeAsCapture, probeFlows), (.privateRelay, privateRelay),
      (.intercepted, interception),
      (.limitReached, limits),
      (.noClock, noClock), (.keyLog, keyLog),
      (.guessedOwner, guessedOwner),
    ]
    return messages.compactMap { kind, message in
      message.map { Warning(kind, about: recording.identity, "\(recording.name): \($0)") }
    } + gaps
  }

  private var traffic: Traffic { recording.traffic }

  private var processes: [String] {
    let owners = traffic.observations.map(\.key.owner) + traffic.others.keys.map(\.owner)
    return Set(owners.compactMap { $0?.name }).sorted()
  }

  private var noAppTraffic: String? {
    guard !assessment.hasTraffic else { return nil }
    guard recording.captures.contains(where: { $0.packetCount > 0 }) else {
      return "holds no packets."
    }
    if traffic.observations.isEmpty, !recording.narrowing.isEmpty {
      let what = traffic.flowCount == 0 ? "flow" : "TLS, QUIC or HTTP traffic"
      return
        "no \(what) is left by \(recording.narrowing.listed()). `atscap flows` shows what the file holds."
    }
    guard !traffic.observations.isEmpty else {
      return "holds no TLS, QUIC or HTTP traffic that could be judged."
    }
    let wanted = app.ownership.wantedNames
    let whose = wanted.isEmpty ? "any app" : wanted.listed(limit: 3, conjunction: "or")
    guard !processes.isEmpty else {
      return "seems to hold no traffic of \(whose). To judge all of it, give --all."
    }
    return
      "holds no traffic of \(whose). Its processes are \(processes.listed(limit: 40)). Name one with --process, or give --all."
  }

  private var probeFlows: String? {
    guard traffic.probeFlows > 0 else { return nil }
    return
      "holds \(String(count: traffic.probeFlows, "connection")) of a probe, which is not the app's traffic. To use a probe, give it with --probe."
  }

  private var privateRelay: String? {
    let hosts = traffic.observations.map(\.key.host) + traffic.others.keys.compactMap(\.name)
    guard hosts.contains(where: \.isPrivateRelay) else { return nil }
    return
      "iCloud Private Relay was on. It carries apps' cleartext HTTP and DNS, so the capture cannot show them. Turn it off and record again."
  }

  private var interception: String? {
    let proxies = Set(traffic.observations.compactMap { $0.key.tls?.chain?.interceptor }).sorted()
    guard !proxies.isEmpty else { return nil }
    return
      "\(proxies.listed()) intercepted TLS. Where its certificate was seen, TLS verdicts are withheld; other handshakes may be the proxy's too."
  }

  private var limits: String? {
    guard !traffic.crowdedHosts.isEmpty else { return nil }
    let hosts = traffic.crowdedHosts.map(\.description).sorted().listed(limit: 3)
    return
      "only \(Traffic.variantLimit) kinds of client are told apart for \(hosts), and further User-Agents count as none."
  }

  private var gaps: [Warning] {
    assessment.hostGaps.sortedGroups(by: \.gap).map { gap, hosts in
      let flows = String(count: hosts.map(\.flowCount).total, "flow")
      var warning = Warning(
        gap == .limitReached ? .limitReached : .incompleteFlows,
        about: "\(recording.identity) \(gap.rawValue)",
        "\(recording.name): \(flows) to \(hosts.map(\.host.description).listed(limit: 3)) \(gap.clause)."
      )
      warning.repeatsFinding = true
      return warning
    }
  }

  private var noClock: String? {
    recording.hasClock
      ? nil : "its timestamps are zero or count from 1970, so certificate dates cannot be checked."
  }

  private var keyLog: String? {
    guard recording.hadKeyLog, traffic.decryptedFlows == 0, traffic.encryptedFlows > 0 else {
      return nil
    }
    return
      "the key log opened none of its \(String(count: traffic.encryptedFlows, "encrypted flow")). Check that both are from the same run."
  }

  private var guessedOwner: String? {
    let guessedFlows = traffic.observations.filter { !app.ownership.isCertain($0.key.owner) }.map(
      \.flowCount
    ).total
    guard guessedFlows > 0, !app.judgesAll else { return nil }
    let extent =
      processes.isEmpty
      ? "names no processes" : "names no app for \(String(count: guessedFlows, "flow"))"
    return
      "\(extent), so whose traffic is whose is a guess from User-Agents and Apple's host names. If a host under \"Set aside\" is the app's, give --all."
  }
}
