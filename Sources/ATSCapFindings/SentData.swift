import ATSCapAssessment
import ATSCapAttribution
package import ATSCapFacts

/// One kind of data that one SDK sent: a cell of the SDK × data matrix.
package struct SentData: Equatable, Sendable {
  package let kind: LeakKind
  package let inCleartext: Bool
  package let underTLS: Bool
  /// By the SDK's privacy manifest. Nil if it has none, or the kind has no data type there.
  package let isDeclared: Bool?
}

extension SDKSummary {
  /// By kind.
  package var data: [SentData] {
    let cleartext = Set(rows.flatMap(\.leaks).filter { !$0.isInResponse }.map(\.kind))
    let encrypted = Set(rows.flatMap(\.disclosures).map(\.kind))
    let kinds = rows.flatMap(\.sentData).grouped(by: \.kind).map { kind, places in
      let answers = places.compactMap { sdk.declares($0.leak) }
      return SentData(
        kind: kind, inCleartext: cleartext.contains(kind), underTLS: encrypted.contains(kind),
        isDeclared: answers.isEmpty ? nil : !answers.contains(false))
    }
    return kinds.sorted { $0.kind.rawValue < $1.kind.rawValue }
  }
}

extension HostRow {
  /// What the host sent back says nothing of the SDK.
  var sentData: [LeakEvidence] { leaks.filter { !$0.isInResponse } + disclosures }
}
