import ATSCapAssessment
import ATSCapAttribution
import ATSCapFacts

/// Whose traffic `atscap evidence` is asked for.
package struct Vendor: Sendable {
  private let sdks: [String]
  private let hosts: [HostName]

  /// A host may be given with its port, or as a URL.
  package init(sdks: [String], hosts: [String]) {
    self.sdks = sdks
    self.hosts = hosts.map { (WebURL($0)?.authority ?? Authority($0))?.host ?? HostName($0) }
  }

  func isBehind(_ row: HostRow) -> Bool {
    hosts.contains(row.host) || sdks.contains { Self.names(row, sdk: $0) }
  }

  /// Throws unless each SDK and each host had a flow.
  func checkPresence(in assessment: Assessment) throws(InputError) {
    let rows = assessment.hosts.filter { $0.flowCount > 0 }
    func absence(of option: String, _ name: String, among names: [String]) -> InputError {
      let known = Set(names).sorted()
      let choices = known.map { $0.contains(" ") ? "'\($0)'" : $0 }
      let listing =
        (known.isEmpty
          ? "see `atscap analyze`" : "give \(choices.listed(limit: 12, conjunction: "or"))")
        + (assessment.setAside.contains(where: \.reason.isGuess)
          ? "; --all includes the traffic that was set aside" : "")
      return InputError(
        "--\(option) \(name)",
        "the app's recorded traffic has no such \(option == "sdk" ? "SDK" : option)",
        advice: name.closest(in: known).map { "did you mean \($0)?" } ?? listing)
    }
    for sdk in sdks where !rows.contains(where: { Self.names($0, sdk: sdk) }) {
      throw absence(of: "sdk", sdk, among: rows.compactMap(\.sdk?.name))
    }
    for host in hosts where !rows.contains(where: { $0.host == host }) {
      guard !assessment.setAside.contains(where: { $0.host == host }) else {
        throw InputError(
          "--host \(host)", "its traffic is set aside as not the app's",
          advice: "name its process with --process, or give --all")
      }
      throw absence(of: "host", host.description, among: rows.map(\.host.description))
    }
  }

  /// Reports show an SDK with its version or its maker, and people copy its name with or without.
  private static func names(_ row: HostRow, sdk: String) -> Bool {
    let bare = row.sdk?.name.split(separator: " (").first.map(String.init)
    return [row.sdk?.name, row.sdk?.title, bare].contains { $0?.lowercased() == sdk.lowercased() }
  }
}
