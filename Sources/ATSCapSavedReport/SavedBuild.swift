import ATSCapAppBinary
import ATSCapAssessment
import ATSCapAttribution
import ATSCapFacts
import ATSCapPolicy

struct SavedBuild: Codable {
  struct Binary: Codable {
    let path: String
    let sdk: String?
    let isEncrypted: Bool
    let stacks: [Open<LinkedStack>]
  }

  struct SDK: Codable {
    let name: String
    let category: String?
    let version: String?
    let file: String
    let marker: String?
  }

  struct Endpoint: Codable {
    let host: String
    let files: [String]
    let urls: [String]?
    let verdict: Verdict
    let key: String?
    let bundle: String?
    let isExercised: Bool?
  }

  struct UnreadFile: Codable {
    let path: String
    let reason: Open<Obstacle>
  }

  let binaries: [Binary]
  let sdks: [SDK]
  let endpoints: [Endpoint]
  let unread: [UnreadFile]?

  init(_ build: BuildInventory) {
    binaries = build.binaries.map {
      Binary(path: $0.path, sdk: $0.sdk, isEncrypted: $0.isEncrypted, stacks: $0.stacks)
    }
    sdks = build.sdks.map {
      SDK(
        name: $0.name, category: $0.category, version: $0.version, file: $0.file, marker: $0.marker)
    }
    endpoints = build.endpoints.map {
      Endpoint(
        host: $0.host.description, files: $0.files, urls: $0.urls, verdict: $0.verdict, key: $0.key,
        bundle: $0.bundle, isExercised: $0.isExercised)
    }
    unread = build.unread.map { UnreadFile(path: $0.path, reason: $0.reason) }
  }

  var restored: BuildInventory {
    BuildInventory(
      binaries: binaries.map {
        .init(path: $0.path, sdk: $0.sdk, isEncrypted: $0.isEncrypted, stacks: $0.stacks)
      },
      sdks: sdks.map {
        .init(
          name: $0.name, category: $0.category, version: $0.version, file: $0.file,
          marker: $0.marker)
      },
      endpoints: endpoints.map { saved in
        var endpoint = NamedEndpoint(
          host: HostName(saved.host), files: saved.files, urls: saved.urls ?? [],
          verdict: saved.verdict, key: saved.key, bundle: saved.bundle)
        endpoint.isExercised = saved.isExercised
        return endpoint
      },
      unread: (unread ?? []).map { .init(path: $0.path, reason: $0.reason) })
  }
}
