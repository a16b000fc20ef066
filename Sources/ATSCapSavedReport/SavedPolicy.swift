import ATSCapAssessment
import ATSCapPolicy

struct SavedPolicy: Codable {
  let bundles: [SavedBundle]
  let components: [SavedComponent]

  init(_ policy: PolicySummary) {
    bundles = policy.bundles.map(SavedBundle.init)
    components = policy.components.map(SavedComponent.init)
  }

  var restored: PolicySummary {
    var policy = PolicySummary()
    policy.bundles = bundles.map(\.restored)
    policy.components = components.map(\.restored)
    return policy
  }
}

struct SavedBundle: Codable {
  let name: String
  let kind: String
  let identifier: String?
  let version: String?
  let file: String
  let pathInArchive: String?
  let line: Int?
  let openKeys: [SavedKey]
  let exceptions: [SavedEntry]
  let localNetworking: SavedKey?
  let possibleKeys: [SavedKey]?

  init(_ bundle: PolicySummary.Bundle) {
    name = bundle.name
    kind = bundle.kind
    identifier = bundle.identifier
    version = bundle.version
    file = bundle.file
    pathInArchive = bundle.pathInArchive
    line = bundle.line
    openKeys = bundle.openKeys.map(SavedKey.init)
    exceptions = bundle.exceptions.map(SavedEntry.init)
    localNetworking = bundle.localNetworking.map(SavedKey.init)
    possibleKeys = bundle.possibleKeys.isEmpty ? nil : bundle.possibleKeys.map(SavedKey.init)
  }

  var restored: PolicySummary.Bundle {
    var bundle = PolicySummary.Bundle(
      name: name, kind: kind, identifier: identifier, version: version, file: file,
      pathInArchive: pathInArchive, line: line, openKeys: openKeys.map(\.restored),
      exceptions: exceptions.map(\.restored))
    bundle.localNetworking = localNetworking?.restored
    bundle.possibleKeys = possibleKeys?.map(\.restored) ?? []
    return bundle
  }
}

struct SavedKey: Codable {
  let key: String
  let line: Int?

  init(_ open: PolicySummary.Key) {
    key = open.key
    line = open.line
  }

  var restored: PolicySummary.Key {
    PolicySummary.Key(key: key, line: line)
  }
}

struct SavedEntry: Codable {
  let domain: String
  let line: Int?
  let includesSubdomains: Bool
  let relaxes: Relaxation

  init(_ entry: PolicySummary.Entry) {
    domain = entry.domain
    line = entry.line
    includesSubdomains = entry.includesSubdomains
    relaxes = entry.relaxes
  }

  var restored: PolicySummary.Entry {
    PolicySummary.Entry(
      domain: domain, line: line, includesSubdomains: includesSubdomains, relaxes: relaxes)
  }
}

struct SavedComponent: Codable {
  let name: String
  let path: String
  let version: String?

  init(_ component: PolicySummary.Component) {
    name = component.name
    path = component.path
    version = component.version
  }

  var restored: PolicySummary.Component {
    PolicySummary.Component(name: name, path: path, version: version)
  }
}
