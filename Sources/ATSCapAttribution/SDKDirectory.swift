package import ATSCapAppBundle
package import ATSCapConfiguration
package import ATSCapFacts
import ATSCapPolicy

/// Names SDKs from the user's list, the catalogue, and the build's own frameworks and manifests.
package struct SDKDirectory: Sendable {
  private struct Entry {
    var name: String
    var category: String?
    var marks: [UserAgent.Mark]
    var component: EmbeddedComponent?
    /// Every framework and bundle that is the SDK's, in lower case.
    var folders: [String] = []
    var definition: BuildIndex.Definition?
    var isCustom = false
    /// Whether only its privacy manifest or its strings tell of it.
    var isUnlisted = false

    var isInBuild: Bool { component != nil || definition != nil }
  }

  private struct Listing {
    /// Nil for shared hosting, which names nobody.
    var entry: Int?
    var isFromManifest = false
  }

  private var entries: [Entry] = []
  private var domains: [String: Listing] = [:]
  private let contents: BuildIndex
  private let declarations: Declarations

  /// The types to look for in a build's binaries.
  package static func markers(custom: [CustomSDK]) -> Set<String> {
    Set(custom.flatMap(\.markers) + Catalogue.entries.flatMap(\.markers))
  }

  package init(custom: [CustomSDK] = [], build: AppBuild? = nil) {
    contents = BuildIndex(build)
    declarations = Declarations(build?.manifests ?? [])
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
        component: component(among: sdk.frameworks + [sdk.name]),
        folders: sdk.frameworks.map(\.asciiLowercased),
        definition: contents.definition(ofAny: sdk.markers), isCustom: true)
      add(entry, domains: sdk.domains)
    }
    for sdk in Catalogue.entries {
      let entry = Entry(
        name: sdk.name, category: sdk.category.rawValue,
        marks: sdk.userAgentMarks.map(UserAgent.Mark.init),
        component: component(among: sdk.frameworks), folders: sdk.frameworks.map(\.asciiLowercased),
        definition: contents.definition(ofAny: sdk.markers))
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
    if found == nil, !isFirstParty, !host.isLocal, let framework = contents.framework(naming: host)
    {
      found = entry(of: framework)
      evidence = [.named(path: framework.path)]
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
    if let definition = entry.definition {
      evidence.append(.defined(marker: definition.marker, path: definition.file))
    }
    return SDKMatch(
      name: entry.name, category: entry.category, version: version ?? entry.component?.version,
      confidence: isByHost && evidence.count > 1 ? .confirmed : .likely, evidence: evidence,
      declaredDataTypes: declarations.dataTypes(
        ofFolders: entry.folders + [entry.component?.name.asciiLowercased].compactMap(\.self)))
  }

  /// The files of the build that hold the host's name.
  package func files(naming host: HostName) -> [String] { contents.files(naming: host) }

  /// The SDKs of the catalogue and the configuration that the build holds.
  package var inventory: [BuildSDK] {
    entries.filter { !$0.isUnlisted }.compactMap { entry in
      let file =
        entry.definition?.file ?? entry.component.map { contents.binary(in: $0) ?? $0.path }
      return file.map {
        BuildSDK(
          name: entry.name, category: entry.category, version: entry.component?.version, file: $0,
          marker: entry.definition?.marker)
      }
    }
  }

  private func entry(of framework: EmbeddedComponent) -> Entry {
    let name = framework.name.asciiLowercased
    return entries.first { $0.component == framework || $0.folders.contains(name) }
      ?? Entry(name: framework.name, marks: [], component: framework, isUnlisted: true)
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

  /// Whether the host is that of an SDK which the build holds, or the configuration names.
  package func isInBuild(_ host: HostName) -> Bool {
    lookUp(host)?.1.entry.map { entries[$0].isCustom || entries[$0].isInBuild } ?? false
  }

  /// Whether it is some SDK's host, which any app may contact.
  package func lists(_ host: HostName) -> Bool { lookUp(host) != nil }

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
        entries.append(
          Entry(name: name, marks: [UserAgent.Mark(name)], component: component, isUnlisted: true))
      }
      if owner == nil || owner == index {
        domains[domain] = Listing(entry: index, isFromManifest: true)
      }
    }
  }
}

extension CustomSDK {
  /// A Swift package that is linked statically keeps its framework's name as that of its module.
  fileprivate var markers: [String] { classes + (frameworks + [name]).map { $0 + ".*" } }
}
