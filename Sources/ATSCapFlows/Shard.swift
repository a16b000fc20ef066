import Synchronization

/// A share of a recording's flows, so that several threads can follow one recording side by side.
///
/// No flow passes between shards, which makes the result independent of how many threads there
/// are and of how they are scheduled.
package struct Shard: Sendable {
  package static let whole = Shard(index: 0, count: 1, sharedPorts: (0, 0), split: nil)

  private final class Split: Sendable {
    let isAbandoned = Atomic(false)
  }

  package let index: Int
  package let count: Int
  /// Flows on these ports are followed by every shard, since all need what they tell.
  private let sharedPorts: (UInt16, UInt16)
  private let split: Split?

  package static func split(into count: Int, sharing ports: (UInt16, UInt16)) -> [Shard] {
    let split = Split()
    return (0..<count).map { Shard(index: $0, count: count, sharedPorts: ports, split: split) }
  }

  /// Whether some shard reached its part of the limits. What they give up differs from what a
  /// single tracker would, so the recording must then be read again as a whole.
  package var isAbandoned: Bool { split?.isAbandoned.load(ordering: .relaxed) ?? false }

  func noteLimitReached() {
    split?.isAbandoned.store(true, ordering: .relaxed)
  }

  /// Whether this shard is the one to report a flow between these ports.
  package func owns(_ first: UInt16, _ second: UInt16) -> Bool {
    Self.owner(of: first, second, among: count) == index
  }

  @inline(always)
  private static func owner(of first: UInt16, _ second: UInt16, among count: Int) -> Int {
    // Some systems hand out only even ports, so the low bit alone would not do.
    let mixed = UInt32(first ^ second) &* 0x9E37_79B1
    return (Int(mixed) &* count) >> 32
  }

  /// Tells which of some neighbouring shards follow a flow.
  struct Routes {
    private let firstIndex: Int
    private let present: Int
    private let total: Int
    private let sharedPorts: (UInt16, UInt16)

    init(to shards: [Shard]) {
      let first = shards.first ?? .whole
      (firstIndex, present, total) = (first.index, shards.count, first.count)
      sharedPorts = first.sharedPorts
    }

    /// Places in the list of shards.
    @inline(always)
    func followers(of first: UInt16, _ second: UInt16) -> Range<Int> {
      let (one, other) = sharedPorts
      if first == one || second == one || first == other || second == other { return 0..<present }
      let place = Shard.owner(of: first, second, among: total) &- firstIndex
      return place >= 0 && place < present ? place..<place &+ 1 : 0..<0
    }
  }
}
