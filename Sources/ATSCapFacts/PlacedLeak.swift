/// A leak, and when it was seen.
package protocol PlacedLeak {
  var leak: Leak { get }
  func precedes(_ other: Self) -> Bool
}

extension Leak {
  /// The most places that are kept for one kind of data on one host.
  package static let placeLimit = 32
  /// The most identifiers that are sampled at one place, and at all places together.
  package static let sampleLimit = (place: 8, all: 128)

  /// A leak in doubt may yet be dropped, and so must not hide a sure one at its place.
  fileprivate var gravity: Int { isMild ? 0 : doubt == nil ? 2 : 1 }
}

extension Array where Element: PlacedLeak {
  /// Keeps for each kind and place the gravest leak, and of those the earliest.
  ///
  /// Beyond `Leak.placeLimit`, the places with the lowest ids stay, so that the result does not
  /// depend on the order in which they came.
  package mutating func fold(in new: Element) {
    let (kind, place) = (new.leak.kind, new.leak.placeID)
    if let index = firstIndex(where: { $0.leak.placeID == place && $0.leak.kind == kind }) {
      let (old, gravity) = (self[index], new.leak.gravity)
      if old.leak.gravity == gravity ? new.precedes(old) : gravity > old.leak.gravity {
        self[index] = new
      }
      return
    }
    append(new)
    guard count > Leak.placeLimit else { return }
    let alike = indices.filter { self[$0].leak.kind == kind }
    let last = alike.max { self[$0].leak.placeID < self[$1].leak.placeID }
    if alike.count > Leak.placeLimit, let last { remove(at: last) }
  }

  /// Keeps the first few values of each place. A device's identifier stands in the same place of
  /// every request, so any number of ids of events in other places cannot push it out.
  package mutating func sample(_ new: Element) {
    let (place, value) = (new.leak.placeID, new.leak.value)
    if let index = firstIndex(where: { $0.leak.placeID == place && $0.leak.value == value }) {
      if new.precedes(self[index]) { self[index] = new }
      return
    }
    append(new)
    let alike = indices.filter { self[$0].leak.placeID == place }
    guard alike.count > Leak.sampleLimit.place || count > Leak.sampleLimit.all else { return }
    let crowded = alike.count > Leak.sampleLimit.place ? alike : [Int](indices)
    let latest = crowded.reduce(crowded[0]) { self[$1].precedes(self[$0]) ? $0 : $1 }
    remove(at: latest)
  }
}

extension Sighting: PlacedLeak where Value == Leak {
  package var leak: Leak { value }

  package func precedes(_ other: Self) -> Bool { moment.precedes(other.moment) }
}
