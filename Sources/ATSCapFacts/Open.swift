/// A name from a list that later releases add to. A saved report may hold one of theirs, which is
/// kept and shown, and ranks after the known ones.
package enum Open<Known: Ranked & RawRepresentable<String>>: Hashable, Comparable, Sendable {
  case known(Known)
  case later(String)

  package init(_ name: String) {
    self = Known(rawValue: name).map(Self.known) ?? .later(name)
  }

  package var known: Known? { if case .known(let value) = self { value } else { nil } }

  package var rawValue: String {
    switch self {
    case .known(let value): value.rawValue
    case .later(let name): name
    }
  }

  package static func == (left: Self, right: Known) -> Bool { left.known == right }
  package static func != (left: Self, right: Known) -> Bool { left.known != right }
}
