import ATSCapAssessment
import ATSCapAttribution
import ATSCapFacts
import ATSCapPolicy

extension Action {
  /// What all its hosts showed, and what the policy made of it. Nil if each item's message says that.
  package func cause(in report: Report) -> String? {
    let place = lead.evidence.map { report.describe($0) + (items.count > 1 ? ", …" : "") }
    if let gap = items.first?.gap { return "a flow \(gap.clause) (\(place ?? ""))." }
    guard let item = items.first, item.isToldByShortfall, let row = item.row,
      let shortfall = item.shortfall
    else { return nil }
    let loader = [Loader.webView: "web view", .media: "media"][shortfall.via]
    let context = [
      place,
      shortfall.bundle.map { "in \($0)" }, loader,
    ]
    let ruling =
      shortfall.bypassedBy.map { "ATS does not govern \($0.name)" }
      ?? (lead.rule == .badCertificate
        ? "the app's code overrides system trust, which ATS allows because " : "")
      + shortfall.decision.description(forSeveralHosts: Set(items.map(\.finding.host)).count > 1)
    // A command that settles a caveat names one host.
    let caveats =
      items.count == 1 ? row.notes(on: shortfall) : row.caveats(on: shortfall).map(\.explanation)
    return
      "\(shortfall.seen) (\(context.compactMap(\.self).joined(separator: ", "))), and \(ruling)."
      + caveats.map { " \($0)." }.joined()
  }

  /// Only atscap's own words, with any command between backticks.
  package var fix: String {
    let vendor =
      items.contains { $0.row?.sdk != nil }
      ? " Update the SDK, or tell its vendor (`atscap evidence`)." : ""
    if lead.rule == .leak {
      let hasSecret = items.contains { $0.finding.leak == .credential }
      return
        "Send it over HTTPS, or not at all.\(hasSecret ? " Replace the credential." : "")\(vendor)"
    }
    if lead.rule == .disclosure, items.contains(where: \.disclosesSecret) {
      return "Unless that host must have it, stop sending it, and replace what was sent."
    }
    if let gap = items.first?.gap { return gap.remedy }
    guard let item = items.first, let row = item.row, let shortfall = item.shortfall else {
      return lead.rule.descriptor.remedy
    }
    if lead.rule == .refusedOnDevice, shortfall.verdict != .blocked {
      return "Check that the log is from this build."
    }
    let isOneStep = shortfall.defect == .cleartext && row.httpsWorks == true
    let best =
      isOneStep
      ? "HTTPS answers here: change the URL to https:// (only the handshake was tried)"
      : shortfall.defect.cure

    guard shortfall.needsEntry else { return "\(best).\(vendor)" }
    return
      "\(best), or add an entry with \(row.entry(for: shortfall.bundle).assignments.listed()).\(vendor)"
  }
}

extension Action.Item {
  fileprivate var disclosesSecret: Bool {
    row?.disclosures.contains { $0.kind == finding.leak && $0.isPasswordOrCard } == true
  }
}

extension Defect {
  fileprivate var cure: String {
    switch self {
    case .cleartext: "Use https://"
    case .tlsVersion: "Turn on a newer version of TLS on the server"
    case .forwardSecrecy, .cipherSuite: "Have the server offer ECDHE with AES-GCM"
    case .weakKey, .weakSignature: "Reissue the certificate with RSA-2048 or P-256, and SHA-256"
    case .expired, .notYetValid, .nameMismatch, .certificateProfile:
      "Give the server a valid certificate"
    case .untrusted: "Give the server a whole chain to a root that Apple trusts"
    case .pinMismatch: "Correct the pins, or give the server a pinned key"
    case .niap: "Have the server meet NIAP's package"
    }
  }
}
