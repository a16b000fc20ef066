import ATSCapCryptography
import ATSCapFacts
import ATSCapWire

/// One QUIC connection: its Initial packets, and with a key log all the others.
final class QUICConnection {
  /// Handshake packets may be captured before the ServerHello that names their suite.
  private static let waitingLimit = 16
  /// About how much memory one takes, with its keys and hellos.
  private static let size = 2500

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
  private var idLengths = Sided(both: 0)
  /// Nil unless a key log names the connection.
  private var data: DataPackets?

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
  var hasKeys: Bool { data != nil }
  /// Whether nothing more can be learnt: after the hellos without keys, and after the connection's
  /// end with them.
  var hasToldAll: Bool { hasServerHello && (handshake.hasFailed || data?.isClosed ?? true) }
  /// The server asked it to begin again under another connection ID, and it went no further.
  var wasSentBack: Bool { wasAskedToRestart && !hasServerHello }

  var heldBytes: Int { handshakeBytes + (data?.http?.heldBytes ?? 0) }
  var stateBytes: Int { Self.size + (data?.http?.stateBytes ?? 0) }

  private var handshakeBytes: Int {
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
    idLengths[role] = packet.sourceLength
    lookForKeys()
    if hasServerHello { readWaitingPackets() }
    return true
  }

  func receiveHandshake(_ packet: LongHeaderPacket, from side: Side, at moment: Moment) {
    let role: Side = side == client ? .client : .server
    // Neither side sends a Handshake packet before the server's hello, so the server has answered.
    wasAnswered = true
    guard let secrets = record.toolkit.keyLog[handshake.clientRandom] else { return }
    lookForKeys()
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

  func receiveEarlyData(_ packet: LongHeaderPacket, from side: Side, at moment: Moment) {
    guard side == client, let frames = data?.open(early: packet, handshake: handshake) else {
      return
    }
    read(data: frames, from: .client, at: moment)
  }

  /// Takes a packet with a short header, and returns whether it belongs to this connection.
  func receiveData(_ packet: Reader, from side: Side, at moment: Moment) -> Bool {
    let role: Side = side == client ? .client : .server
    guard let version = initials.server.keys?.version,
      let frames = data?.open(packet, from: role, version: version, handshake: handshake)
    else { return false }
    // A client has these keys only once it has accepted the server's flight.
    if role == .client, !handshake.facts.wasAccepted { handshake.noteAcceptance() }
    read(data: frames, from: role, at: moment)
    return true
  }

  /// Notes a packet that no connection opened: it was cut, or the key log lacks the later secrets.
  func noteUnopenedData(from side: Side) {
    if side == client, handshake.facts.keys == .opened { record.gaps.insert(.unreadBody) }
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
    data?.http?.shed()
    guard handshakeBytes > 0 else { return }
    record.gaps.insert(.limitReached)
    cut()
  }

  func finish() {
    // Bytes still wait for others that the capture lacks.
    if handshakeBytes > 0 { record.gaps.insert(.missingBytes) }
    cut()
    data?.http?.finish()
    record.tls = handshake.facts
    record.tls?.wentUnanswered = !wasAnswered && handshake.facts.alert == nil
    if handshake.wasMalformed { record.gaps.insert(.malformed) }
  }

  private func lookForKeys() {
    guard record.toolkit.keyLog[handshake.clientRandom] != nil else { return }
    data = data ?? DataPackets(record)
    data?.note(idLength: idLengths.client, of: .client)
    if hasServerHello { data?.note(idLength: idLengths.server, of: .server) }
  }

  private func read(data frames: [UInt8], from role: Side, at moment: Moment) {
    handshake.facts.keys = .opened
    data?.read(Reader(frames), from: role, at: moment, handshake: handshake)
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
        packet.bytes, numberAt: packet.numberOffset, expected: &space.nextNumber,
        using: record.toolkit.decryptor)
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
    while !input.isEmpty {
      let frame = try QUICFrame(parsing: &input)
      switch frame.kind {
      case .crypto(let offset):
        try crypto.receive(frame.bytes, at: offset, handler: handler(for: role))
      case .close(let error?):
        // A TLS alert travels as an error code from 0x100 up (RFC 9001, section 4.8).
        if let code = UInt8(exactly: error - 0x100) {
          handshake.receive(alert: AlertDescription(rawValue: code), from: role, at: lastMoment)
        }
      case .other: break
      case .stream, .reset, .newConnectionID, .datagram, .close(nil): throw .invalid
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
