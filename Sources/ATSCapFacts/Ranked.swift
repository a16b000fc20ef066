/// An enumeration whose cases are declared in order of rank, the gravest or first-shown first.
package protocol Ranked: CaseIterable, Comparable, Hashable, Sendable {}

extension Ranked {
  /// A case without a payload is stored as its place in the declaration (the Swift ABI's "Type
  /// Layout"). Searching `allCases` for it would compare raw strings, on every step of every sort.
  package var rank: UInt8 { withUnsafeBytes(of: self) { $0.first ?? 0 } }

  package static func < (left: Self, right: Self) -> Bool {
    left.rank < right.rank
  }
}
