/// An enumeration whose cases are declared in order of rank, the gravest or first-shown first.
package protocol Ranked: CaseIterable, Comparable, Hashable, Sendable where AllCases == [Self] {}

extension Ranked {
  package var rank: Int { Self.allCases.firstIndex(of: self) ?? 0 }

  package static func < (left: Self, right: Self) -> Bool {
    left.rank < right.rank
  }
}
