extension Sequence {
  /// One element for each key, in order of first appearance.
  package func folded<Key: Hashable>(
    by key: (Element) -> Key, _ merge: (inout Element, Element) -> Void
  )
    -> [Element]
  {
    var places: [Key: Int] = [:]
    var result: [Element] = []
    result.reserveCapacity(underestimatedCount)
    for element in self {
      let name = key(element)
      if let place = places[name] {
        merge(&result[place], element)
      } else {
        places[name] = result.count
        result.append(element)
      }
    }
    return result
  }

  /// The first element with each key.
  package func uniqued<Key: Hashable>(by key: (Element) -> Key) -> [Element] {
    var seen: Set<Key> = []
    return filter { seen.insert(key($0)).inserted }
  }

  /// The elements with each key, in order of first appearance.
  package func grouped<Key: Hashable>(by key: (Element) -> Key) -> [(key: Key, members: [Element])]
  {
    map { (key: key($0), members: [$0]) }.folded(by: \.key) { $0.members += $1.members }
  }

  /// The elements with each key, in order of the keys.
  package func sortedGroups<Key: Hashable & Comparable>(by key: (Element) -> Key) -> [(
    key: Key, members: [Element]
  )] {
    grouped(by: key).sorted { $0.key < $1.key }
  }
}

extension Array {
  /// Sorts in place, by keys that are worked out once, so that no element is copied.
  package mutating func sort<Key>(on key: (Element) -> Key, by precedes: (Key, Key) -> Bool) {
    let keys = map(key)
    var sources = indices.sorted { precedes(keys[$0], keys[$1]) }
    for start in indices {
      var place = start
      while sources[place] != start {
        let source = sources[place]
        swapAt(place, source)
        (sources[place], place) = (place, source)
      }
      sources[place] = place
    }
  }
}
