// swift-format-ignore-file
// The one type of _Concurrency that the sources use.
@available(macOS 13, *)
public struct ContinuousClock {
  public struct Instant: Comparable, Sendable {
    public static var now: Instant { fatalError() }
    public static func + (a: Instant, b: Duration) -> Instant { fatalError() }
    public static func - (a: Instant, b: Instant) -> Duration { fatalError() }
    public static func < (a: Instant, b: Instant) -> Bool { fatalError() }
  }
  public static var now: Instant { fatalError() }
}
