import ATSCapWire

/// Gathers handshake messages that span records, segments or QUIC frames.
struct MessageAssembler {
  /// The largest messages are certificate chains, which reach tens of kilobytes.
  static let messageLimit = 1 << 18
  private static let headerSize = 4

  typealias Handler = (_ type: UInt8, _ body: Reader, _ isWhole: Bool) -> Void

  private var pending: [UInt8] = []

  var heldBytes: Int { pending.count }

  /// Throws if a message is longer than the limit, which encrypted bytes usually seem to be.
  mutating func receive(_ bytes: Reader, handler: Handler) throws(WireError) {
    var input = bytes
    while !input.isEmpty {
      if pending.isEmpty, let size = try Self.size(ofMessageIn: input), size <= input.count {
        Self.deliver(input.take(upTo: size), isWhole: true, to: handler)
        continue
      }
      pending.append(input.take(upTo: Self.headerSize - pending.count))
      guard let size = try pendingSize() else { return }
      pending.reserveCapacity(min(size, 8192))
      pending.append(input.take(upTo: size - pending.count))
      if pending.count == size { deliverPending(isWhole: true, to: handler) }
    }
  }

  /// Hands over the current message as it is, because the rest of it will not come.
  mutating func cut(handler: Handler) {
    if !pending.isEmpty { deliverPending(isWhole: false, to: handler) }
  }

  private mutating func pendingSize() throws(WireError) -> Int? {
    do {
      return try Self.size(ofMessageIn: Reader(pending))
    } catch {
      pending = []
      throw error
    }
  }

  private mutating func deliverPending(isWhole: Bool, to handler: Handler) {
    var message: [UInt8] = []
    swap(&message, &pending)
    Self.deliver(Reader(message), isWhole: isWhole, to: handler)
  }

  private static func deliver(_ message: Reader, isWhole: Bool, to handler: Handler) {
    if let type = message[0] { handler(type, message.dropFirst(headerSize), isWhole) }
  }

  private static func size(ofMessageIn bytes: Reader) throws(WireError) -> Int? {
    var input = bytes.dropFirst()
    guard let length = try? input.u24() else { return nil }
    guard length <= messageLimit else { throw .invalid }
    return headerSize + length
  }
}
