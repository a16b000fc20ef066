// swift-format-ignore-file
// Part of Dispatch, as Apple declares it.
@_exported import Darwin
public class DispatchQueue {
  @preconcurrency public class func concurrentPerform(iterations: Int, execute work: @Sendable (Int) -> Void) {}
}
