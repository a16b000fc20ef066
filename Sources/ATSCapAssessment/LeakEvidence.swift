package import ATSCapEvidence
package import ATSCapFacts

/// A sensitive value that a host was sent, or sent back.
package struct LeakEvidence: Equatable, Sendable {
  package var kind: LeakKind
  /// Such as `body > gzip > json device.ifa`.
  package var place: String
  /// Masked, unless the run had `--reveal`.
  package var value: String
  package var detail: String?
  /// A cookie that does not look like a login.
  package var isMinor: Bool
  /// Of the request that held it.
  package var method: String?
  package var isInResponse: Bool
  package var first: Citation

  package init(
    kind: LeakKind, place: String, value: String, detail: String? = nil, isMinor: Bool,
    method: String? = nil, isInResponse: Bool, first: Citation
  ) {
    self.kind = kind
    self.place = place
    self.value = value
    self.detail = detail
    self.isMinor = isMinor
    self.method = method
    self.isInResponse = isInResponse
    self.first = first
  }

  package var isMild: Bool { Leak.isMild(isMinor: isMinor, detail: detail) }
}

extension [LeakEvidence] {
  func gravestOfEachKind() -> [LeakEvidence] {
    func rank(_ leak: LeakEvidence) -> (String, Int, Citation) {
      (leak.kind.rawValue, leak.isMild ? 1 : 0, leak.first)
    }
    return sorted { rank($0) < rank($1) }.uniqued(by: \.kind)
  }
}
