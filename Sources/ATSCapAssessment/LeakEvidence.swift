package import ATSCapEvidence
package import ATSCapFacts

/// A sensitive value that a host was sent, or sent back.
package struct LeakEvidence: Equatable, Sendable {
  package var kind: LeakKind
  /// Such as `body > gzip > json device.ifa`.
  package var place: String
  /// Nil in a report of release 1.0, which kept only the first place of each kind.
  package var placeID: PlaceID?
  /// Masked, unless the run had `--reveal`.
  package var value: String
  package var detail: String?
  /// A cookie that does not look like a login, or one of the lesser kinds.
  package var isMinor: Bool
  /// Of the request that held it.
  package var method: String?
  package var isInResponse: Bool
  package var first: Citation

  package init(
    kind: LeakKind, place: String, placeID: PlaceID?, value: String, detail: String? = nil,
    isMinor: Bool,
    method: String? = nil, isInResponse: Bool, first: Citation
  ) {
    self.kind = kind
    self.place = place
    self.placeID = placeID
    self.value = value
    self.detail = detail
    self.isMinor = isMinor
    self.method = method
    self.isInResponse = isInResponse
    self.first = first
  }

  package var isMild: Bool { Leak.isMild(isMinor: isMinor, detail: detail) }

  /// Whether it is a credential that a person typed, as opposed to a token or a key.
  /// The team's own name for a known value says so too.
  package var isPassword: Bool {
    detail == Leak.password || detail == Leak.basicAuthentication
      || kind.rawValue.asciiLowercased.firstRange(of: "password") != nil
  }

  package var isPasswordOrCard: Bool { isPassword || kind == .paymentCard }
}

extension LeakEvidence: PlacedLeak {
  init(_ sighting: Sighting<Leak>, in recording: Recording) {
    let leak = sighting.value
    self.init(
      kind: leak.kind, place: leak.place, placeID: leak.placeID, value: leak.value,
      detail: leak.detail, isMinor: leak.isMinor, method: sighting.method,
      isInResponse: sighting.sender == .server, first: recording.citation(of: sighting.moment))
  }

  package var leak: Leak {
    Leak(
      kind: kind, place: place, placeID: placeID ?? PlaceID(), value: value, detail: detail,
      isMinor: isMinor)
  }

  package func precedes(_ other: Self) -> Bool { first < other.first }
}

extension [LeakEvidence] {
  /// The kinds in a row's list, each once.
  package var kinds: [LeakKind] { map(\.kind).uniqued(by: \.self) }

  /// One for each kind and place: by kind, then the gravest first, then the earliest.
  func byPlace() -> [LeakEvidence] {
    var kept: [LeakEvidence] = []
    for leak in self { kept.fold(in: leak) }
    kept.sort(
      on: { ($0.kind.rawValue, $0.isMild ? 1 : 0, $0.first, $0.placeID ?? PlaceID()) }, by: <)
    return kept
  }
}
