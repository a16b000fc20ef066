// What merging is built from.

extension Sequence {
  /// One element for each key, in order of first appearance.
  func folded<Key: Hashable>(by key: (Element) -> Key, _ merge: (inout Element, Element) -> Void)
    -> [Element]
  {
    var places: [Key: Int] = [:]
    var result: [Element] = []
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
}

extension Int {
  /// Counts may come from a saved report, which anyone can edit.
  package mutating func increase(by amount: Int) {
    let (sum, overflowed) = addingReportingOverflow(amount)
    self = overflowed ? .max : sum
  }
}

extension Sequence<Int> {
  package var total: Int { reduce(into: 0) { $0.increase(by: $1) } }
}
