/// A leak, and when it was seen.
package protocol PlacedLeak {
  var leak: Leak { get }
  func precedes(_ other: Self) -> Bool
}

extension Leak {
  /// The most places that are kept for one kind of data on one host.
  package static let placeLimit = 32
}

extension Array where Element: PlacedLeak {
  /// Keeps for each kind and place the gravest leak, and of those the earliest.
  ///
  /// Beyond `Leak.placeLimit`, the places with the lowest ids stay, so that the result does not
  /// depend on the order in which they came.
  package mutating func fold(in new: Element) {
    let (kind, place) = (new.leak.kind, new.leak.placeID)
    if let index = firstIndex(where: { $0.leak.placeID == place && $0.leak.kind == kind }) {
      let (old, isMild) = (self[index], new.leak.isMild)
      if old.leak.isMild == isMild ? new.precedes(old) : !isMild { self[index] = new }
      return
    }
    append(new)
    guard count > Leak.placeLimit else { return }
    let alike = indices.filter { self[$0].leak.kind == kind }
    let last = alike.max { self[$0].leak.placeID < self[$1].leak.placeID }
    if alike.count > Leak.placeLimit, let last { remove(at: last) }
  }
}

extension Sighting: PlacedLeak where Value == Leak {
  package var leak: Leak { value }

  package func precedes(_ other: Self) -> Bool { moment.precedes(other.moment) }
}
