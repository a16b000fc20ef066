// swift-format-ignore-file
// The one type of _Concurrency that the sources use (macOS 13).
public struct ContinuousClock {
  public struct Instant: Comparable, Sendable {
    public static var now: Instant { fatalError() }
    public static func + (a: Instant, b: Duration) -> Instant { a }
    public static func - (a: Instant, b: Instant) -> Duration { .zero }
    public static func < (a: Instant, b: Instant) -> Bool { false }
  }
  public static var now: Instant { fatalError() }
}
