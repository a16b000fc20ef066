import ATSCapDocuments
import ATSCapFacts
import ATSCapPolicy

/// The policy that a suggestion starts from, and what stays of it.
struct CurrentPolicy {
  let os: OSRelease
  private let info: PropertyList?
  private let policy: Policy
  /// The entries that some recorded load matched.
  private let exercised: Set<String>
  private let prunes: Bool

  init(info: PropertyList?, os: OSRelease, exercised: Set<String>, prunes: Bool) {
    self.os = os
    self.info = info
    self.exercised = exercised
    self.prunes = prunes
    policy = Policy(info, on: os)
  }

  var settings: Node? { info?.root[ATSKey.root.rawValue] }

  func entry(for host: HostName) -> ExceptionEntry? {
    policy.scope(of: host, via: .urlSession).entry
  }

  /// An exercised entry loses its relaxing keys: each of its hosts gets those that it needs.
  var keptEntries: [Suggestion.Item] {
    policy.exceptions.compactMap { entry in
      let reach =
        entry.includesSubdomains ? [Suggestion.Item(.includesSubdomains, .flag(true))] : []
      let tightening = tighteningKeys(of: entry)
      func item(_ comment: String, _ keys: [Suggestion.Item]) -> Suggestion.Item {
        Suggestion.Item(
          key: entry.domain, comment: comment, content: .items(reach + keys + tightening))
      }
      if !exercised.contains(entry.domain), !prunes {
        let keys = entry.relaxation.keys.map { Suggestion.Item($0.key, $0.value) }
        return item("Kept: this recording did not exercise it. The prune option drops it.", keys)
      }
      if !tightening.isEmpty { return item("Kept: it sets a requirement of its own.", []) }
      return isRestoring(entry) ? item("Kept: it holds the host to ATS's defaults.", []) : nil
    }
  }

  /// An entry that relaxes nothing is there to keep a host out of reach of an `NSAllows…` key or of
  /// an exemption.
  private func isRestoring(_ entry: ExceptionEntry) -> Bool {
    exercised.contains(entry.domain) && entry.relaxation.isEmpty
      && tighteningKeys(of: entry).isEmpty
  }

  /// For a policy with no `NSAllows…` key: drops the entries that only restore the defaults, where
  /// those would hold anyway.
  func withoutIdleEntries(_ entries: [Suggestion.Item]) -> [Suggestion.Item] {
    let restoring = Set(policy.exceptions.filter(isRestoring).map(\.domain))
    let candidates = Set(
      entries.filter { restoring.contains($0.key) && !$0.holdsAddedKey }.map(\.key))
    let rest = policy(listing: entries.filter { !candidates.contains($0.key) })
    return entries.filter { entry in
      let host = AddressRange(entry.key).map { HostName($0.base) } ?? HostName(entry.key)
      return !candidates.contains(entry.key) || rest.scope(of: host, via: .urlSession) != .defaults
    }
  }

  func tighteningKeys(of entry: ExceptionEntry) -> [Suggestion.Item] {
    let version =
      entry.minimumVersion?.value == .tls13
      ? [Suggestion.Item(.minimumVersion, .text(TLSVersion.tls13.name))] : []
    let package = settings?[ATSKey.exceptionDomains.rawValue]?[entry.domain]?[
      ATSKey.exceptionNIAP.rawValue]?.string
    return version + (package.map { [Suggestion.Item(.exceptionNIAP, .text($0))] } ?? [])
  }

  var keptGlobals: [Suggestion.Item] {

    var items: [Suggestion.Item] = []
    if policy.localNetworking?.value == false {
      items.append(Suggestion.Item(.localNetworking, .flag(false), comment: "Kept as it is."))
    }
    if let package = settings?[ATSKey.niap.rawValue]?.string, package != "none" {
      items.append(
        Suggestion.Item(.niap, .text(package), comment: "Kept: it asks for more than the defaults.")
      )
    }
    return items
  }

  var keptPins: [Suggestion.Item] {
    guard let pins = settings?[ATSKey.pinnedDomains.rawValue] else { return [] }
    return [
      Suggestion.Item(
        key: ATSKey.pinnedDomains.rawValue, comment: "Kept as it is.", content: .value(pins))
    ]
  }

  /// The same app with these entries, the kept global keys and no others.
  func policy(listing entries: [Suggestion.Item]) -> Policy {
    let list = Suggestion.Item(
      key: ATSKey.exceptionDomains.rawValue, content: .items(entries.sorted { $0.key < $1.key }))
    return policy(with: Suggestion(items: keptGlobals + [list]).settings)
  }

  /// The same app with another `NSAppTransportSecurity`.
  func policy(with settings: Node) -> Policy {
    let root = Node.Entry(key: ATSKey.root.rawValue, value: settings)
    return Policy(
      PropertyList(root: .dictionary((info?.root.entries ?? []) + [root]), format: .xml), on: os)
  }
}

extension Suggestion.Item {
  fileprivate var holdsAddedKey: Bool {
    if case .items(let keys) = content { keys.contains(where: \.isAdded) } else { false }
  }
}
