import ATSCapAppBundle
import ATSCapFacts
import ATSCapPolicy

/// What is wrong with the build itself: its ATS keys and its privacy manifests.
struct BuildFindings {
  let build: AppBuild
  let os: OSRelease

  var all: [Finding] {
    build.executables.enumerated().flatMap { findings(on: $1, isApp: $0 == 0) }
      + build.manifests.compactMap(finding(for:))
  }

  private func findings(on executable: Executable, isApp: Bool) -> [Finding] {
    lint(executable.info, on: os).map { found in
      let path = found.keyPath.filter { $0 != found.domain }.suffix(3).joined(separator: "/")
      var finding = Finding(
        found.rule, host: found.domain,
        details: [
          found.rule == .policyProblem ? found.code : nil, path, isApp ? nil : executable.name,
        ],
        message: (isApp ? "" : "In \(executable.name): ") + found.message)
      finding.bundle = executable.name
      finding.key = found.keyPath.last
      finding.location = Finding.Location(
        file: executable.file, pathInArchive: executable.pathInArchive, line: found.line)
      return finding
    }
  }

  private func finding(for manifest: PrivacyManifest) -> Finding? {
    guard !manifest.faults.isEmpty || manifest.hasEmptyAPIList else { return nil }
    let message =
      manifest.faults.isEmpty
      ? "\(manifest.path) has an empty NSPrivacyAccessedAPITypes, which Apple's TN3181 says to remove."
      : "App Store Connect would refuse \(manifest.path): \(manifest.faults.listed(limit: 8))."
    var finding = Finding(.privacyManifest, host: nil, details: [manifest.path], message: message)
    if manifest.faults.isEmpty { finding.severity = .note }
    finding.sdk = manifest.component
    return finding
  }
}
