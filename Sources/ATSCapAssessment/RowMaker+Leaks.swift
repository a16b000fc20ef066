import ATSCapAttribution
import ATSCapEvidence
import ATSCapFacts
import ATSCapPolicy

extension RowMaker {
  /// `row` has its party and its SDK already.
  func addLeaks(of observation: Observation, to row: inout HostRow) {
    let leaks = observation.leaks.compactMap { sighting in
      row.settle(sighting).map { LeakEvidence($0, in: recording) }
    }
    let identifiers = observation.identifiers.map { LeakEvidence($0, in: recording) }
    if observation.key.tls == nil {
      (row.leaks, row.identifiers.inCleartext) = (leaks.byPlace(), identifiers)
    } else if !(leaks.isEmpty && identifiers.isEmpty), row.mayBeThirdParty {
      row.disclosures = leaks.filter { !$0.isInResponse && !($0.kind == .cookie && $0.isMinor) }
        .byPlace()
      row.identifiers.underTLS = identifiers
    }
  }
}

extension HostRow {
  /// The first labels by which servers of advertisements commonly go.
  private static let adServerLabels: Set<Substring> = ["ad", "ads", "adserver", "adx", "rtb"]

  /// Without `--app` or `firstPartyDomains`, any host on the internet may be someone else's.
  var mayBeThirdParty: Bool { party == .third || party == nil && !host.isLocal }

  /// What is left of a leak once its recipient is known.
  fileprivate func settle(_ sighting: Sighting<Leak>) -> Sighting<Leak>? {
    switch sighting.value.doubt {
    case .appKey where sdk != nil:
      return nil
    case .session where !hasAccounts:
      var plain = sighting
      plain.value.isMinor = true
      return plain.value.kind == .cookie ? plain : nil
    case .appKey, .session, nil:
      return sighting
    }
  }

  private var hasAccounts: Bool {
    if let category = sdk?.category.flatMap(SDKCategory.init) { return category.hasAccounts }
    return party == .first || !Self.adServerLabels.contains(host.description.prefix { $0 != "." })
  }
}
