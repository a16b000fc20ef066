package import ATSCapFacts

/// Where some evidence can be looked up.
package struct Citation: Hashable, Comparable, Sendable {
  /// The path as given.
  package var file: String
  package var origin: Origin
  /// From 1: Wireshark's frame, a proxy's entry or a log's line. Nil for the file as a whole.
  package var position: Int?

  package init(file: String, origin: Origin, position: Int? = nil) {
    self.file = file
    self.origin = origin
    self.position = position
  }

  package static func < (left: Self, right: Self) -> Bool {
    (left.file, left.position ?? 0) < (right.file, right.position ?? 0)
  }
}
