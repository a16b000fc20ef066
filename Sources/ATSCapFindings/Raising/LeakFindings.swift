import ATSCapAssessment
import ATSCapAttribution
import ATSCapEvidence
import ATSCapFacts

/// One finding for each kind of data that a host leaked or was disclosed, with all its places.
struct LeakFindings {
  let row: HostRow
  let report: Report

  var all: [Finding] {
    row.leaks.grouped(by: \.kind).compactMap { finding(.leak, $0.members, over: "HTTP") }
      + row.disclosures.grouped(by: \.kind).compactMap {
        finding(.disclosure, $0.members, over: "TLS")
      }
  }

  /// What was sent in cleartext, and what came back.
  var statements: [String] {
    [row.leaks.filter { !$0.isInResponse }, row.leaks.filter(\.isInResponse)].compactMap {
      sentence(about: $0.uniqued(by: \.kind), over: "HTTP")
    }
  }

  private func finding(_ rule: Rule, _ places: [LeakEvidence], over channel: String) -> Finding? {
    guard let first = places.first, let sentence = sentence(about: [first], over: channel) else {
      return nil
    }
    let note = first.form.map { " (\($0))" } ?? ""
    var message = "\(sentence): \(first.value) in \(first.place)\(note)." + further(places)
    if rule == .disclosure && row.party == nil {
      message += " If the host is your own, list it in firstPartyDomains."
    }
    var finding = Finding(
      rule, host: row.host.description, details: [first.kind.rawValue], message: message)
    (finding.leak, finding.sdk, finding.evidence) = (first.kind, row.sdk?.name, first.first)
    if rule == .leak && first.isMinor { finding.severity = .warning }
    return finding
  }

  /// The places after the first.
  private func further(_ places: [LeakEvidence]) -> String {
    let others = places.dropFirst().map { leak in
      let notes = [
        leak.form, leak.isInResponse ? "in a response" : nil, report.describe(leak.first),
      ]
      return "\(leak.value) in \(leak.place) (\(notes.compactMap(\.self).joined(separator: ", ")))"
    }
    guard !others.isEmpty else { return "" }
    let limit =
      places.count < Leak.placeLimit
      ? ""
      : " It has reached the limit of \(Leak.placeLimit) places, so any others are neither listed nor compared with a baseline."
    return "\(limit) Also: \(others.joined(separator: "; "))."
  }

  private func sentence(about leaks: [LeakEvidence], over channel: String) -> String? {
    guard let first = leaks.min(by: { $0.first < $1.first }) else { return nil }
    let what = leaks.map(\.phrase).listed()
    let place = report.describe(first.first)
    if first.isInResponse { return "\(row.host) sends \(what) back over \(channel) (\(place))" }
    let verb = leaks.allSatisfy { $0.method == "POST" } ? "posts" : "sends"
    return
      "\(row.sdk?.title ?? "The app") \(verb) \(what) over \(channel) to \(row.host) (\(place))"
  }
}
