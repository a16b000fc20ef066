package import ATSCapAssessment
package import ATSCapAttribution
package import ATSCapFacts
package import ATSCapPolicy

/// All of one SDK's traffic.
package struct SDKSummary: Sendable {
  package var sdk: SDKMatch
  package var rows: [HostRow]
  /// Sentences to send to the vendor.
  package var statements: [String]

  /// The worst of its hosts'.
  package var verdict: Verdict { rows.map(\.verdict).min() ?? .unverified }
  package var hosts: [String] { rows.map(\.host.description) }
  package var defects: [Defect] { Set(rows.flatMap(\.defects)).sorted() }
  package var leaks: [String] { Set(rows.flatMap(\.leaks).map(\.kind.rawValue)).sorted() }
  package var disclosures: [String] {
    Set(rows.flatMap(\.disclosures).map(\.kind.rawValue)).sorted()
  }
}

/// One reason why checks are unknown, with all the hosts that it holds for.
package struct BlindSpotSummary: Sendable {
  package var kind: Open<BlindSpot>
  package var hosts: [String]
}

extension Report {
  package var sdks: [SDKSummary] {
    var summaries = assessment.hosts.filter { $0.sdk != nil }.grouped(by: \.sdk?.name).compactMap {
      _, rows in
      rows.compactMap(\.sdk).joined().map { sdk in
        SDKSummary(
          sdk: sdk, rows: rows,
          statements: rows.flatMap { HostFindings(row: $0, report: self).statements })
      }
    }
    summaries.sort(on: { ($0.verdict, $0.sdk.name) }, by: <)
    return summaries
  }

  package var blindSpots: [BlindSpotSummary] {
    var names: [Open<BlindSpot>: [String]] = [:]
    for row in assessment.hosts {
      for kind in row.allBlindSpots { names[kind, default: []].append(row.host.description) }
    }
    return names.sorted { $0.key < $1.key }.map { BlindSpotSummary(kind: $0, hosts: $1.sorted()) }
  }
}
