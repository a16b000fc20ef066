import ATSCapAssessment
import ATSCapDocuments
import ATSCapFacts
import ATSCapFindings
import ATSCapPolicy

/// What is said around the keys. An XML comment cannot hold two hyphens in a row, so commands and
/// options go into the messages, from which they can be pasted.
extension Suggester {
  private static let hostLimit = 8

  /// What the change would do.
  func notes(on draft: Draft, giving settings: Node) -> [String] {
    func list(_ title: String, _ hosts: [HostName], _ advice: String = "") -> String? {
      let names = hosts.map(\.description).sorted()
      return names.isEmpty
        ? nil : "\(title) (\(names.count)): \(names.listed(limit: Self.hostLimit)).\(advice)"
    }
    let needy = draft.listed.filter { !$0.shortfalls.isEmpty }
    let refusals = report.unanswerableRefusals(of: options.bundle)
    let lists = [
      report.hasTraffic ? nil : "The recording holds none of the app's traffic.",
      list(
        "Need only an https:// URL", hosts.filter(\.needsOnlyHTTPS).map(\.row.host),
        " HTTPS answers here: change the URL, then drop the entry. Only the handshake was tried."),
      list("Need an entry", needy.filter { !$0.needsOnlyHTTPS }.map(\.row.host)),
      list(
        "Addresses", needy.map(\.row.host).filter { $0.address != nil && !$0.isLocal },
        " If a CDN hands them out, their entries will not last: load by name."),
      list(
        "Still unverified", hosts.map(\.row).filter(\.hasUnknownCheck).map(\.host),
        " More keys may be needed; atscap probe finds out."),
      list(
        "Cleartext set aside on a guess", report.guessedCleartext,
        " If it is the app's after all, this policy may block it."),
      unexercisedEndpoints(under: settings),
    ]
    return lists.compactMap(\.self)
      + hosts.flatMap(unfixable) + refusals
      + KeyChanges(from: current.settings, to: settings).sentences
  }

  /// The build's cleartext URLs that no run loaded, and that the new policy would refuse.
  private func unexercisedEndpoints(under settings: Node) -> String? {
    let policy = current.policy(with: settings)
    let hosts = (report.build?.endpoints ?? []).filter {
      $0.isExercised != true && $0.bundle == options.bundle
    }.map(\.host)
    guard !hosts.isEmpty else { return nil }
    let blocked = hosts.filter { policy.judge(Load(host: $0, tls: nil)).verdict == .blocked }
    let names = (blocked + hosts).uniqued(by: \.self).map(\.description).listed(
      limit: Self.hostLimit)
    return
      "Named in the build, but not exercised (\(hosts.count)): \(names). This policy blocks cleartext to \(blocked.count == hosts.count ? "all" : blocked.isEmpty ? "none" : "the first \(blocked.count)") of them."
  }

  func messages(unjoined: [Siblings]) -> [String] {
    let bundles = Set(report.hosts.flatMap(\.bundlesNeedingEntry)).subtracting([options.bundle])
      .compactMap(\.self).sorted()
    let doubtful = report.hosts.filter { row in
      row.shortfalls.contains {
        $0.bypassedBy == nil && $0.caveats.contains { $0.known?.isSettledByNSCurl == true }
      }
    }
    let untrusted = report.hosts.filter { $0.caveats.contains(.known(.installedRoot)) }
    let hints = [
      report.guessedCleartext.isEmpty
        ? nil : "Some cleartext was set aside as another app's, on a guess. --all includes it.",
      untrusted.isEmpty
        ? nil
        : "If the device has the root of \(untrusted.map(\.host.description).listed(limit: 3)) installed, give it with --trust.",
      unjoined.isEmpty
        ? nil
        : "Hosts under \(unjoined.map(\.parent).listed(limit: 3)) are listed one by one, so a sibling that was not recorded is blocked. --subdomains lists their parent.",
    ]
    return report.warnings.filter { $0.kind <= .known(.incompleteFlows) }.map(\.message)
      + report.hosts.compactMap(\.httpsAdvice)
      + bundles.map {
        "\($0) needs exceptions in its own Info.plist: run again with --bundle \($0)."
      }
      + doubtful.compactMap(\.diagnosticsCommand).map {
        "The server may accept ATS as it is. To find out, run atscap probe, or: \($0)"
      }
      + hints.compactMap(\.self)
  }

  func reason(for host: HostNeeds) -> String {
    let uses = host.shortfalls.uniqued(by: \.seen).map {
      "\($0.seen) (\(report.describe($0.first)))"
    }
    let who = host.row.sdk.map { "\($0.title) uses" } ?? "Uses"
    var sentences = uses.isEmpty ? [] : ["\(who) \(uses.listed(limit: 3))"]
    if let advice = host.row.httpsAdvice,
      host.shortfalls.contains(where: { $0.defect == .cleartext })
    {
      sentences.insert(String(advice.dropLast()), at: 0)
    }
    if host.shortfalls.contains(where: \.acceptedBadCertificate) {
      sentences.append("The app overrides system trust, which ATS allows only under this entry")
    }
    sentences += caveats(on: host.shortfalls, of: host.row)
    if !host.unproven.isEmpty {
      let keys = host.unproven.keys.map(\.key.rawValue).listed()
      sentences.append(
        "Keeps \(keys), since too little of the handshake was seen to call that spare")
    }
    if sentences.isEmpty { sentences = ["Keeps the defaults, which a parent's entry would change"] }
    return sentences.map { $0 + "." }.joined(separator: " ")
  }

  func reason(for key: ATSKey, hosts: [String]) -> String {
    let names = hosts.sorted().listed(limit: 5)
    guard key != .arbitraryLoads else {
      return
        "Kept: no entry can name \(names) on \(current.os). Load by another name, and drop this key."
    }
    return
      "\(key == .media ? "Media players" : "Web views") load \(names) insecurely. If they load from no other host, the per-host option lists entries in place of this key."
  }

  private func caveats(on shortfalls: [HostShortfall], of row: HostRow) -> [String] {
    Set(shortfalls.flatMap(row.caveats(on:))).subtracting([.known(.installedRoot)]).sorted().map(
      \.explanation)
  }

  private func unfixable(in host: HostNeeds) -> [String] {
    host.row.shortfalls.filter { $0.bundle == options.bundle && $0.verdict != .exempt }
      .filter { $0.bypassedBy != nil || ($0.verdict == .blocked && $0.remedy == nil) }
      .uniqued(by: \.defect)
      .map { shortfall in
        let rest =
          shortfall.bypassedBy.map {
            ["It is reached through \($0.name), which ATS does not govern"]
          }
          ?? caveats(on: [shortfall], of: host.row)
        return
          "No key can fix \(host.row.host): \(shortfall.seen) (\(report.describe(shortfall.first)))."
          + rest.map { " \($0)." }.joined()
      }
  }
}
