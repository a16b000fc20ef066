import ATSCapAppBinary
package import ATSCapAppBundle
package import ATSCapAttribution
package import ATSCapConfiguration
import ATSCapFacts
package import ATSCapLeaks
package import ATSCapPolicy
import Synchronization

/// The app under test, and all else that is known before a capture is read.
package final class AppUnderTest: Sendable {
  package let build: AppBuild?
  package let ownership: Ownership
  let sdks: SDKDirectory
  let parties: Parties
  let trackers: Trackers
  /// Knows what to mask. Nil under `--reveal`.
  private let scanner: LeakScanner?
  package let judgesAll: Bool
  private let policiesByRelease = Mutex<[OSRelease: [Policy]]>([:])

  package init(
    build: AppBuild?, configuration: Configuration = Configuration(),
    privacyReport: PrivacyReport? = nil,
    processes: [String] = [], judgesAll: Bool = false, masker: LeakScanner?
  ) {
    self.build = build
    scanner = masker
    self.judgesAll = judgesAll
    sdks = SDKDirectory(custom: configuration.sdks, build: build)
    ownership = Ownership(
      build: build, processes: processes, judgesAll: judgesAll, report: privacyReport, sdks: sdks)
    parties = Parties(
      firstPartyDomains: configuration.firstPartyDomains, bundleIdentifier: build?.main.identifier)
    trackers = Trackers(build: build, report: privacyReport)
  }

  /// Hides the values that were found so far and those of `leaks`. Nil under `--reveal`.
  package func makeMasker(alsoFor leaks: [LeakEvidence] = []) -> Masker? {
    for leak in leaks.map(\.leak) where leak.value != leak.maskedValue { scanner?.remember(leak) }
    return scanner.map(Masker.init)
  }

  /// Has the values in a URL that is no part of the traffic masked wherever they recur.
  func remember(valuesIn url: String) {
    scanner?.remember(valuesIn: url)
  }

  /// The release whose rules apply when neither the user nor the capture names one.
  package var defaultOS: OSRelease {
    let isCatalyst = build?.main.linkedSDK?.platform == .catalyst
    let platform =
      isCatalyst ? .macOS : build?.main.sdkName.flatMap(OSRelease.init)?.platform ?? .iOS
    return OSRelease(platform: platform, number: OSRelease.newest.number)
  }

  /// One for each executable, the app's first; without a build, the defaults.
  package func policies(on os: OSRelease) -> [Policy] {
    policiesByRelease.withLock { cache in
      let policies =
        cache[os] ?? build?.executables.map { Policy($0.info, on: os) } ?? [Policy(nil, on: os)]
      cache[os] = policies
      return policies
    }
  }

  /// What can be said without traffic.
  package func outline(on os: OSRelease) -> Assessment {
    var assessment = Assessment()
    guard let build else { return assessment }
    assessment.policy.bundles = zip(build.executables, policies(on: os)).map(
      PolicySummary.Bundle.init)
    assessment.policy.components = build.components.map {
      .init(name: $0.name, path: $0.path, version: $0.version)
    }
    assessment.build = inventory(on: os)
    return assessment
  }
}

extension PolicySummary.Bundle {
  fileprivate init(_ executable: Executable, _ policy: Policy) {
    self.init(
      name: executable.name, kind: executable.kind.rawValue, identifier: executable.identifier,
      version: executable.version, file: executable.file, pathInArchive: executable.pathInArchive,
      line: policy.line,
      openKeys: policy.openKeys.map { PolicySummary.Key(key: $0.key, line: $0.line) },
      exceptions: policy.exceptions.map {
        PolicySummary.Entry(
          domain: $0.domain, line: $0.line, includesSubdomains: $0.includesSubdomains,
          relaxes: $0.relaxation)
      })
    localNetworking = policy.localNetworking.flatMap {
      $0.value ? PolicySummary.Key(key: $0.key, line: $0.line) : nil
    }
    possibleKeys = ATSKey.possiblyOpen(in: executable.info).map {
      PolicySummary.Key(key: $0.key.rawValue, line: $0.line)
    }
  }
}
