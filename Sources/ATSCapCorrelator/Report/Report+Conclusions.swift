import ATSCapAttribution
import ATSCapFacts
package import ATSCapPolicy

extension Report {
  /// Works out everything that follows from the evidence, and puts all lists in order.
  mutating func conclude() {
    for index in hosts.indices { hosts[index].conclude() }
    hosts.sort(on: { ($0.verdict.rank, $0.host) }, by: <)
    setAside.sort { ($0.reason, $0.host) < ($1.reason, $1.host) }
    otherTraffic.sort { ($0.host, $0.port, $0.transport) < ($1.host, $1.port, $1.transport) }
    trackingDomains.sort { $0.host < $1.host }
    warnings.sort { ($0.kind, $0.message) < ($1.kind, $1.message) }
    let traffic = hosts.flatMap { HostFindings(row: $0, report: self).all } + trackingFindings
    let usage = hosts.isEmpty ? [] : UsageFindings(report: self).all
    findings = (findings.filter(\.rule.isStatic) + traffic + usage).uniqued(by: \.id)
    findings.sort(on: { ($0.severity.rank, $0.rule.rank, $0.host ?? "", $0.id) }, by: <)
    sdks = summarizeSDKs()
    blindSpots = summarizeBlindSpots()
  }

  private func summarizeSDKs() -> [SDKSummary] {
    Dictionary(grouping: hosts, by: \.sdk?.name).values.compactMap { rows in
      guard let sdk = rows.compactMap(\.sdk).joined(), let verdict = rows.map(\.verdict).min()
      else { return nil }
      func kinds(_ leaks: [LeakEvidence]) -> [String] { Set(leaks.map(\.kind.rawValue)).sorted() }
      return SDKSummary(
        sdk: sdk, verdict: verdict, hosts: rows.map(\.host),
        defects: Set(rows.flatMap(\.defects)).sorted(),
        leaks: kinds(rows.flatMap(\.leaks)), disclosures: kinds(rows.flatMap(\.disclosures)),
        statements: rows.flatMap { HostFindings(row: $0, report: self).statements })
    }
    .sorted { ($0.verdict, $0.sdk.name) < ($1.verdict, $1.sdk.name) }
  }

  private func summarizeBlindSpots() -> [BlindSpotSummary] {
    var names: [BlindSpot: [String]] = [:]
    for row in hosts {
      for kind in row.allBlindSpots {
        names[kind, default: []].append(row.host)
      }
    }
    return names.sorted { $0.key < $1.key }.map {
      BlindSpotSummary(kind: $0, explanation: $0.explanation, remedy: $0.remedy, hosts: $1.sorted())
    }
  }
}

extension HostRow {
  fileprivate mutating func conclude() {
    verdict = Verdict(cells: checks, isExempt: isExempt)
    shortfalls.sort {
      ($0.verdict, $0.defect, $0.first, $0.seen, $0.bundle ?? "") < (
        $1.verdict, $1.defect, $1.first, $1.seen, $1.bundle ?? ""
      )
    }
    defects = Set(shortfalls.map(\.defect)).sorted()
    bypassesATS = stacks.contains(where: \.bypassesATS)
    missingException = bundlesNeedingEntry.first.map(entry(for:))
  }

  /// Nil stands for the app itself, and comes first.
  package var bundlesNeedingEntry: [String?] {
    Set(shortfalls.filter(\.needsEntry).map(\.bundle)).sorted { $0 ?? "" < $1 ?? "" }
  }

  /// All that an entry for this host must allow. Entries are never merged, so it includes what a
  /// parent's entry or an `NSAllows…` key lets through today.
  package func entry(for bundle: String?) -> Relaxation {
    let governed = shortfalls.filter { $0.bundle == bundle && $0.bypassedBy == nil }
    return Relaxation(covering: governed.compactMap { $0.remedy ?? $0.reliesOn })
  }
}
