package import ATSCapWire
import CATSCapZlib

/// A zlib decompressor that is fed in pieces.
package final class Inflater {
  package enum Framing: Int32 {
    /// gzip or zlib, whichever the header says.
    case detected = 47
    case raw = -15
  }

  package enum Progress {
    case more, finished, corrupt
  }

  /// Its window and its state, as zlib documents them.
  package static let size = (32 + 7) << 10

  /// zlib keeps the stream's address, so it cannot live in a property.
  private let stream = UnsafeMutablePointer<z_stream>.allocate(capacity: 1)

  package init(_ framing: Framing) {
    stream.initialize(to: z_stream())
    // If this fails, so does every call to `inflate`.
    _ = atscap_inflate_init(stream, framing.rawValue)
  }

  deinit {
    inflateEnd(stream)
    stream.deallocate()
  }

  /// Makes ready for the next member of a gzip file.
  package func reset() {
    inflateReset(stream)
  }

  /// Consumes `input` until it runs out or `output` is full.
  package func inflate(
    _ input: inout Reader, into output: UnsafeMutableRawBufferPointer
  ) -> (written: Int, progress: Progress) {
    let offered = uInt(clamping: input.count)
    let room = uInt(clamping: output.count)
    let status = input.withUnsafeBytes { bytes in
      stream.pointee.next_in = UnsafeMutablePointer(mutating: bytes.bytePointer)
      stream.pointee.avail_in = offered
      stream.pointee.next_out = output.baseAddress?.assumingMemoryBound(to: UInt8.self)
      stream.pointee.avail_out = room
      return CATSCapZlib.inflate(stream, Z_SYNC_FLUSH)
    }
    input = input.dropFirst(Int(offered - stream.pointee.avail_in))
    let written = Int(room - stream.pointee.avail_out)
    if status == Z_STREAM_END { return (written, .finished) }
    return (written, status == Z_OK || status == Z_BUF_ERROR ? .more : .corrupt)
  }
}
