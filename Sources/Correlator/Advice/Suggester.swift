package import ATSPolicy
package import Documents
import Facts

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
  private let info: PropertyList?
  private let policy: Policy
  private let options: Options

  /// `info` is the Info.plist of the bundle that `options` names.
  package init(report: Report, info: PropertyList?, os: OSRelease, options: Options = Options()) {
    self.report = report
    self.info = info
    self.options = options
    policy = Policy(info, on: os)
  }

  package var suggestion: Suggestion {
    let kept = keptEntries
    // A host under an entry is out of reach of the web and media keys, so it needs its own.
    let remaining = Policy(plist(holding: kept), on: policy.os)
    var entries = Dictionary(kept.map { ($0.key, $0) }) { _, last in last }
    var opened: [Loader: [String]] = [:]
    for row in report.hosts {
      let needs = needs(of: row)
      let parent = remaining.scope(of: HostName(row.host), via: .urlSession).entry
      let current = policy.scope(of: HostName(row.host), via: .urlSession).entry
      let isListed = parent?.isBuiltIn == false || current?.isBuiltIn == true
      if !isListed, needs.allSatisfy({ hasKey($0.via) }) {
        for loader in Set(needs.map(\.via)) { opened[loader, default: []].append(row.host) }
      } else if !needs.isEmpty
        || (parent?.isBuiltIn == false && parent?.domain != current?.domain && usesPolicy(row))
      {
        entries[row.host] = entry(for: row, needs: needs, replacing: current)
      }
    }
    let domains = entries.values.sorted { $0.key < $1.key }
    let list = Suggestion.Item(key: ATSKey.exceptionDomains.rawValue, content: .items(domains))
    return Suggestion(
      items: openKeys(for: opened) + keptGlobals + (domains.isEmpty ? [] : [list]) + keptPins,
      notes: notes)
  }

  // MARK: What the traffic needs

  private func needs(of row: HostRow) -> [Shortfall] {
    let governed = row.shortfalls.filter {
      $0.bundle == options.bundle && $0.bypassedBy == nil && $0.remedy != nil
    }
    // An entry of the app's takes away whatever exemption the host had.
    return governed.allSatisfy { $0.verdict == .exempt } ? [] : governed
  }

  private func usesPolicy(_ row: HostRow) -> Bool {
    row.policyUses.contains { $0.bundle == options.bundle }
  }

  private func hasKey(_ loader: Loader) -> Bool {
    loader != .urlSession && !options.listsEveryHost && policy.os.rules >= ATSKey.webContent.since
  }

  private func entry(for row: HostRow, needs: [Shortfall], replacing current: ExceptionEntry?)
    -> Suggestion.Item
  {
    let keys = needs.compactMap(\.remedy).reduce(Relaxation()) { $0.union($1) }.keys
    let reasons = needs.folded(by: \.seen) { _, _ in }.map {
      "\($0.seen) (\(report.describe($0.first)))"
    }
    let doubts = needs.flatMap(row.notes).folded(by: \.self) { _, _ in }.map { " \($0)." }.joined()
    let who = row.sdk.map { "\($0.title) uses " } ?? "Uses "
    var carried = current.map(tighteningKeys) ?? []
    if current?.domain == row.host, current?.includesSubdomains == true, !carried.isEmpty {
      carried.append(Suggestion.Item(.includesSubdomains, .flag(true)))
    }
    return Suggestion.Item(
      key: row.host,
      comment: needs.isEmpty
        ? "Keeps the defaults, which a parent's entry would change."
        : "\(who)\(reasons.listed(limit: 3)).\(doubts)",
      content: .items(keys.map { Suggestion.Item($0.key, $0.value, isAdded: true) } + carried),
      isAdded: !needs.isEmpty && carried.isEmpty)
  }

  private func openKeys(for hosts: [Loader: [String]]) -> [Suggestion.Item] {
    [(Loader.webView, ATSKey.webContent, "Web views load"), (.media, .media, "AVFoundation loads")]
      .compactMap { loader, key, who in
        hosts[loader].map {
          let comment =
            "\(who) \($0.sorted().listed(limit: 5)) insecurely. If those are the only hosts, --per-host lists them instead."
          return Suggestion.Item(key, .flag(true), comment: comment, isAdded: true)
        }
      }
  }

  private var notes: [String] {
    var notes: [String] = []
    for row in report.hosts {
      let shortfalls = row.shortfalls.filter { $0.verdict != .exempt }
      for shortfall in shortfalls.filter({ $0.bundle == options.bundle }).folded(
        by: \.defect, { _, _ in })
      {
        if let stack = shortfall.bypassedBy {
          notes.append(
            "No key can fix \(row.host): \(shortfall.seen) through \(stack.name), which ATS does not govern."
          )
        } else if shortfall.remedy == nil {
          let doubts = row.notes(on: shortfall).map { " \($0)." }.joined()
          notes.append("No key can fix \(row.host): \(shortfall.seen).\(doubts)")
        }
      }
    }
    let others = Set(report.hosts.flatMap(\.bundlesNeedingEntry)).subtracting([options.bundle])
      .compactMap(\.self).sorted()
    notes += others.map {
      "\($0) needs exceptions in its own Info.plist: run again with --bundle \($0)."
    }
    return notes + report.warnings.filter { $0.kind <= .limitReached }.map(\.message)
  }

  // MARK: What stays of the current policy

  private var settings: Node? { info?.root[ATSKey.root.rawValue] }

  private var keptEntries: [Suggestion.Item] {
    let exercised = Set(
      report.hosts.flatMap(\.policyUses).filter { $0.bundle == options.bundle }.compactMap(\.domain)
    )
    return policy.exceptions.compactMap { entry in
      let reach =
        entry.includesSubdomains ? [Suggestion.Item(.includesSubdomains, .flag(true))] : []
      let tightening = tighteningKeys(of: entry)
      if !exercised.contains(entry.domain), !options.prunes {
        let keys = entry.relaxation.keys.map { Suggestion.Item($0.key, $0.value) }
        return Suggestion.Item(
          key: entry.domain, comment: "Kept: this recording did not exercise it. --prune drops it.",
          content: .items(reach + keys + tightening))
      }
      guard !tightening.isEmpty else { return nil }
      return Suggestion.Item(
        key: entry.domain, comment: "Kept: it sets a requirement of its own.",
        content: .items(reach + tightening))
    }
  }

  private func tighteningKeys(of entry: ExceptionEntry) -> [Suggestion.Item] {
    let version =
      entry.minimumVersion?.value == .tls13
      ? [Suggestion.Item(.minimumVersion, .text(TLSVersion.tls13.name))] : []
    let package = settings?[ATSKey.exceptionDomains.rawValue]?[entry.domain]?[
      ATSKey.exceptionNIAP.rawValue]?.string
    return version + (package.map { [Suggestion.Item(.exceptionNIAP, .text($0))] } ?? [])
  }

  private var keptGlobals: [Suggestion.Item] {
    let comment = "Kept: it asks for more than the defaults."
    var items: [Suggestion.Item] = []
    if policy.localNetworking?.value == false {
      items.append(Suggestion.Item(.localNetworking, .flag(false), comment: comment))
    }
    if let package = settings?[ATSKey.niap.rawValue]?.string, package != "none" {
      items.append(Suggestion.Item(.niap, .text(package), comment: comment))
    }
    return items
  }

  private var keptPins: [Suggestion.Item] {
    guard let pins = settings?[ATSKey.pinnedDomains.rawValue] else { return [] }
    return [
      Suggestion.Item(
        key: ATSKey.pinnedDomains.rawValue, comment: "Kept as it is.", content: .value(pins))
    ]
  }

  private func plist(holding entries: [Suggestion.Item]) -> PropertyList {
    let settings = Suggestion(items: [
      Suggestion.Item(key: ATSKey.exceptionDomains.rawValue, content: .items(entries))
    ]).settings
    return PropertyList(
      root: .dictionary([Node.Entry(key: ATSKey.root.rawValue, value: settings)]), format: .xml)
  }
}
