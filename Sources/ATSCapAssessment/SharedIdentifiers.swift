import ATSCapAttribution
import ATSCapFacts

/// The random ids that one host was sent. They are never saved, nor shown unless they are shared.
struct IdentifierSample: Equatable, Sendable {
  var inCleartext: [LeakEvidence] = []
  var underTLS: [LeakEvidence] = []

  var isEmpty: Bool { inCleartext.isEmpty && underTLS.isEmpty }

  mutating func merge(_ other: IdentifierSample) {
    for identifier in other.inCleartext { inCleartext.sample(identifier) }
    for identifier in other.underTLS { underTLS.sample(identifier) }
  }
}

extension Assessment {
  /// Two vendors may share an id by an integration, as when one forwards to the other.
  private static let sharingVendors = 3

  /// Reports each random id that reached enough vendors as a `device-id`, and forgets the others.
  package mutating func reportSharedIdentifiers() {
    guard hosts.contains(where: { !$0.identifiers.isEmpty }) else { return }
    let reach = vendorCounts
    func adding(_ sample: [LeakEvidence], to leaks: [LeakEvidence]) -> [LeakEvidence] {
      let recognised = Set(leaks.map(\.comparableValue))
      let shared = sample.compactMap { identifier -> LeakEvidence? in
        let value = identifier.comparableValue
        guard let count = reach[value], count >= Self.sharingVendors, !recognised.contains(value)
        else { return nil }
        var leak = identifier
        leak.detail = "sent to \(count) vendors"
        return leak
      }
      return (leaks + shared).byPlace()
    }
    for (index, row) in hosts.enumerated() where !row.identifiers.isEmpty {
      hosts[index].leaks = adding(row.identifiers.inCleartext, to: row.leaks)
      hosts[index].disclosures = adding(row.identifiers.underTLS, to: row.disclosures)
      hosts[index].identifiers = IdentifierSample()
    }
  }

  /// By value. One SDK may have several domains, and one domain several SDKs of the same vendor.
  private var vendorCounts: [String: Int] {
    var recipients: [String: (sdks: Set<String>, domains: Set<String>)] = [:]
    for row in hosts where row.mayBeThirdParty {
      let sent =
        row.identifiers.inCleartext + row.identifiers.underTLS + row.disclosures
        + row.leaks.filter { !$0.isInResponse }
      guard !sent.isEmpty else { continue }
      let domain = row.host.registrableDomain ?? row.host.description
      for value in sent.map(\.comparableValue) {
        recipients[value, default: ([], [])].sdks.insert(row.sdk?.name ?? domain)
        recipients[value]?.domains.insert(domain)
      }
    }
    return recipients.mapValues { min($0.sdks.count, $0.domains.count) }
  }
}

extension LeakEvidence {
  /// SDKs write a UUID in either case, and with or without its dashes.
  fileprivate var comparableValue: String { value.asciiLowercased.filter { $0 != "-" } }
}
