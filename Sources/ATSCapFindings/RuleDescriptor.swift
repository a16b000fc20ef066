package import ATSCapFacts
import ATSCapPolicy

/// All that is said and decided about one rule, in every format and in the manual's table.
package struct RuleDescriptor: Sendable {
  /// The headings under which findings stand, in the order of a report.
  package enum Section: String, CaseIterable, Ranked {
    case leaks = "Leaks in cleartext"
    case refused = "Refused on the device"
    case blocked = "ATS would block"
    case bypassed = "Outside ATS, so nothing stops it"
    case badCertificates = "Bad certificates that the app accepted"
    case unread = "Not fully read"
    case changes = "Against the baseline"
    case httpsAvailable = "Fixed by changing a URL"
    case missingExceptions = "Missing from NSExceptionDomains"
    case thirdParties = "Third parties reached insecurely"
    case handshakes = "Failed handshakes"
    case policy = "Problems in the Info.plist"
    case broadExceptions = "Exceptions broader than the traffic needs"
    case unusedExceptions = "Exceptions not exercised"
    case build = "In the build"
    case privacy = "Privacy"
    case review = "App Review"
    case later = "From a later atscap"
  }

  /// What a run must hold for the absence of a baseline's finding to mean that it is fixed.
  enum Recheck: Equatable {
    case build
    /// A build whose files could all be read.
    case binaries
    case buildAndTraffic
    /// Traffic that used the exception.
    case exercisedException
    /// Traffic to the host that showed the check which the finding's defect belongs to.
    case defect
    case check(Check)
    /// Requests to the host that could be read.
    case requests
    /// The same, or traffic to the host with no cleartext.
    case cleartextRequests
    /// Requests that could be read, and the privacy manifest of their SDK.
    case declaredRequests
    /// Raised by the gate, of one run against one baseline.
    case comparison
    /// A log of the app, and traffic to the host.
    case log
    case never

    /// Whether a merge keeps the finding as it is, since no row can raise it again.
    var isCarried: Bool { self == .build || self == .never }

    var isOfTraffic: Bool {
      ![.build, .binaries, .buildAndTraffic, .exercisedException, .comparison].contains(self)
    }
  }

  /// Of most of its findings: the leak of a plain cookie is only a warning.
  package let severity: Finding.Severity
  package let section: Section
  package let title: String
  /// What it means, for a reader who has never run atscap.
  package let description: String
  package let remedy: String
  /// The tests on which its findings may bear.
  package var references: [MASTGTest] = []
  /// GitHub shows 7 and up as high, 4 and up as medium. A rule without a score keeps its level.
  package var securityScore: String?
  let recheck: Recheck
  /// Whether `--strict` makes errors of its findings.
  package var isStrictError = false
}

extension Open<Rule> {
  package var descriptor: RuleDescriptor {
    known?.descriptor
      ?? RuleDescriptor(
        severity: .warning, section: .later, title: "A finding of a later atscap",
        description: "This release does not know the rule \(rawValue).",
        remedy: "Upgrade atscap.", recheck: .never)
  }
}
