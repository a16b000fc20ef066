import ATSCapAssessment
package import ATSCapDocuments
import ATSCapFacts
package import ATSCapFindings
package import ATSCapPolicy

/// Works out a `Suggestion` from a report and the policy under which it was made.
package struct Suggester {
  package struct Options: Sendable {
    /// The extension, watch app or App Clip to advise on; nil for the app.
    package var bundle: String?
    /// Drop the entries that no recorded load matched.
    package var prunes = false
    /// List the hosts of web views and media too, instead of using their keys.
    package var listsEveryHost = false

    package init() {}
  }

  private let report: Report
  private let current: CurrentPolicy
  private let options: Options

  /// `info` is the Info.plist of the bundle that `options` names.
  package init(report: Report, info: PropertyList?, os: OSRelease, options: Options = Options()) {
    self.report = report
    self.options = options
    let uses = report.hosts.flatMap(\.policyUses).filter { $0.bundle == options.bundle }
    // A recording with none of the app's traffic is no ground for dropping anything.
    current = CurrentPolicy(
      info: info, os: os, exercised: Set(uses.compactMap(\.domain)),
      prunes: options.prunes && report.hasTraffic)
  }

  package var suggestion: Suggestion {
    var entries = Dictionary(current.keptEntries.map { ($0.key, $0) }) { _, last in last }
    var opened: [Loader: [String]] = [:]
    // An entry can change what holds for the names under it, so parents are settled first.
    for (_, rows) in report.hosts.sortedGroups(by: { $0.host.lineage.count }) {
      let draft = current.policy(listing: Array(entries.values))
      for row in rows {
        switch step(for: row, under: draft) {
        case .nothing: break
        case .open(let loaders):
          for loader in loaders { opened[loader, default: []].append(row.host.description) }
        case .list: entries[row.host.description] = entry(for: row)
        }
      }
    }
    var domains = entries.values.sorted { $0.key < $1.key }
    if opened.isEmpty { domains = current.withoutIdleEntries(domains) }
    let list = Suggestion.Item(key: ATSKey.exceptionDomains.rawValue, content: .items(domains))
    return Suggestion(
      items: openKeys(for: opened) + current.keptGlobals + (domains.isEmpty ? [] : [list])
        + current.keptPins,
      notes: notes,
      messages: messages)
  }

  private enum Step {
    case nothing
    case open(Set<Loader>)
    case list
  }

  private func step(for row: HostRow, under draft: Policy) -> Step {
    let host = row.host
    let needs = needs(of: row)
    let today = current.entry(for: host)
    let isUsed = row.policyUses.contains { $0.bundle == options.bundle && $0.domain != nil }
    if isUsed, !unprovenKeys(of: row).isEmpty { return .list }
    switch draft.scope(of: host, via: .urlSession) {
    // A host that the app lists stays listed: its exemption would allow more, not less.
    case .outside, .off: return isUsed && !needs.isEmpty ? .list : .nothing
    case .defaults:
      guard !needs.isEmpty else { return .nothing }
      return needs.allSatisfy(isLeftToOpenKey) ? .open(Set(needs.map(\.via))) : .list
    // The web and media keys do not reach a host under an entry.
    case .entry(let entry) where entry.isBuiltIn:
      let isAdmitted = entry.relaxation.covers(keys(admitting: needs))
      return needs.isEmpty || (isAdmitted && !isUsed) ? .nothing : .list
    case .entry(let entry):
      return !needs.isEmpty || (isUsed && entry.domain != today?.domain) ? .list : .nothing
    }
  }

  /// The shortfalls that a key can admit. An entry of the app's displaces the system's, and so must
  /// repeat all that the host has from that.
  private func needs(of row: HostRow) -> [HostShortfall] {
    row.shortfalls.filter { $0.bundle == options.bundle && $0.bypassedBy == nil }.compactMap {
      var need = $0
      if need.verdict == .exempt { need.remedy = need.remedy ?? need.reliesOn }
      return need.remedy == nil ? nil : need
    }
  }

  private func keys(admitting needs: [HostShortfall]) -> Relaxation {
    // Insecure loads admit a weak key too.
    let others = Relaxation(covering: needs.filter { $0.defect != .weakKey }.compactMap(\.remedy))
    return others.insecureLoads ? others : Relaxation(covering: needs.compactMap(\.remedy))
  }

  /// The TLS keys of the host's entry, where no handshake shows whether it needs them.
  private func unprovenKeys(of row: HostRow) -> Relaxation {
    guard row.hidesHandshake, let entry = current.entry(for: row.host), !entry.isBuiltIn
    else { return Relaxation() }
    var keys = entry.relaxation
    keys.insecureLoads = false
    return keys
  }

  /// A recording cannot bound which pages and streams users open. So where ATS is off for those
  /// today, their own key is the narrowest that is safe; anywhere else it would open more than it fixes.
  private func isLeftToOpenKey(_ need: HostShortfall) -> Bool {
    need.via != .urlSession && need.verdict == .excepted && need.decision.domain == nil
      && !options.listsEveryHost && current.os.rules >= ATSKey.webContent.since
  }

  private func entry(for row: HostRow) -> Suggestion.Item {
    let (host, needs, unproven) = (row.host, needs(of: row), unprovenKeys(of: row))
    let today = current.entry(for: host)
    let keys = keys(admitting: needs).union(unproven).keys.map {
      Suggestion.Item($0.key, $0.value, isAdded: !unproven.covers($0.alone))
    }
    var carried = today.map(current.tighteningKeys) ?? []
    // The tightening keys must go on reaching its subdomains.
    if today?.domain == row.host.description, today?.includesSubdomains == true, !carried.isEmpty {
      carried.append(Suggestion.Item(.includesSubdomains, .flag(true)))
    }
    return Suggestion.Item(
      key: row.host.description,
      comment: reason(for: row, needs: needs, keepsUnproven: !unproven.isEmpty),
      content: .items(keys + carried), isAdded: !needs.isEmpty && today?.isBuiltIn != false)
  }

  private func reason(for row: HostRow, needs: [HostShortfall], keepsUnproven: Bool) -> String {
    let uses = needs.uniqued(by: \.seen).map {
      "\($0.seen) (\(report.describe($0.first)))"
    }
    let who = row.sdk.map { "\($0.title) uses" } ?? "Uses"
    var sentences = uses.isEmpty ? [] : ["\(who) \(uses.listed(limit: 3))"]
    sentences += needs.flatMap(row.notes).uniqued(by: \.self)
    if keepsUnproven { sentences.append("Keeps its TLS keys, since no handshake was seen") }
    if sentences.isEmpty { sentences = ["Keeps the defaults, which a parent's entry would change"] }
    return sentences.map { $0 + "." }.joined(separator: " ")
  }

  private func openKeys(for hosts: [Loader: [String]]) -> [Suggestion.Item] {
    [(Loader.webView, ATSKey.webContent, "Web views load"), (.media, .media, "AVFoundation loads")]
      .compactMap { loader, key, who in
        hosts[loader].map {
          let comment =
            "\(who) \($0.sorted().listed(limit: 5)) insecurely. If those are the only hosts, the per-host option lists them instead."
          return Suggestion.Item(key, .flag(true), comment: comment, isAdded: true)
        }
      }
  }

  private var notes: [String] {
    guard report.hasTraffic else { return ["The recording holds none of the app's traffic."] }
    return report.hosts.flatMap(unfixable)
  }

  private var messages: [String] {
    let bundles = Set(report.hosts.flatMap(\.bundlesNeedingEntry)).subtracting([options.bundle])
      .compactMap(\.self).sorted()
    let doubtful = report.hosts.filter { row in
      row.shortfalls.contains {
        $0.bypassedBy == nil && $0.caveats.contains { $0.known?.isSettledByNSCurl == true }
      }
    }
    return report.warnings.filter { $0.kind <= .known(.limitReached) }.map(\.message)
      + bundles.map {
        "\($0) needs exceptions in its own Info.plist: run again with --bundle \($0)."
      }
      + doubtful.compactMap(\.diagnosticsCommand).map {
        "The server may accept ATS as it is. To find out: \($0)"
      }
  }

  private func unfixable(in row: HostRow) -> [String] {
    row.shortfalls.filter { $0.bundle == options.bundle && $0.verdict != .exempt }
      .filter { $0.bypassedBy != nil || $0.remedy == nil }
      .uniqued(by: \.defect)
      .map { shortfall in
        let rest =
          shortfall.bypassedBy.map {
            ". It is reached through \($0.name), which ATS does not govern."
          }
          ?? "." + row.notes(on: shortfall).map { " \($0)." }.joined()
        return "No key can fix \(row.host): \(shortfall.seen)\(rest)"
      }
  }
}
