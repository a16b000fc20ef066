/// Bytes that come a piece at a time, from a file or out of a container.
package protocol ByteStream: AnyObject {
  /// Returns how many bytes it wrote: 0 only at the end.
  func read(into buffer: UnsafeMutableRawBufferPointer) -> Int
  /// Why the bytes ended early, if they did.
  var failure: String? { get }
}

/// Gives its bytes at most `pieceSize` at a time, as a pipe may.
package final class MemoryStream: ByteStream {
  package let failure: String? = nil
  private var rest: ArraySlice<UInt8>
  private let pieceSize: Int

  package init(_ bytes: [UInt8], pieceSize: Int = .max) {
    rest = bytes[...]
    self.pieceSize = pieceSize
  }

  package func read(into buffer: UnsafeMutableRawBufferPointer) -> Int {
    let piece = rest.prefix(min(pieceSize, buffer.count))
    piece.withUnsafeBytes { buffer.copyMemory(from: $0) }
    rest = rest.dropFirst(piece.count)
    return piece.count
  }
}
