import ATSCapWire

/// Puts the frames of one QUIC stream in order. Only those that come early are copied.
struct OrderedBytes {
  private(set) var delivered = 0
  private(set) var heldBytes = 0
  /// In order of offset.
  private var held: [(offset: Int, bytes: [UInt8])] = []

  var heldFrames: Int { held.count }

  mutating func receive(
    _ bytes: Reader, at offset: Int, deliver: (Reader) throws(WireError) -> Void
  ) throws(WireError) {
    guard offset <= delivered else {
      let place = held.lastIndex { $0.offset <= offset }.map { $0 + 1 } ?? 0
      held.insert((offset, [UInt8](bytes)), at: place)
      heldBytes += bytes.count
      return
    }
    try deliver(fresh(bytes, at: offset))
    while let next = held.first, next.offset <= delivered {
      held.removeFirst()
      let bytes = next.bytes
      heldBytes -= bytes.count
      try deliver(fresh(Reader(bytes), at: next.offset))
    }
  }

  /// Drops what it holds, and all that follows.
  mutating func stop() {
    (held, heldBytes, delivered) = ([], 0, .max)
  }

  @_lifetime(copy bytes)
  private mutating func fresh(_ bytes: Reader, at offset: Int) -> Reader {
    let unseen = bytes.dropFirst(delivered - offset)
    delivered += unseen.count
    return unseen
  }
}
