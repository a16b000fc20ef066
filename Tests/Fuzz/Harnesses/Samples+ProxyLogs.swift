import ATSCapAnalyzers
import ATSCapProxyLogs
import ATSCapWire

extension Samples {
  /// Reads a proxy's log in short pieces, so that its tokens straddle them.
  func yieldsFacts(from log: [UInt8], as format: ProxyLogFormat) -> Bool {
    yieldsFacts { reader, _ in
      _ = try? format.read(MemoryStream(log, pieceSize: 61), name: "input") {
        reader.receive($0, part: 0)
      }
    }
  }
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
