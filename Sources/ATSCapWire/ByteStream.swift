/// Bytes that come a piece at a time, from a file or out of a container.
package protocol ByteStream: AnyObject {
  /// Returns how many bytes it wrote: 0 only at the end.
  func read(into buffer: UnsafeMutableRawBufferPointer) -> Int
  /// Why the bytes ended early, if they did.
  var failure: String? { get }
}
