import ATSCapWire

/// Finds the bytes and the end of an HTTP/1 body (RFC 9112, sections 6.3 and 7.1).
enum BodyFraming {
  case counted(remaining: Int)
  case untilClose
  /// The head's `Content-Length` makes no sense, so only the next start line shows the end.
  case untilNextMessage
  /// `digits` is nil once the size has ended, and only an extension or the line end is left.
  case chunkSize(Int, digits: Int?)
  case chunk(remaining: Int)
  case chunkEnd
  /// After the last chunk. Its fields are read like those of a head.
  case trailer
  case finished

  static var chunked: Self { .chunkSize(0, digits: 0) }

  var isFinished: Bool { if case .finished = self { true } else { false } }
  var isAtTrailer: Bool { if case .trailer = self { true } else { false } }

  /// Whether the end of the stream would cut the body short.
  var expectsMore: Bool {
    switch self {
    case .counted, .chunkSize, .chunk, .chunkEnd: true
    case .untilClose, .untilNextMessage, .trailer, .finished: false
    }
  }

  /// Consumes `input` up to the end of the next run of body bytes, which may be empty.
  @_lifetime(copy input)
  mutating func next(from input: inout Reader) throws(WireError) -> Reader {
    switch self {
    case .counted(let remaining), .chunk(let remaining):
      let bytes = input.take(upTo: remaining)
      _ = skip(bytes.count)
      return bytes
    case .untilClose, .untilNextMessage: return input.take(upTo: input.count)
    case .chunkSize, .chunkEnd: try step(over: try input.u8())
    case .trailer, .finished: break
    }
    return input.prefix(0)
  }

  /// Moves over body bytes. Returns false if they reach past the part whose length is known.
  mutating func skip(_ count: Int) -> Bool {
    switch self {
    case .counted(let remaining) where count <= remaining:
      self = count == remaining ? .finished : .counted(remaining: remaining - count)
    case .chunk(let remaining) where count <= remaining:
      self = count == remaining ? .chunkEnd : .chunk(remaining: remaining - count)
    case .untilClose: break
    case .counted, .untilNextMessage, .chunk, .chunkSize, .chunkEnd, .trailer, .finished:
      return false
    }
    return true
  }

  private mutating func step(over byte: UInt8) throws(WireError) {
    switch self {
    case .chunkSize(let size, let digits):
      if let digits, let digit = byte.hexDigitValue {
        guard size < 1 << 48 else { throw .invalid }
        self = .chunkSize(size << 4 | Int(digit), digits: min(digits + 1, 2))
      } else if digits == 0 {
        throw .invalid
      } else if byte == 0x0A {
        self = size == 0 ? .trailer : .chunk(remaining: size)
      } else {
        self = .chunkSize(size, digits: nil)
      }
    case .chunkEnd:
      guard byte == 0x0D || byte == 0x0A else { throw .invalid }
      if byte == 0x0A { self = .chunked }
    case .counted, .untilClose, .untilNextMessage, .chunk, .trailer, .finished: break
    }
  }
}
