/// An enumeration whose cases are declared in order of rank, the gravest or first-shown first.
package protocol Ranked: CaseIterable, Comparable, Hashable, Sendable {}

extension Ranked {
  package static func < (left: Self, right: Self) -> Bool {
    left != right && allCases.first { $0 == left || $0 == right } == left
  }
}
