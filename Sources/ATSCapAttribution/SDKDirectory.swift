package import ATSCapAppBundle
package import ATSCapConfiguration
package import ATSCapFacts

/// Names SDKs from the user's list, the catalogue, and the build's own frameworks and manifests.
package struct SDKDirectory: Sendable {
  private struct Entry {
    var name: String
    var category: String?
    var marks: [UserAgent.Mark]
    var component: EmbeddedComponent?
    var isCustom = false
  }

  private struct Listing {
    /// Nil for shared hosting, which names nobody.
    var entry: Int?
    var isFromManifest = false
  }

  private var entries: [Entry] = []
  private var domains: [String: Listing] = [:]

  package init(custom: [CustomSDK] = [], build: AppBuild? = nil) {
    let components = Dictionary((build?.components ?? []).map { ($0.name.asciiLowercased, $0) }) {
      first, second in
      first.version == nil ? second : first
    }
    func component(among names: [String]) -> EmbeddedComponent? {
      names.lazy.compactMap { components[$0.asciiLowercased] }.first
    }
    for sdk in custom {
      let entry = Entry(
        name: sdk.name, category: sdk.category,
        marks: (sdk.userAgentMarks + [sdk.name]).map(UserAgent.Mark.init),
        component: component(among: sdk.frameworks + [sdk.name]), isCustom: true)
      add(entry, domains: sdk.domains)
    }
    for sdk in Catalogue.entries {
      let entry = Entry(
        name: sdk.name, category: sdk.category.rawValue,
        marks: sdk.userAgentMarks.map(UserAgent.Mark.init),
        component: component(among: sdk.frameworks))
      add(entry, domains: sdk.domains)
    }
    for manifest in build?.manifests ?? [] {
      add(manifest, component: manifest.component.flatMap { component(among: [$0]) })
    }
    for domain in Catalogue.sharedHosting where domains[domain] == nil {
      domains[domain] = Listing()
    }
  }

  /// Every name and mark, in lower case.
  var names: Set<String> {
    Set(
      entries.flatMap { $0.marks.map(\.text) + [$0.component?.name ?? $0.name] }.map(
        \.asciiLowercased))
  }

  /// `aliases` are the host's CNAME targets. For a host of the team's own, only they and the
  /// user's list count: a vendor's own app is not its own third party.
  package func identify(
    _ host: HostName, aliases: [HostName], userAgent: String?, isFirstParty: Bool
  ) -> SDKMatch? {
    let agent = userAgent.map(UserAgent.init)
    var evidence: [SDKMatch.Sign] = []
    var found: Entry?
    for name in [host] + aliases where found == nil {
      guard let (domain, listing) = lookUp(name), let index = listing.entry,
        !isFirstParty || name != host || entries[index].isCustom
      else { continue }
      found = entries[index]
      evidence = [name == host ? .host(domain: domain) : .alias(name: name.description)]
      if listing.isFromManifest { evidence.append(.manifest(domain: domain)) }
    }
    let isByHost = found != nil
    if found == nil, !isFirstParty, let agent {
      found = entries.indices.first { self.product(of: entries[$0].marks, in: agent) != nil }.map {
        entries[$0]
      }
    }
    guard let entry = found else { return nil }
    let product = agent.flatMap { self.product(of: entry.marks, in: $0) }
    // Only a version is taken from the header: anything else there could be a leak.
    let version = product?.version.flatMap {
      $0.count <= 20 && $0.first?.isNumber == true ? $0 : nil
    }
    if let product {
      evidence.append(.userAgent(product: product.name + (version.map { "/\($0)" } ?? "")))
    }
    if let component = entry.component { evidence.append(.embedded(path: component.path)) }
    return SDKMatch(
      name: entry.name, category: entry.category, version: version ?? entry.component?.version,
      confidence: isByHost && evidence.count > 1 ? .confirmed : .likely, evidence: evidence)
  }

  private func product(of marks: [UserAgent.Mark], in agent: UserAgent) -> UserAgent.Product? {
    for mark in marks {
      if let product = agent.product(marked: mark) { return product }
    }
    return nil
  }

  /// By whole labels, the longest suffix first.
  private func lookUp(_ host: HostName) -> (String, Listing)? {
    let names = host.address == nil ? HostName(host.withoutTrailingDot).lineage : [host.description]
    return names.lazy.compactMap { name in domains[name].map { (name, $0) } }.first
  }

  /// Whether the host is that of an SDK which the build embeds, or the configuration names.
  package func isInBuild(_ host: HostName) -> Bool {
    lookUp(host)?.1.entry.map { entries[$0].isCustom || entries[$0].component != nil } ?? false
  }

  /// The first listing of a domain stands, so the user's outranks the catalogue's.
  private mutating func add(_ entry: Entry, domains names: [String]) {
    for domain in names where domains[domain] == nil {
      domains[domain] = Listing(entry: entries.count)
    }
    entries.append(entry)
  }

  /// A framework's manifest names its hosts in the vendor's own words.
  private mutating func add(_ manifest: PrivacyManifest, component: EmbeddedComponent?) {
    guard let name = manifest.component, !manifest.trackingDomains.isEmpty else { return }
    var index = entries.firstIndex { $0.component?.name == name }
    for domain in manifest.trackingDomains where !Catalogue.sharedHosting.contains(domain) {
      // A mediation SDK lists its partners' domains too, and those stay theirs.
      let owner = lookUp(HostName(domain))?.1.entry
      if owner == nil, index == nil {
        index = entries.count
        entries.append(Entry(name: name, marks: [UserAgent.Mark(name)], component: component))
      }
      if owner == nil || owner == index {
        domains[domain] = Listing(entry: index, isFromManifest: true)
      }
    }
  }
}
