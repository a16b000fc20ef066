import ATSCapCryptography
import ATSCapFacts
import ATSCapWire

/// Opens the 0-RTT and 1-RTT packets of a connection that a key log names, and hands their streams
/// to HTTP/3.
final class DataPackets {
  private let record: FlowRecord
  private var lanes = Sided(both: Lane())
  private var earlyKeys: [PacketKeys] = []
  private(set) var http: HTTP3Connection?
  private(set) var isClosed = false

  private struct Lane {
    var keys: KeyPhases?
    /// 0-RTT and 1-RTT packets are numbered together.
    var nextNumber: UInt64 = 0
    /// Of the connection IDs that this side has issued. A short header does not give the length.
    var idLengths: [Int] = []
  }

  /// The keys on either side of a key update (RFC 9001, section 6).
  private struct KeyPhases {
    var previous: PacketKeys?
    var current: PacketKeys
    var next: PacketKeys
  }

  init(_ record: FlowRecord) {
    self.record = record
  }

  func note(idLength: Int, of role: Side) {
    guard idLength <= 20, !lanes[role].idLengths.contains(idLength) else { return }
    lanes[role].idLengths.append(idLength)
  }

  /// The frames of a 0-RTT packet, which comes before the suite is named.
  func open(early packet: LongHeaderPacket, handshake: borrowing Handshake) -> [UInt8]? {
    let toolkit = record.toolkit
    if earlyKeys.isEmpty, let secret = toolkit.keyLog[handshake.clientRandom]?[.clientEarly] {
      earlyKeys = CipherSuite.earlyDataCandidates.compactMap(AEAD.init).map {
        PacketKeys(secret: secret, aead: $0, version: packet.version, using: toolkit.derivation)
      }
    }
    for keys in earlyKeys {
      if let frames = open(packet.bytes, numberAt: packet.numberOffset, from: .client, with: keys) {
        return frames
      }
    }
    return nil
  }

  /// The frames of a 1-RTT packet.
  func open(_ packet: Reader, from role: Side, version: QUICVersion, handshake: borrowing Handshake)
    -> [UInt8]?
  {
    let derivation = record.toolkit.derivation
    if lanes[role].keys == nil, let aead = handshake.facts.serverHello.flatMap({ AEAD($0.suite) }),
      let secrets = record.toolkit.keyLog[handshake.clientRandom],
      let secret = secrets[role == .client ? .clientTraffic : .serverTraffic]
    {
      let first = PacketKeys(secret: secret, aead: aead, version: version, using: derivation)
      lanes[role].keys = KeyPhases(current: first, next: first.updated(version, using: derivation))
    }
    guard let keys = lanes[role].keys else { return nil }
    for length in lanes[role.peer].idLengths {
      for known in [keys.current, keys.previous] {
        guard let known else { continue }
        if let frames = open(packet, numberAt: 1 + length, from: role, with: known) {
          return frames
        }
      }
      if let frames = open(packet, numberAt: 1 + length, from: role, with: keys.next) {
        lanes[role].keys = KeyPhases(
          previous: keys.current, current: keys.next,
          next: keys.next.updated(version, using: derivation))
        return frames
      }
    }
    return nil
  }

  func read(_ frames: Reader, from role: Side, at moment: Moment, handshake: borrowing Handshake) {
    if http == nil, handshake.mayCarryHTTP3 { http = HTTP3Connection(record) }
    var input = frames
    while !input.isEmpty {
      guard let frame = try? QUICFrame(parsing: &input) else {
        if http != nil { record.gaps.insert(.malformed) }
        return
      }
      switch frame.kind {
      case .stream(let id, let offset, let isLast):
        http?.receive(frame.bytes, on: id, offset: offset, isLast: isLast, from: role, at: moment)
      case .reset(let stream): http?.reset(stream, from: role)
      case .newConnectionID: note(idLength: frame.bytes.count, of: role)
      // What an HTTP/3 connection sends this way is a tunnel, or WebTransport.
      case .datagram where http != nil: record.http.noteUnreadBody(from: role, isEncrypted: true)
      case .close: isClosed = true
      case .crypto, .datagram, .other: break
      }
    }
  }

  private func open(_ packet: Reader, numberAt offset: Int, from role: Side, with keys: PacketKeys)
    -> [UInt8]?
  {
    keys.open(
      packet, numberAt: offset, expected: &lanes[role].nextNumber, using: record.toolkit.decryptor)
  }
}

extension Handshake {
  /// The server's choice is encrypted, and early data comes before it, so the offer may have to do.
  fileprivate var mayCarryHTTP3: Bool {
    let names = facts.serverHello?.selectedProtocol.map { [$0] } ?? facts.clientHello?.protocols
    return names?.contains { $0.hasPrefix("h3") } ?? false
  }
}
