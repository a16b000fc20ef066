import ATSCapWire

/// Puts CRYPTO frames in order. Chromium shuffles them on purpose.
struct CryptoStream {
  private static let byteLimit = 1 << 18
  static let frameLimit = 512

  private var delivered = 0
  /// In order of offset.
  private var held: [(offset: Int, bytes: [UInt8])] = []
  private var assembler = MessageAssembler()

  var heldBytes: Int { held.reduce(assembler.heldBytes) { $0 + $1.bytes.count } }

  mutating func receive(
    _ bytes: Reader, at offset: Int, handler: MessageAssembler.Handler
  ) throws(WireError) {
    guard offset <= delivered else {
      guard held.count < Self.frameLimit, heldBytes < Self.byteLimit else { throw .invalid }
      held.insert(
        (offset, [UInt8](bytes)), at: held.firstIndex { $0.offset > offset } ?? held.count)
      return
    }
    try deliver(bytes, at: offset, handler: handler)
    while let next = held.first, next.offset <= delivered {
      held.removeFirst()
      let bytes = next.bytes
      try deliver(Reader(bytes), at: next.offset, handler: handler)
    }
  }

  mutating func cut(handler: MessageAssembler.Handler) {
    assembler.cut(handler: handler)
    held = []
    // After a cut the start of the next message is unknown, so nothing more is delivered.
    delivered = .max
  }

  private mutating func deliver(
    _ bytes: Reader, at offset: Int, handler: MessageAssembler.Handler
  ) throws(WireError) {
    let fresh = bytes.dropFirst(delivered - offset)
    delivered += fresh.count
    try assembler.receive(fresh, handler: handler)
  }
}
