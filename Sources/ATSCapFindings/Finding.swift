import ATSCapAssessment
package import ATSCapEvidence
package import ATSCapFacts
package import ATSCapPolicy

package struct Finding: Equatable, Sendable {
  package enum Severity: String, CaseIterable, Codable, Ranked {
    case error, warning, note
  }

  package enum Status: String, CaseIterable, Codable, Ranked {
    case new, known, waived
  }

  package struct Location: Equatable, Sendable {
    package var file: String
    package var pathInArchive: String?
    package var line: Int?

    package init(file: String, pathInArchive: String? = nil, line: Int? = nil) {
      self.file = file
      self.pathInArchive = pathInArchive
      self.line = line
    }
  }

  package struct Waiver: Equatable, Sendable {
    package var reason: String
    /// The last day on which it holds.
    package var expires: String?

    package init(reason: String, expires: String? = nil) {
      self.reason = reason
      self.expires = expires
    }
  }

  /// `rule:host:detail`. It holds no port, frame, time, count or address behind a name, so it is
  /// the same in every recording of the same problem.
  package var id: String
  package var rule: Open<Rule>
  package var severity: Severity
  package var status = Status.new
  /// For a finding about an exception entry, the entry's domain.
  package var host: String?
  package var message: String
  /// The one command that `message` suggests, between backticks.
  package var command: String?
  package var defect: Defect?
  package var leak: LeakKind?
  package var sdk: String?
  /// The bundle whose Info.plist it concerns.
  package var bundle: String?
  /// The plist key that decided.
  package var key: String?
  package var location: Location?
  package var evidence: Citation?
  package var waiver: Waiver?

  package init(id: String, rule: Open<Rule>, severity: Severity, message: String) {
    self.id = id
    self.rule = rule
    self.severity = severity
    self.message = message
  }

  /// All other backticks in `message` come from the input. They are escaped, so that no format
  /// shows what they enclose as something to run.
  init(
    _ rule: Rule, host: String?, details: [String?] = [], message: String, command: String? = nil
  ) {
    self.init(
      id: ([rule.rawValue, host] + details).compactMap(\.self).joined(separator: ":"),
      rule: .known(rule), severity: rule.descriptor.severity,
      message: message.escapingBackticks(exceptAround: command))
    self.command = message.spans(around: command).contains(where: \.isCommand) ? command : nil
    self.host = host
  }
}

extension PolicySummary.Bundle {
  func location(line: Int?) -> Finding.Location {
    Finding.Location(file: file, pathInArchive: pathInArchive, line: line ?? self.line)
  }
}
