import ATSCapWire

/// The handshake messages in CRYPTO frames, which Chromium shuffles on purpose.
struct CryptoStream {
  private static let byteLimit = 1 << 18
  static let frameLimit = 512

  private var order = OrderedBytes()
  private var assembler = MessageAssembler()

  var heldBytes: Int { order.heldBytes + assembler.heldBytes }

  mutating func receive(
    _ bytes: Reader, at offset: Int, handler: MessageAssembler.Handler
  ) throws(WireError) {
    let hasRoom = order.heldFrames < Self.frameLimit && heldBytes < Self.byteLimit
    guard hasRoom || offset <= order.delivered else { throw .invalid }
    try order.receive(bytes, at: offset) { (next) throws(WireError) in
      try assembler.receive(next, handler: handler)
    }
  }

  mutating func cut(handler: MessageAssembler.Handler) {
    assembler.cut(handler: handler)
    // After a cut the start of the next message is unknown, so nothing more is delivered.
    order.stop()
  }
}
