// swift-format-ignore-file
// Part of Dispatch, as Apple declares it.
@_exported import Darwin
public enum DispatchTimeInterval { case milliseconds(Int) }
public enum DispatchTimeoutResult { case success, timedOut }
public struct DispatchTime: Sendable {
  public static func now() -> DispatchTime { fatalError() }
}
public func + (time: DispatchTime, interval: DispatchTimeInterval) -> DispatchTime { time }
public class DispatchSemaphore: @unchecked Sendable {
  public init(value: Int) {}
  @discardableResult public func signal() -> Int { 0 }
  public func wait(timeout: DispatchTime) -> DispatchTimeoutResult { .success }
}
public class DispatchGroup: @unchecked Sendable {
  public init() {}
  public func wait() {}
}
public class DispatchQueue {
  public init(label: String) {}
  @preconcurrency public func async(group: DispatchGroup? = nil, execute work: @escaping @Sendable () -> Void) {}
  @preconcurrency public class func concurrentPerform(iterations: Int, execute work: @Sendable (Int) -> Void) {}
}
