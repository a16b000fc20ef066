import ATSCapDocuments
import ATSCapFacts
import ATSCapPolicy

/// The pins of a pinned domain.
extension Linter {
  mutating func checkHasPins(_ domain: Site) {
    // Any other key is likely a misspelt list, which has a finding of its own.
    guard domain.members.allSatisfy({ $0.key == ATSKey.includesSubdomains.rawValue }) else {
      return
    }
    raise(
      .malformedPin, at: domain,
      "\(domain.subject) is listed without pins, so nothing is pinned. "
        + "Add \(ATSKey.pinnedAuthorities.rawValue) or \(ATSKey.pinnedLeaves.rawValue).")
  }

  mutating func checkPinList(_ list: Site) {
    let pins = list.items
    if pins.isEmpty || pins.contains(where: { $0.value.entries?.isEmpty != false }) {
      let effect =
        PinList.digests(in: list.value).isEmpty
        ? "holds no usable pin, but still pins the host. \(Self.pinsFail)"
        : "has an item that the device ignores."
      raise(
        .malformedPin, at: list,
        "\(list.subject) \(effect) Make it an array of dictionaries, each with the key "
          + "\(ATSKey.pinDigest.rawValue).")
    }
    for pin in pins { checkKeys(of: pin, as: .pin) }
  }

  mutating func checkPinDigest(_ site: Site) {
    guard site.value.string.flatMap(PinList.digest) == nil else { return }
    let found = site.value.string?.excerpt ?? site.value.typeName
    raise(
      .malformedPin, at: site,
      "A pin of \(site.domain?.excerpt ?? "") is \(found), which no certificate can match. "
        + "\(Self.pinsFail) Write the SHA-256 of the SubjectPublicKeyInfo as a string of 44 "
        + "Base64 characters.")
  }

  private static let pinsFail = "Unless another pin matches, the device refuses every connection."
}
