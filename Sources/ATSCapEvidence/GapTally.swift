package import ATSCapFacts

/// The flows that were not read whole, for each kind of gap.
package struct GapTally: Sendable {
  package private(set) var flows: [Gap: (count: Int, first: Moment)] = [:]

  mutating func add(_ gap: Gap, count: Int = 1, first: Moment) {
    let old = flows[gap] ?? (0, first)
    flows[gap] = (old.count + count, first.precedes(old.first) ? first : old.first)
  }

  mutating func merge(_ other: GapTally) {
    for (gap, theirs) in other.flows { add(gap, count: theirs.count, first: theirs.first) }
  }
}
