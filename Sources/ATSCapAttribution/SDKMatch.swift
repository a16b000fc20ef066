import ATSCapFacts

/// The SDK behind a host, and how that is known.
package struct SDKMatch: Equatable, Codable, Sendable {
  package enum Confidence: String, CaseIterable, Codable, Ranked {
    /// The host agrees with an embedded framework or a User-Agent.
    case confirmed
    case likely
  }

  package var name: String
  package var category: String?
  package var version: String?
  package var confidence: Confidence
  /// Each a phrase, such as `User-Agent TallySDK/2.2`.
  package var evidence: [String]

  /// `TallySDK 2.2`.
  package var title: String { version.map { "\(name) \($0)" } ?? name }
}
