package import ATSCapFacts
package import ATSCapPolicy

package struct Finding: Equatable, Codable, Sendable {
  package enum Severity: String, CaseIterable, Codable, Ranked {
    case error, warning, note
  }

  package enum Status: String, CaseIterable, Codable, Ranked {
    case new, known, waived
  }

  package struct Location: Equatable, Codable, Sendable {
    package var file: String
    package var pathInArchive: String?
    package var line: Int?
  }

  package struct Waiver: Equatable, Codable, Sendable {
    package var reason: String
    /// The last day on which it holds.
    package var expires: String?
  }

  /// `rule:host:detail`. It holds no port, frame, time, count or address behind a name, so it is
  /// the same in every recording of the same problem.
  package var id: String
  package var rule: Rule
  package var severity: Severity
  package var status = Status.new
  /// For a finding about an exception entry, the entry's domain.
  package var host: String?
  package var message: String
  package var defect: Defect?
  package var leak: LeakKind?
  package var sdk: String?
  /// The bundle whose Info.plist it concerns.
  package var bundle: String?
  /// The plist key that decided.
  package var key: String?
  package var location: Location?
  package var evidence: FrameReference?
  package var waiver: Waiver?

  init(_ rule: Rule, host: String?, details: [String?] = [], message: String) {
    id = ([rule.rawValue, host] + details).compactMap(\.self).joined(separator: ":")
    self.rule = rule
    severity = rule.severity
    self.host = host
    self.message = message
  }
}

extension Rule {
  /// Of most of its findings: the leak of a plain cookie is only a warning.
  package var severity: Finding.Severity {
    switch self {
    case .blocked, .bypassesATS, .badCertificate, .leak: .error
    case .missingException, .insecureSDK, .broadException, .policyProblem, .handshakeFailed,
      .certificateTransparency, .trackingDomain, .privacyManifest:
      .warning
    case .unusedException, .needsJustification, .disclosure: .note
    }
  }

  /// Whether it comes from the build alone, with no traffic.
  var isStatic: Bool {
    self == .policyProblem || self == .needsJustification || self == .privacyManifest
  }
}
