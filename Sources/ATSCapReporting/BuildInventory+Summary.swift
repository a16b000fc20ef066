import ATSCapAppBinary
import ATSCapAssessment
import ATSCapAttribution
import ATSCapFacts
import ATSCapFindings

/// What the formats for people share in showing a build.
extension BuildInventory {
  static let title = RuleDescriptor.Section.build.rawValue
  static let endpointsCaption = "Cleartext URLs that it names, whether or not it loads them"
  static let stacksCaption = "Can connect outside ATS (\(MASTGTest.lowLevelAPIs.rawValue))"

  /// Those that no run exercised come first, since nothing else in a report shows them.
  var endpointsByInterest: [NamedEndpoint] {
    endpoints.filter { $0.isExercised != true } + endpoints.filter { $0.isExercised == true }
  }

  var binariesWithStacks: [Binary] { binaries.filter { !$0.stacks.isEmpty } }

  /// What was read, and the executables that were not there to be read.
  var scope: String {
    let missing = unread.filter { $0.reason == .missing }.map(\.path)
    let sentences: [String?] = [
      binaries.isEmpty
        ? nil : "It holds \(String(count: binaries.count, "binary", plural: "binaries")).",
      missing.isEmpty ? nil : Open.known(Obstacle.missing).sentence(about: missing),
      endpoints.isEmpty && unread.isEmpty ? "No cleartext URL was found in it." : nil,
    ]
    return sentences.compactMap(\.self).joined(separator: " ")
  }
}

extension String {
  /// The last name in a path.
  var fileName: String { split(separator: "/").last.map(String.init) ?? self }
}
