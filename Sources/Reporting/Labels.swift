import ATSPolicy
import Correlator
import Facts

// The words that every format shares.

/// The release of atscap.
package let toolVersion = "1.0.0"

extension Check {
  /// For a column of a few characters.
  var heading: String {
    switch self {
    case .https: "HTTPS"
    case .tlsVersion: "TLS"
    case .cipher: "CIPHER"
    case .forwardSecrecy: "PFS"
    case .keySize: "KEY"
    case .signatureHash: "HASH"
    case .trust: "TRUST"
    case .pins: "PINS"
    }
  }

  var title: String {
    switch self {
    case .https: "HTTPS"
    case .tlsVersion: "TLS version"
    case .cipher: "Cipher"
    case .forwardSecrecy: "Forward secrecy"
    case .keySize: "Key size"
    case .signatureHash: "Signature hash"
    case .trust: "Trust"
    case .pins: "Pins"
    }
  }
}

extension Cell.Status {
  /// At most four characters, and clear without colour.
  var mark: String {
    switch self {
    case .blocked: "FAIL"
    case .excepted: "exc"
    case .exempt: "weak"
    case .pass: "ok"
    case .unknown: "?"
    case .notApplicable: "-"
    }
  }

  var meaning: String {
    switch self {
    case .blocked: "ATS refuses it"
    case .excepted: "allowed by a plist key"
    case .exempt: "falls short, but outside ATS"
    case .pass: "met"
    case .unknown: "not seen"
    case .notApplicable: "does not apply"
    }
  }
}

extension HostRow {
  func cell(_ check: Check) -> Cell { checks[check] ?? Cell(status: .notApplicable) }
}

extension Report {
  /// `ShopDemo 4.2`, or that there is no app.
  var subjectTitle: String {
    guard let app = policy.bundles.first else { return "ATS defaults (no --app given)" }
    return app.name + (app.version.map { " \($0)" } ?? "")
  }

  /// `iOS 26`; several if the captures came from several releases.
  var releases: String { Set(captures.compactMap(\.os)).sorted().listed() }

  /// `2 blocked, 1 excepted, 5 pass`.
  var verdictTally: String {
    let counts = Verdict.allCases.map { verdict in (hosts.count { $0.verdict == verdict }, verdict)
    }
    return counts.filter { $0.0 > 0 }.map { "\($0) \($1.rawValue)" }.joined(separator: ", ")
  }

  /// `2 new errors, 1 new warning, 3 known`, or without a baseline `2 errors, 1 warning`.
  var findingTally: String {
    let prefix = changes == nil ? "" : "new "
    let new = Finding.Severity.allCases.compactMap { severity -> String? in
      let count = findings.count { $0.status == .new && $0.severity == severity }
      return count == 0 ? nil : String(count: count, prefix + severity.rawValue)
    }
    let settled = [Finding.Status.known, .waived].compactMap { status -> String? in
      let count = findings.count { $0.status == status }
      return count == 0 ? nil : "\(count) \(status.rawValue)"
    }
    return ((new.isEmpty ? ["no \(prefix)findings"] : new) + settled).joined(separator: ", ")
  }
}

extension Verdict {
  var meaning: String {
    switch self {
    case .blocked: "ATS would refuse it"
    case .excepted: "Allowed only by a plist key"
    case .exempt: "ATS does not govern it"
    case .unverified: "Some checks were not visible"
    case .pass: "Every check seen and met"
    }
  }
}
