import ATSCapWire

/// A cursor over a stream, which holds only the bytes that have been looked at and not yet passed.
struct ByteWindow {
  private static let pieceSize = 1 << 16

  let stream: any ByteStream
  private var buffer: [UInt8] = []
  private var start = 0
  private var dropped = 0

  init(_ stream: any ByteStream) {
    self.stream = stream
  }

  /// How many bytes have been passed.
  var position: Int { dropped + start }

  /// The byte `offset` bytes ahead, or nil beyond the end.
  @inline(always) mutating func peek(_ offset: Int = 0) -> UInt8? {
    while start + offset >= buffer.count {
      guard refill() else { return nil }
    }
    return buffer[start + offset]
  }

  @inline(always) mutating func next() -> UInt8? {
    guard let byte = peek() else { return nil }
    start += 1
    return byte
  }

  /// Passes `character` if it comes next.
  @inline(always) mutating func accept(_ character: Unicode.Scalar) -> Bool {
    guard peek() == UInt8(ascii: character) else { return false }
    start += 1
    return true
  }

  /// Passes the bytes that are wanted, and adds them to `kept` until that has `limit`.
  @inline(always)
  mutating func take(into kept: inout [UInt8], limit: Int, while isWanted: (UInt8) -> Bool) {
    while peek() != nil {
      let piece = buffer
      var rest = Reader(piece).dropFirst(start)
      let run = rest.take(while: isWanted)
      if kept.count < limit { kept.append(run.prefix(limit - kept.count)) }
      start += run.count
      if !rest.isEmpty { return }
    }
  }

  /// Passes `count` bytes, or all that are left, and returns the first `limit` of them.
  @discardableResult
  mutating func take(_ count: Int, keeping limit: Int = .max) -> [UInt8] {
    var kept: [UInt8] = []
    var left = count
    while left > 0, peek() != nil {
      let step = min(left, buffer.count - start)
      kept += buffer[start..<start + min(step, limit - kept.count)]
      start += step
      left -= step
    }
    return kept
  }

  @inline(never) private mutating func refill() -> Bool {
    let piece = [UInt8](unsafeUninitializedCapacity: Self.pieceSize) { [stream] room, count in
      count = stream.read(into: UnsafeMutableRawBufferPointer(room))
    }
    buffer.removeFirst(start)
    buffer += piece
    (dropped, start) = (dropped + start, 0)
    return !piece.isEmpty
  }
}
