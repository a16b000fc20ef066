import Synchronization

/// A share of a recording's flows, so that several trackers can follow one recording side by side.
///
/// Each tracker sees every packet and keeps those of its own flows. No flow passes between them,
/// which makes the result independent of how their threads are scheduled.
package struct Shard: Sendable {
  package static let whole = Shard(index: 0, count: 1, sharedPorts: [], split: nil)

  private final class Split: Sendable {
    let isAbandoned = Atomic(false)
  }

  package let index: Int
  package let count: Int
  /// Flows on these ports are followed by every shard, since all need what they tell.
  private let sharedPorts: [UInt16]
  private let split: Split?

  package static func split(into count: Int, sharing ports: [UInt16]) -> [Shard] {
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
  @inline(always)
  package func owns(_ first: UInt16, _ second: UInt16) -> Bool {
    // Some systems hand out only even ports, so the low bit alone would not do.
    let mixed = UInt32(first ^ second) &* 0x9E37_79B1
    return (Int(mixed) &* count) >> 32 == index
  }

  @inline(always)
  func follows(_ first: UInt16, _ second: UInt16) -> Bool {
    owns(first, second) || sharedPorts.contains { $0 == first || $0 == second }
  }
}
