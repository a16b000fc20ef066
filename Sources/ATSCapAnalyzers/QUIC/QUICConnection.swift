import ATSCapCryptography
import ATSCapFacts
import ATSCapWire

/// The handshake of one QUIC connection: its Initial packets, and with a key log its Handshake ones.
final class QUICConnection {
  /// Handshake packets may be captured before the ServerHello that names their suite.
  private static let waitingLimit = 16
  /// About how much memory one takes, with its keys and hellos.
  static let size = 2500

  let record: FlowRecord
  let start: Moment
  /// Which side of the UDP flow is this connection's client.
  let client: Side
  private let id: [UInt8]
  private var handshake = Handshake()
  private var initials = Sided(both: Space())
  private var handshakes = Sided(both: Space())
  private var waiting: [(bytes: [UInt8], moment: Moment)] = []
  private var wasAnswered = false
  private var wasAskedToRestart = false
  private var lastMoment: Moment

  private struct Space {
    var keys: (version: QUICVersion, keys: PacketKeys)?
    var nextNumber: UInt64 = 0
    var crypto = CryptoStream()
  }

  /// Supposes that `packet` is a client's first Initial. `receiveInitial` tells whether it is.
  init(opening packet: LongHeaderPacket, from side: Side, at moment: Moment, toolkit: Toolkit) {
    record = FlowRecord(toolkit)
    (start, lastMoment) = (moment, moment)
    client = side
    id = [UInt8](packet.destination)
  }

  var hasServerHello: Bool { handshake.serverRandom != nil }
  /// Whether nothing more can be learnt: after the hellos without keys, and after the whole
  /// handshake with them.
  var hasToldAll: Bool {
    guard hasServerHello else { return false }
    return handshake.facts.wasAccepted || handshake.hasFailed
      || record.toolkit.keyLog[handshake.clientRandom] == nil
  }
  /// The server asked it to begin again under another connection ID, and it went no further.
  var wasSentBack: Bool { wasAskedToRestart && !hasServerHello }

  var heldBytes: Int {
    [initials.client, initials.server, handshakes.client, handshakes.server]
      .reduce(waiting.reduce(0) { $0 + $1.bytes.count }) { $0 + $1.crypto.heldBytes }
  }

  /// Returns whether the packet belongs to this connection.
  func receiveInitial(_ packet: LongHeaderPacket, from side: Side, at moment: Moment) -> Bool {
    let role: Side = side == client ? .client : .server
    // A server may answer in the other version (RFC 9368), from the same connection ID.
    var space = initials[role]
    if space.keys?.version != packet.version {
      let derivation = record.toolkit.derivation
      space.keys = (
        packet.version,
        PacketKeys(initialFor: role, id: id, version: packet.version, using: derivation)
      )
    }
    guard read(packet, in: &space, from: role, at: moment) else { return false }
    initials[role] = space
    if hasServerHello { readWaitingPackets() }
    return true
  }

  func receiveHandshake(_ packet: LongHeaderPacket, from side: Side, at moment: Moment) {
    let role: Side = side == client ? .client : .server
    // Neither side sends a Handshake packet before the server's hello, so the server has answered.
    wasAnswered = true
    guard let secrets = record.toolkit.keyLog[handshake.clientRandom] else { return }
    guard hasServerHello, let suite = handshake.facts.serverHello?.suite else {
      if role == .server, waiting.count < Self.waitingLimit {
        waiting.append(([UInt8](packet.bytes), moment))
      } else if role == .server {
        record.gaps.insert(.limitReached)
      }
      return
    }
    handshake.facts.keys = max(handshake.facts.keys, .useless)
    var space = handshakes[role]
    if space.keys == nil, let aead = AEAD(suite),
      let secret = secrets[role == .client ? .clientHandshake : .serverHandshake]
    {
      let keys = PacketKeys(
        secret: secret, aead: aead, version: packet.version, using: record.toolkit.derivation)
      space.keys = (packet.version, keys)
    }
    if read(packet, in: &space, from: role, at: moment) { handshake.facts.keys = .opened }
    handshakes[role] = space
  }

  /// Notes a packet from the server that could not be read, but shows that the server answered.
  func noteAnswer(from side: Side) {
    if side != client { wasAnswered = true }
  }

  /// A Retry, or version negotiation.
  func noteRestart(from side: Side) {
    if side != client { (wasAnswered, wasAskedToRestart) = (true, true) }
  }

  /// Keeps what can be read of unfinished messages.
  private func cut() {
    for role in [Side.client, .server] {
      initials[role].crypto.cut(handler: handler(for: role))
      handshakes[role].crypto.cut(handler: handler(for: role))
    }
    waiting = []
  }

  func shed() {
    guard heldBytes > 0 else { return }
    record.gaps.insert(.limitReached)
    cut()
  }

  func finish() {
    // Bytes still wait for others that the capture lacks.
    if heldBytes > 0 { record.gaps.insert(.missingBytes) }
    cut()
    record.tls = handshake.facts
    record.tls?.wentUnanswered = !wasAnswered && handshake.facts.alert == nil
    if handshake.wasMalformed { record.gaps.insert(.malformed) }
  }

  private func readWaitingPackets() {
    let packets = waiting
    waiting = []
    for (bytes, moment) in packets {
      var input = Reader(bytes)
      guard let packet = try? LongHeaderPacket(parsing: &input) else { continue }
      receiveHandshake(packet, from: client.peer, at: moment)
    }
  }

  private func read(
    _ packet: LongHeaderPacket, in space: inout Space, from role: Side, at moment: Moment
  ) -> Bool {
    guard
      let frames = space.keys?.keys.open(
        packet, expected: &space.nextNumber, using: record.toolkit.decryptor)
    else { return false }
    lastMoment = moment
    if role == .server { wasAnswered = true }
    do {
      try readFrames(Reader(frames), into: &space.crypto, from: role)
    } catch {
      record.gaps.insert(.malformed)
    }
    return true
  }

  /// The frames that Initial and Handshake packets may hold (RFC 9000, section 12.4).
  private func readFrames(_ frames: Reader, into crypto: inout CryptoStream, from role: Side)
    throws(WireError)
  {
    var input = frames
    while let type = try? input.u8() {
      switch type {
      case 0: while (try? input.load(UInt64.self)) == 0 { input = input.dropFirst(8) }
      case 1: break
      case 2, 3:
        for _ in 0..<2 { _ = try input.varint() }
        let ranges = try input.varint()
        guard ranges <= input.count else { throw .truncated }
        for _ in 0..<1 + 2 * ranges + (type == 3 ? 3 : 0) { _ = try input.varint() }
      case 6:
        let offset = try input.varint()
        let length = try input.varint()
        try crypto.receive(try input.take(length), at: offset, handler: handler(for: role))
      case 0x1C:
        // A TLS alert travels as an error code from 0x100 up (RFC 9001, section 4.8).
        if let code = UInt8(exactly: try input.varint() - 0x100) {
          handshake.receive(alert: AlertDescription(rawValue: code), from: role, at: lastMoment)
        }
        return
      default: throw .invalid
      }
    }
  }

  private func handler(for role: Side) -> MessageAssembler.Handler {
    { [self] type, body, isWhole in
      handshake.receive(
        type, body, isWhole: isWhole, from: role, at: lastMoment, chains: record.toolkit.chains)
    }
  }
}
