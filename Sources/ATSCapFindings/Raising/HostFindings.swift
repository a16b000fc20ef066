import ATSCapAssessment
import ATSCapAttribution
import ATSCapEvidence
import ATSCapFacts
import ATSCapPolicy

/// The findings of one row. Each defect is a finding of its own, so that a
/// further one on a known host is new.
struct HostFindings {
  let row: HostRow
  let report: Report

  var all: [Finding] {
    let data = LeakFindings(row: row, report: report).all + undeclaredData
    return row.shortfalls.flatMap(findings(for:)) + data
      + row.handshakeFailures.map(handshakeFailure) + row.timestampShortages.map(timestampShortage)
      + [row.httpsAdvice.map { finding(.httpsAvailable, [], $0, at: row.probe) }].compactMap(\.self)
  }

  /// What to tell the vendor: `TallySDK 2.2 posts the advertising identifier over HTTP to …`.
  var statements: [String] {
    let leaks = LeakFindings(row: row, report: report).statements
    let others = row.shortfalls.filter { $0.defect != .cleartext || leaks.isEmpty }.uniqued(
      by: \.defect)
    return (leaks + others.map(usage)).map { $0 + "." }
  }

  private func findings(for shortfall: HostShortfall) -> [Finding] {
    let seen = "\(shortfall.seen) (\(report.describe(shortfall.first)))"
    let target = row.host.description + (shortfall.bundle.map { " in \($0)" } ?? "")
    let doubts = row.notes(on: shortfall).map { " \($0)." }.joined()
    var messages: [(Rule, String)] = []
    if let stack = shortfall.bypassedBy, shortfall.isUncovered {
      messages.append(
        (
          .bypassesATS,
          "\(target) is reached through \(stack.name), which ATS does not govern, with \(seen). Nothing on the device stops it, and no plist key changes that.\(doubts)"
        ))
    } else if shortfall.verdict == .blocked {
      messages.append(
        (.blocked, "ATS would block \(target): \(seen), and \(shortfall.decision).\(doubts)")
      )
    }
    if shortfall.needsEntry {
      let today =
        shortfall.verdict == .blocked
        ? "" : " Today it lives only on \(ATSKey.arbitraryLoads.rawValue)."
      let keys = row.entry(for: shortfall.bundle).assignments.listed()
      let better = shortfall.defect == .cleartext ? row.httpsAdvice.map { "\($0) Otherwise " } : nil
      messages.append(
        (
          .missingException,
          "\(better ?? "")\(target) needs an entry with \(keys), for \(seen).\(today)"
        ))
    }
    if shortfall.acceptedBadCertificate, shortfall.verdict != .blocked {
      messages.append(
        (
          .badCertificate,
          "The client accepted from \(target) \(seen). System trust refuses that, so app code overrides it, which ATS allows because \(shortfall.decision).\(doubts)"
        ))
    }
    if row.party == .third { messages.append((.insecureSDK, usage(shortfall) + ".")) }
    return messages.map { rule, message in
      var finding = finding(
        rule, [shortfall.defect.rawValue, shortfall.bundle], message, at: shortfall.first)
      let bundle = report.policy.bundle(named: shortfall.bundle)
      finding.defect = shortfall.defect
      finding.bundle = bundle?.name
      finding.key = shortfall.decision.key
      finding.location = bundle?.location(line: shortfall.decision.line)
      return finding
    }
  }

  private func usage(_ shortfall: HostShortfall) -> String {
    let place = report.describe(shortfall.first)
    guard let sdk = row.sdk else {
      return "The third-party host \(row.host) is reached with \(shortfall.seen) (\(place))"
    }
    return "\(sdk.title) reaches \(row.host) with \(shortfall.seen) (\(place))"
  }

  private func handshakeFailure(_ failure: HandshakeEvidence) -> Finding {
    let message =
      "The handshake with \(row.host) failed on \(failure.flowCount) of \(String(count: row.flowCount, "flow")): \(failure.seen) (\(report.describe(failure.first)))."
    return finding(.handshakeFailed, [failure.kind], message, at: failure.first)
  }

  private func timestampShortage(_ shortage: HandshakeEvidence) -> Finding {
    let message =
      "The certificate of \(row.host) comes with \(shortage.seen) (\(report.describe(shortage.first))). A device may refuse it."
    return finding(.certificateTransparency, [], message, at: shortage.first)
  }

  private func finding(
    _ rule: Rule, _ details: [String?], _ message: String, at place: Citation?
  ) -> Finding {
    var finding = Finding(
      rule, host: row.host.description, details: details, message: message,
      command: row.diagnosticsCommand)
    finding.sdk = row.sdk?.name
    finding.evidence = place
    return finding
  }
}
