import ATSCapFacts

/// The SDK behind a host, and how that is known.
package struct SDKMatch: Equatable, Sendable {
  package enum Confidence: String, CaseIterable, Codable, Ranked {
    /// The host agrees with an embedded framework, a linked class or a User-Agent.
    case confirmed
    case likely
  }

  /// Saved reports hold these under the names of the cases and their labels, so those never change.
  package enum Sign: Hashable, Comparable, Codable, Sendable {
    case alias(name: String)
    /// `product` is a name, and its version after a slash.
    case userAgent(product: String)
    case embedded(path: String)
    /// A binary defines one of the SDK's classes or Swift types.
    case defined(marker: String, path: String)
    /// No file outside this framework names the host.
    case named(path: String)
    case host(domain: String)
    case manifest(domain: String)
    /// From a saved report whose value this release does not know.
    case worded(text: String)
  }

  package var name: String
  package var category: String?
  package var version: String?
  package var confidence: Confidence
  package var evidence: [Sign]
  /// The data types in its privacy manifests, sorted. Nil if the build shows no manifest of its own.
  package var declaredDataTypes: [String]?

  package init(
    name: String, category: String?, version: String?, confidence: Confidence, evidence: [Sign],
    declaredDataTypes: [String]? = nil
  ) {
    self.name = name
    self.category = category
    self.version = version
    self.confidence = confidence
    self.evidence = evidence
    self.declaredDataTypes = declaredDataTypes
  }

  /// `TallySDK 2.2`.
  package var title: String { version.map { "\(name) \($0)" } ?? name }
}
