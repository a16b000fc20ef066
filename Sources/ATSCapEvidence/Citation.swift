package import ATSCapFacts

/// Where some evidence can be looked up.
package struct Citation: Hashable, Comparable, Sendable {
  /// The path as given.
  package var file: String
  package var origin: Origin
  /// From 1: Wireshark's frame, a proxy's entry or a log's line. Nil for the file as a whole.
  package var position: Int?
  /// When a probe asked, since it speaks of that day and not of the recording's.
  package var time: Timestamp?

  package init(file: String, origin: Origin, position: Int? = nil, time: Timestamp? = nil) {
    self.file = file
    self.origin = origin
    self.position = position
    self.time = time
  }

  package static func < (left: Self, right: Self) -> Bool {
    left.order < right.order
  }

  /// What the app itself met comes before what a probe did.
  private var order: (Int, String, Int) { (origin == .probe ? 1 : 0, file, position ?? 0) }
}
