import ATSCapAppBinary
import ATSCapAppBundle
import ATSCapAttribution
import ATSCapFacts
import ATSCapPolicy

extension AppUnderTest {
  /// Nil unless the build's files were scanned.
  func inventory(on os: OSRelease) -> BuildInventory? {
    guard let build, let files = build.scannedFiles else { return nil }
    let policies = policies(on: os)
    let binaries = files.compactMap { file in
      file.scan.binary.map {
        BuildInventory.Binary(
          path: file.path, sdk: $0.sdk?.description, isEncrypted: $0.isEncrypted,
          stacks: $0.stacks.sorted().map(Open.known))
      }
    }
    let endpoints = files.filter { !$0.scan.cleartextURLs.isEmpty }.flatMap { file in
      let index = build.indexOfExecutable(holding: file.path)
      let bundle = index == 0 ? nil : build.executables[index].name
      return self.endpoints(in: file, under: policies[index], bundle: bundle)
    }
    let unread = files.compactMap { file in
      file.scan.obstacle.map { BuildInventory.UnreadFile(path: file.path, reason: .known($0)) }
    }
    return BuildInventory(
      binaries: binaries, sdks: sdks.inventory, endpoints: endpoints, unread: unread)
  }

  private func endpoints(
    in file: ScannedFile, under policy: Policy, bundle: String?
  ) -> [NamedEndpoint] {
    // Pages and their scripts run in a web view. React Native's code is in a `.jsbundle`.
    let isWebContent = [".html", ".htm", ".js"].contains(where: file.path.hasSuffix)
    return file.scan.cleartextURLs.map { host, urls in
      for url in urls { remember(valuesIn: url) }
      let judgement = policy.judge(
        Load(host: host, via: isWebContent ? .webView : .urlSession, tls: nil))
      return NamedEndpoint(
        host: host, files: [file.path], urls: urls,
        verdict: judgement.verdict,
        key: judgement.verdict == .excepted ? judgement.shortfalls.first?.decision.key : nil,
        bundle: bundle)
    }
  }
}
