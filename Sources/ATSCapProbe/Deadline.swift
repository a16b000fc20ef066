/// When waiting must end.
struct Deadline {
  private let end: ContinuousClock.Instant

  init(in time: Swift.Duration) {
    end = .now + time
  }

  /// As `poll` takes it, and zero once the time is up.
  var millisecondsLeft: Int32 {
    Int32(clamping: max(0, Int(((end - .now) / .milliseconds(1)).rounded(.up))))
  }

  /// The end of the first of `count` equal parts of the time that is left.
  func share(of count: Int) -> Deadline { Deadline(in: (end - .now) / count) }
}
