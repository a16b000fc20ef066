import ATSCapAssessment
import ATSCapAttribution
package import ATSCapDocuments
import ATSCapFacts
package import ATSCapFindings
package import ATSCapPolicy

/// Works out a `Suggestion` from a report and the policy under which it was made. It never blocks a
/// recorded load that this policy admits.
package struct Suggester {
  package struct Options: Sendable {
    /// The extension, watch app or App Clip to advise on; nil for the app.
    package var bundle: String?
    /// Drop the entries that no recorded load matched.
    package var prunes = false
    /// List the hosts of web views and media too, instead of using their keys.
    package var listsEveryHost = false
    /// List a parent with its subdomains, in place of three or more siblings.
    package var joinsSiblings = false

    package init() {}
  }

  /// The entries and `NSAllows…` keys so far.
  struct Draft {
    var entries: [String: Suggestion.Item]
    /// The hosts that need an entry, their own or a parent's.
    var listed: [HostNeeds] = []
    /// The hosts that are left to each key.
    var opened: [ATSKey: [String]] = [:]
  }

  /// Hosts under one parent that need the same keys.
  struct Siblings {
    static let fewest = 3

    let parent: String
    let hosts: [String]
    let keys: Relaxation
  }

  let report: Report
  let current: CurrentPolicy
  let options: Options
  let hosts: [HostNeeds]

  /// `info` is the Info.plist of the bundle that `options` names.
  package init(report: Report, info: PropertyList?, os: OSRelease, options: Options = Options()) {
    self.report = report
    self.options = options
    let uses = report.hosts.flatMap(\.policyUses).filter { $0.bundle == options.bundle }
    // A recording that is lost, or holds none of the app's traffic, is no ground for pruning.
    let current = CurrentPolicy(
      info: info, os: os, exercised: Set(uses.compactMap(\.domain)),
      prunes: options.prunes && report.hasTraffic && report.unreadRecordings.isEmpty)
    self.current = current
    hosts = report.hosts.map {
      HostNeeds(of: $0, in: options.bundle, under: current.entry(for: $0.host))
    }
  }

  package var suggestion: Suggestion {
    var draft = draft(joining: [])
    let siblings = siblings(in: draft)
    if options.joinsSiblings, !siblings.isEmpty { draft = self.draft(joining: siblings) }
    var domains = draft.entries.values.sorted { $0.key < $1.key }
    if draft.opened.isEmpty { domains = current.withoutIdleEntries(domains) }
    let list = Suggestion.Item(key: ATSKey.exceptionDomains.rawValue, content: .items(domains))
    var suggestion = Suggestion(
      items: openKeys(for: draft.opened) + current.keptGlobals + (domains.isEmpty ? [] : [list])
        + current.keptPins)
    suggestion.notes = notes(on: draft, giving: suggestion.settings)
    suggestion.messages = messages(unjoined: options.joinsSiblings ? [] : siblings)
    return suggestion
  }

  private func draft(joining siblings: [Siblings]) -> Draft {
    let entries = current.keptEntries + siblings.map(entry(for:))
    var draft = Draft(entries: Dictionary(entries.map { ($0.key, $0) }) { _, last in last })
    let parents = Set(siblings.map(\.parent))
    // An entry can change what holds for the names under it, so parents are settled first.
    for (_, group) in hosts.sortedGroups(by: { $0.row.host.lineage.count }) {
      let policy = current.policy(listing: Array(draft.entries.values))
      for host in group {
        let name = host.row.host.description
        switch step(for: host, under: policy, parents: parents) {
        case .nothing: break
        case .open(let keys): for key in keys { draft.opened[key, default: []].append(name) }
        case .inherit: draft.listed.append(host)
        case .list:
          draft.listed.append(host)
          draft.entries[name] = entry(for: host)
        }
      }
    }
    return draft
  }

  private enum Step {
    case nothing, list, inherit
    case open(Set<ATSKey>)
  }

  private func step(for host: HostNeeds, under draft: Policy, parents: Set<String>) -> Step {
    let (name, needs) = (host.row.host, host.shortfalls)
    let today = current.entry(for: name)
    let scope = draft.scope(of: name, via: .urlSession)
    if let entry = scope.entry, parents.contains(entry.domain), isPlain(host),
      entry.relaxation.covers(host.keys.union(host.unproven))
    {
      return .inherit
    }
    if host.usesEntry, !host.unproven.isEmpty { return .list }
    switch scope {
    // A host that the app lists stays listed: its exemption would allow more, not less.
    case .outside, .off: return host.usesEntry && !needs.isEmpty ? .list : .nothing
    case .defaults:
      guard !needs.isEmpty else { return .nothing }
      let isListable = draft.acceptsEntry(for: name)
      let keys = needs.map { openKey(for: $0, isListable: isListable) }
      return isListable && keys.contains(nil) ? .list : .open(Set(keys.compactMap(\.self)))
    // The web and media keys do not reach a host under an entry.
    case .entry(let entry) where entry.isBuiltIn:
      let isAdmitted = entry.relaxation.covers(host.keys) && !host.mustLeaveNIAP
      return needs.isEmpty || (isAdmitted && !host.usesEntry) ? .nothing : .list
    case .entry(let entry):
      return !needs.isEmpty || (host.usesEntry && entry.domain != today?.domain) ? .list : .nothing
    }
  }

  /// A recording cannot bound which pages and streams users open. So where ATS is off for those
  /// today, their own key is the narrowest that is safe; anywhere else it would open more than it fixes.
  private func openKey(for need: HostShortfall, isListable: Bool) -> ATSKey? {
    guard need.verdict == .excepted, need.decision.domain == nil else { return nil }
    let own: ATSKey? = [.webView: .webContent, .media: .media][need.via]
    let usable = own.flatMap { current.os.rules >= $0.since ? $0 : nil }
    return isListable ? (options.listsEveryHost ? nil : usable) : usable ?? .arbitraryLoads
  }

  /// Whether its entry would hold relaxing keys alone.
  private func isPlain(_ host: HostNeeds) -> Bool {
    !host.mustLeaveNIAP
      && current.entry(for: host.row.host).map(current.tighteningKeys)?.isEmpty != false
  }

  private func siblings(in draft: Draft) -> [Siblings] {
    let plain = draft.listed.filter { isPlain($0) && !$0.keys.isEmpty }
    let listed = Dictionary(draft.listed.map { ($0.row.host.description, $0) }) { first, _ in first
    }
    return plain.sortedGroups { $0.row.host.lineage.dropFirst().first ?? "" }.compactMap {
      parent, children in
      let own = listed[parent]
      // Under a public suffix, such as cloudfront.net, each sibling has another owner.
      guard HostName(parent).registrableDomain != nil,
        own.map(isPlain) ?? (draft.entries[parent] == nil),
        current.entry(for: HostName("any." + parent)).map(current.tighteningKeys)?.isEmpty != false,
        let alike = children.grouped(by: { $0.keys.union($0.unproven) }).max(by: {
          $0.members.count < $1.members.count
        }),
        alike.members.count >= Siblings.fewest
      else { return nil }
      return Siblings(
        parent: parent, hosts: alike.members.map(\.row.host.description).sorted(),
        keys: Relaxation(covering: [alike.key, own?.keys, own?.unproven].compactMap(\.self)))
    }
  }

  private func entry(for siblings: Siblings) -> Suggestion.Item {
    let keys =
      [(ATSKey.includesSubdomains, KeyValue.flag(true))]
      + siblings.keys.keys.map { ($0.key, $0.value) }
    return Suggestion.Item(
      key: siblings.parent,
      comment: "Stands for \(siblings.hosts.listed(limit: 5)), and for any other subdomain.",
      content: .items(keys.map { Suggestion.Item($0, $1) }), isAdded: true)
  }

  private func entry(for host: HostNeeds) -> Suggestion.Item {
    let name = host.row.host.description
    let today = current.entry(for: host.row.host)
    let keys = host.keys.union(host.unproven).keys.map {
      Suggestion.Item($0.key, $0.value, isAdded: !host.unproven.covers($0.alone))
    }
    var carried = today.map(current.tighteningKeys) ?? []
    // The tightening keys must go on reaching its subdomains.
    if today?.domain == name, today?.includesSubdomains == true, !carried.isEmpty {
      carried.append(Suggestion.Item(.includesSubdomains, .flag(true)))
    }
    if host.mustLeaveNIAP {
      carried.append(Suggestion.Item(.exceptionNIAP, .text(NIAPPackage.unset.rawValue)))
    }
    return Suggestion.Item(
      key: name, comment: reason(for: host), content: .items(keys + carried),
      isAdded: !host.shortfalls.isEmpty && today?.isBuiltIn != false)
  }

  private func openKeys(for hosts: [ATSKey: [String]]) -> [Suggestion.Item] {
    // Either of the narrower keys would cancel the broad one.
    let keys: [ATSKey] = hosts[.arbitraryLoads] == nil ? [.webContent, .media] : [.arbitraryLoads]
    return keys.compactMap { key in
      hosts[key].map {
        Suggestion.Item(key, .flag(true), comment: reason(for: key, hosts: $0), isAdded: true)
      }
    }
  }
}
