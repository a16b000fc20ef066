package import ATSCapFacts

/// Counts of flows over time, in a bounded number of buckets.
///
/// Buckets double in width until they fit, so the result is the same in whatever order flows are
/// added or timelines merged.
package struct Timeline: Equatable, Sendable {
  private static let bucketLimit = 32

  package struct Bucket: Equatable, Sendable {
    /// Seconds since 1970.
    package var start: Int
    package var flowCount: Int
  }

  package private(set) var secondsPerBucket: Int
  /// In order, without the empty ones.
  package private(set) var buckets: [Bucket] = []

  package init(secondsPerBucket: Int = 1) {
    self.secondsPerBucket = secondsPerBucket
  }

  package mutating func add(_ count: Int = 1, at time: Timestamp) {
    let seconds = max(0, time.seconds)
    let start = seconds - seconds % max(1, secondsPerBucket)
    let place = buckets.lastIndex { $0.start <= start }
    if let place, buckets[place].start == start {
      buckets[place].flowCount.increase(by: count)
    } else {
      buckets.insert(Bucket(start: start, flowCount: count), at: place.map { $0 + 1 } ?? 0)
      // A saved report can hold any width, so it is clamped before it is doubled.
      if buckets.count > Self.bucketLimit { widen(to: min(max(1, secondsPerBucket), 1 << 40) * 2) }
    }
  }

  package mutating func merge(_ other: Timeline) {
    if other.secondsPerBucket > secondsPerBucket { widen(to: other.secondsPerBucket) }
    for bucket in other.buckets { add(bucket.flowCount, at: Timestamp(seconds: bucket.start)) }
  }

  private mutating func widen(to width: Int) {
    let old = buckets
    (secondsPerBucket, buckets) = (max(2, width), [])
    for bucket in old { add(bucket.flowCount, at: Timestamp(seconds: bucket.start)) }
  }
}
