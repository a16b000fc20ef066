import ATSCapWire

/// Cuts one direction of a TLS connection into records, and lends their parts as they arrive.
struct RecordFramer {
  struct Fragment: ~Escapable {
    let header: RecordHeader
    let bytes: Reader
    let isFirst: Bool
    let isLast: Bool

    @_lifetime(copy bytes)
    init(header: RecordHeader, bytes: Reader, isFirst: Bool, isLast: Bool) {
      self.header = header
      self.bytes = bytes
      self.isFirst = isFirst
      self.isLast = isLast
    }
  }

  private enum State {
    case header(bits: UInt64, count: Int)
    case body(RecordHeader, remaining: Int)
    /// Bytes of a record that a gap has spoilt.
    case discarding(remaining: Int)
    /// Searching for the next record. `tail` keeps the last bytes, since a header may begin in
    /// them.
    case lost(searched: Int, tail: UInt64 = 0)
  }

  /// No record is this long, so a stream without a header in it is no longer TLS.
  private static let searchLimit = 1 << 16

  private var state = State.header(bits: 0, count: 0)
  /// Something other than a record stood where one should begin.
  var wasMalformed = false

  var hasGivenUp: Bool {
    if case .lost(let searched, _) = state { searched > Self.searchLimit } else { false }
  }

  /// Nil when `input` is used up.
  @_lifetime(copy input)
  mutating func next(from input: inout Reader) -> Fragment? {
    while !input.isEmpty {
      switch state {
      case .header(var bits, var count):
        while count < RecordHeader.size, let byte = try? input.u8() {
          bits = bits << 8 | UInt64(byte)
          count += 1
        }
        if count < RecordHeader.size {
          state = .header(bits: bits, count: count)
        } else if let header = RecordHeader(bits: bits) {
          begin(header)
        } else {
          wasMalformed = true
          state = .lost(searched: 0, tail: bits)
        }
      case .body(let header, let remaining):
        let bytes = input.take(upTo: remaining)
        let isLast = bytes.count == remaining
        state =
          isLast ? .header(bits: 0, count: 0) : .body(header, remaining: remaining - bytes.count)
        return Fragment(
          header: header, bytes: bytes, isFirst: remaining == header.length, isLast: isLast)
      case .discarding(let remaining):
        discard(input.take(upTo: remaining).count, of: remaining)
      case .lost(let searched, let tail): search(&input, searched: searched, after: tail)
      }
    }
    return nil
  }

  mutating func skip(missing count: Int?) {
    switch state {
    case .body(_, let remaining), .discarding(let remaining):
      if let count, count <= remaining {
        discard(count, of: remaining)
      } else {
        state = .lost(searched: 0)
      }
    case .header: state = .lost(searched: 0)
    case .lost(let searched, _): state = .lost(searched: searched)
    }
  }

  private mutating func begin(_ header: RecordHeader) {
    state =
      header.length == 0 ? .header(bits: 0, count: 0) : .body(header, remaining: header.length)
  }

  private mutating func search(_ input: inout Reader, searched: Int, after tail: UInt64) {
    let whole = input
    var bits = tail
    for _ in 1..<RecordHeader.size {
      guard let byte = try? input.u8() else { break }
      bits = bits << 8 | UInt64(byte)
      if let header = RecordHeader(bits: bits) { return begin(header) }
    }
    if let (offset, header) = RecordHeader.find(in: whole) {
      input = whole.dropFirst(offset + RecordHeader.size)
      return begin(header)
    }
    input = input.dropFirst(input.count - RecordHeader.size)
    while let byte = try? input.u8() { bits = bits << 8 | UInt64(byte) }
    state = .lost(searched: searched + whole.count, tail: bits)
  }

  private mutating func discard(_ count: Int, of remaining: Int) {
    state =
      count == remaining ? .header(bits: 0, count: 0) : .discarding(remaining: remaining - count)
  }
}
