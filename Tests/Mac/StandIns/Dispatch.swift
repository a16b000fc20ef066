// swift-format-ignore-file
// The part of Dispatch that the sources use, as Apple declares it.
@_exported import Darwin

public class DispatchQueue: @unchecked Sendable {
  public init(label: String) {}
  @preconcurrency public class func concurrentPerform(iterations: Int, execute work: @Sendable (Int) -> Void) {}
  @preconcurrency public func async(group: DispatchGroup? = nil, execute work: @escaping @Sendable () -> Void) {}
}

public class DispatchGroup: @unchecked Sendable {
  public init() {}
  public func wait() {}
}

public class DispatchSemaphore: @unchecked Sendable {
  public init(value: Int) {}
  @discardableResult public func signal() -> Int { fatalError() }
  public func wait(timeout: DispatchTime) -> DispatchTimeoutResult { fatalError() }
}

public struct DispatchTime: Sendable {
  public static func now() -> DispatchTime { fatalError() }
}
public enum DispatchTimeInterval: Sendable { case seconds(Int), milliseconds(Int) }
public enum DispatchTimeoutResult: Sendable { case success, timedOut }
public func + (time: DispatchTime, interval: DispatchTimeInterval) -> DispatchTime { fatalError() }
