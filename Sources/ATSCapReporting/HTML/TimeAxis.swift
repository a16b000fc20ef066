import ATSCapFacts

/// Maps times to slots. Recordings may lie days apart, so each stretch of activity gets an equal
/// share, and the pauses between them get none.
struct TimeAxis {
  private static let shortestPause = 3600
  /// A stretch needs a few slots. Beyond this many, only the longest pauses are left out.
  private static let stretchLimit = 30

  private let stretches: [ClosedRange<Timestamp>]
  private let slotCount: Int

  /// Nil without times.
  init?(_ times: [Timestamp], slotCount: Int) {
    let times = Set(times).sorted()
    guard let first = times.first, let last = times.last else { return nil }
    let pauses = zip(times, times.dropFirst()).filter {
      $1.seconds - $0.seconds > Self.shortestPause
    }
    .sorted { $0.1.seconds - $0.0.seconds > $1.1.seconds - $1.0.seconds }
    .prefix(Self.stretchLimit - 1).sorted { $0.0 < $1.0 }
    stretches = zip([first] + pauses.map(\.1), pauses.map(\.0) + [last]).map { $0...$1 }
    self.slotCount = slotCount
  }

  /// The slots at which a new stretch begins.
  var breaks: [Int] { stretches.indices.dropFirst().map(firstSlot) }

  var labels: [String] {
    let ends = [stretches.first?.lowerBound, stretches.last?.upperBound].compactMap(\.self).uniqued(
      by: \.self
    ).map(\.iso8601.readableTime)
    guard stretches.count > 1 else { return ends }
    return [ends[0], "\(stretches.count) stretches; the pauses between them are left out", ends[1]]
  }

  func slot(of time: Timestamp) -> Int {
    let index = stretches.lastIndex { $0.lowerBound <= time } ?? 0
    let (start, end) = (stretches[index].lowerBound.seconds, stretches[index].upperBound.seconds)
    let width = firstSlot(of: index + 1) - firstSlot(of: index)
    return firstSlot(of: index) + (time.seconds - start) * (width - 1) / max(1, end - start)
  }

  private func firstSlot(of stretch: Int) -> Int { stretch * slotCount / stretches.count }
}
