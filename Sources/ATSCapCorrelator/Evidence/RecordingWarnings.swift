import ATSCapAttribution
import ATSCapFacts

/// What a reader should know about a recording before believing its matrix.
struct RecordingWarnings {
  let recording: Recording
  let subject: Subject
  let guessedFlows: Int
  let hasAppTraffic: Bool

  var all: [Warning] {
    let messages: [(Warning.Kind, String?)] = [
      (.noAppTraffic, noAppTraffic), (.privateRelay, privateRelay), (.intercepted, interception),
      (.limitReached, limits),
      (.incompleteFlows, incompleteFlows), (.noClock, noClock), (.keyLog, keyLog),
      (.guessedOwner, guessedOwner),
    ]
    return messages.compactMap { kind, message in
      message.map { Warning(kind, "\(recording.name): \($0)") }
    }
  }

  private var traffic: Traffic { recording.traffic }

  private var processes: [String] {
    let owners = traffic.observations.map(\.key.owner) + traffic.others.keys.map(\.owner)
    return Set(owners.compactMap { $0?.name }).sorted()
  }

  private var noAppTraffic: String? {
    guard !hasAppTraffic else { return nil }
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
    let wanted = subject.ownership.wantedNames
    let whose = wanted.isEmpty ? "any app" : wanted.listed(limit: 3, conjunction: "or")
    guard !processes.isEmpty else {
      return "seems to hold no traffic of \(whose). To judge all of it, give --all."
    }
    return
      "holds no traffic of \(whose). Its processes are \(processes.listed(limit: 40)). Name one with --process, or give --all."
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
    var parts: [String] = []
    if let flows = traffic.gaps[.limitReached] {
      parts.append(
        "\(flows.phrase) reached a limit on memory, and what was given up counts as not seen"
      )
    }
    if !traffic.crowdedHosts.isEmpty {
      let hosts = traffic.crowdedHosts.map(\.description).sorted().listed(limit: 3)
      parts.append(
        "only \(Traffic.variantLimit) kinds of client are told apart for \(hosts), and further User-Agents count as none"
      )
    }
    if traffic.unlistedOthers > 0 {
      parts.append(
        "\(String(count: traffic.unlistedOthers, "flow")) of other protocols went beyond the \(Traffic.otherTrafficLimit) destinations that are listed"
      )
    }
    return parts.isEmpty ? nil : parts.joined(separator: "; ") + "."
  }

  private var incompleteFlows: String? {
    let phrases: [(Gap, String)] = [
      (.missingBytes, "with bytes missing from the capture"),
      (.malformed, "with a malformed message"),
      (.unreadBody, "with a body that could not be searched whole for leaks"),
    ]
    let parts = phrases.compactMap { gap, phrase in
      traffic.gaps[gap].map { "\($0.phrase) \(phrase)" }
    }
    return parts.isEmpty ? nil : parts.joined(separator: "; ") + "."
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
    guard guessedFlows > 0, !subject.judgesAll else { return nil }
    let extent =
      processes.isEmpty
      ? "names no processes" : "names no app for \(String(count: guessedFlows, "flow"))"
    return
      "\(extent), so whose traffic is whose is a guess from User-Agents and Apple's host names. If a host under \"Set aside\" is the app's, give --all."
  }
}

extension Traffic.Troubled {
  /// Such as `3 flows to a.example and b.example`.
  fileprivate var phrase: String {
    let names = hosts.prefix(Self.hostLimit) + (hosts.count > Self.hostLimit ? ["others"] : [])
    return "\(String(count: flowCount, "flow")) to \(names.listed())"
  }
}
