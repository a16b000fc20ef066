package import ATSCapAppBundle
import ATSCapAttribution
package import ATSCapConfiguration
import ATSCapFacts
package import ATSCapLeaks
package import ATSCapPolicy

/// The app under test, and all else that is known before a capture is read.
package struct Subject: Sendable {
  let build: AppBuild?
  let ownership: Ownership
  let sdks: SDKDirectory
  let parties: Parties
  let trackers: Trackers
  /// Nil under `--reveal`.
  let masker: LeakScanner?
  let judgesAll: Bool

  package init(
    build: AppBuild?, configuration: Configuration = Configuration(),
    privacyReport: PrivacyReport? = nil,
    processes: [String] = [], judgesAll: Bool = false, masker: LeakScanner?
  ) {
    self.build = build
    self.masker = masker
    self.judgesAll = judgesAll
    sdks = SDKDirectory(custom: configuration.sdks, build: build)
    ownership = Ownership(
      build: build, processes: processes, judgesAll: judgesAll, report: privacyReport, sdks: sdks)
    parties = Parties(
      firstPartyDomains: configuration.firstPartyDomains, bundleIdentifier: build?.main.identifier)
    trackers = Trackers(build: build, report: privacyReport)
  }

  /// The release whose rules apply when neither the user nor the capture names one.
  package var defaultOS: OSRelease {
    let platform = build?.main.sdkName.flatMap(OSRelease.init)?.platform ?? .iOS
    return OSRelease(platform: platform, number: OSRelease.newest.number)
  }

  /// One for each executable, the app's first; without a build, the defaults.
  func policies(on os: OSRelease) -> [Policy] {
    build?.executables.map { Policy($0.info, on: os) } ?? [Policy(nil, on: os)]
  }

  /// What can be said without traffic.
  package func lintReport(on os: OSRelease) -> Report {
    var report = outline(policies: policies(on: os), os: os)
    report.conclude()
    return report
  }

  func outline(policies: [Policy], os: OSRelease) -> Report {
    var report = Report()
    if os.number.major > OSRelease.newest.number.major {
      let message =
        "\(os) is newer than this atscap, so it is judged by the rules of \(OSRelease.newest.number)."
      report.warnings.append(Warning(.unknownRelease, message))
    }
    guard let build else { return report }
    report.policy.bundles = zip(build.executables, policies).map(PolicySummary.Bundle.init)
    report.policy.components = build.components.map {
      .init(name: $0.name, path: $0.path, version: $0.version)
    }
    report.findings = BuildFindings(build: build, os: os).all
    report.warnings += build.warnings.map { Warning(.damagedInput, $0) }
    return report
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
  }
}
