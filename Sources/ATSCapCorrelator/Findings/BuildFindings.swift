import ATSCapAppBundle
import ATSCapFacts
import ATSCapPolicy

/// What is wrong with the build itself: its ATS keys and its privacy manifests.
struct BuildFindings {
  let build: AppBuild
  let os: OSRelease

  var all: [Finding] {
    build.executables.enumerated().flatMap { remarks(on: $1, isApp: $0 == 0) }
      + build.manifests.compactMap(finding(for:))
  }

  private func remarks(on executable: Executable, isApp: Bool) -> [Finding] {
    lint(executable.info, on: os).map { remark in
      let path = remark.keyPath.filter { $0 != remark.domain }.suffix(3).joined(separator: "/")
      var finding = Finding(
        remark.rule, host: remark.domain,
        details: [
          remark.rule == .policyProblem ? remark.code : nil, path, isApp ? nil : executable.name,
        ],
        message: (isApp ? "" : "In \(executable.name): ") + remark.message)
      finding.bundle = executable.name
      finding.key = remark.keyPath.last
      finding.location = Finding.Location(
        file: executable.file, pathInArchive: executable.pathInArchive, line: remark.line)
      return finding
    }
  }

  private func finding(for manifest: PrivacyManifest) -> Finding? {
    guard !manifest.faults.isEmpty else { return nil }
    var finding = Finding(
      .privacyManifest, host: nil, details: [manifest.path],
      message: "App Store Connect would refuse \(manifest.path): \(manifest.faults.listed()).")
    finding.sdk = manifest.component
    return finding
  }
}
