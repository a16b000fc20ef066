/// The points on which Apple's documents, its published code and its older loader may disagree.
/// A verdict that would change under another reading gets a caveat.
enum AlternativeReading: CaseIterable {
  case legacyNames, stringFlags, numberFlags, deepSubdomains

  var caveat: Caveat {
    switch self {
    case .legacyNames: .legacyKey
    case .stringFlags, .numberFlags: .stringFlag
    case .deepSubdomains: .deepSubdomain
    }
  }
}
