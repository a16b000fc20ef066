import ATSCapFacts
import ATSCapFlows
import ATSCapWire

/// A TLS connection: its handshake, and with a key log whatever it carries.
final class TLSStream: StreamParser {
  /// The length of an encrypted alert: its two bytes, the inner type and the tag. Any other first
  /// record of a TLS 1.3 client is longer.
  private static let encryptedAlertLength = 19

  private let layer: Layer
  #if UNCHECKED_EXCLUSIVITY
    @exclusivity(unchecked)
  #endif
  private var handshake = Handshake()
  #if UNCHECKED_EXCLUSIVITY
    @exclusivity(unchecked)
  #endif
  private var lanes = Sided(client: Lane(), server: Lane())
  private var inner: (any StreamParser)?
  private var innerInterest = Interest.both
  private var missedBytes = false

  private struct Lane {
    var framer = RecordFramer()
    var assembler = MessageAssembler()
    /// The part so far of a record that is needed whole.
    var record: [UInt8] = []
    var opener: RecordOpener?
    var moment = Moment(frame: 0)
    /// Whether it sent anything, in the capture or not.
    var hasSpoken = false
    var hasGap = false
    /// After ChangeCipherSpec, before TLS 1.3.
    var encryptsEverything = false
    var encryptedRecords = 0
    var hasSentData = false
    var isDone = false

    var hasKeys: Bool { if case .some = opener { true } else { false } }

    /// After a gap, bytes that make no sense are to be expected.
    var wasMalformed: Bool { framer.wasMalformed && !hasGap }
  }

  init(_ layer: Layer) {
    self.layer = layer
  }

  var heldBytes: Int {
    lanes.client.assembler.heldBytes + lanes.client.record.count + lanes.server.assembler.heldBytes
      + lanes.server.record.count + (inner?.heldBytes ?? 0)
  }

  var stateBytes: Int { inner?.stateBytes ?? 0 }

  private var interest: Interest {
    Interest(client: !lanes.client.isDone, server: !lanes.server.isDone)
  }

  func receive(_ bytes: Reader, from side: Side, at moment: Moment) -> Interest {
    var input = bytes
    lanes.update(side) { $0.moment = moment }
    if let first = input[0], first >= 0x80, !lanes.read(side, { $0.hasSpoken }) || isSSL2 {
      readSSL2(&input, from: side)
    }
    lanes.update(side) { $0.hasSpoken = true }
    while interest.includes(side), let fragment = lanes[side].framer.next(from: &input) {
      receive(fragment, from: side)
    }
    if lanes.read(side, { $0.framer.hasGivenUp }) { lanes[side].isDone = true }
    return interest
  }

  func skip(missing count: Int?, from side: Side) -> Interest {
    guard interest.includes(side) else { return interest }
    if count != nil { missedBytes = true }
    cutMessage(from: side)
    lanes[side].hasSpoken = true
    lanes[side].hasGap = true
    lanes[side].record = []
    lanes[side].framer.skip(missing: count)
    lanes[side].opener?.noteGap()
    if let inner { innerInterest = inner.skip(missing: nil, from: side) }
    return interest
  }

  func shed() {
    for side in [Side.client, .server]
    where lanes[side].assembler.heldBytes + lanes[side].record.count > 0 {
      _ = skip(missing: nil, from: side)
    }
    inner?.shed()
  }

  func finish() {
    cutMessage(from: .client)
    cutMessage(from: .server)
    handshake.facts.wentUnanswered =
      handshake.hasWholeClientHello && !lanes.server.hasSpoken && !handshake.hasFailed
      && !handshake.facts.wasAccepted && lanes.client.encryptedRecords == 0
    let lanesWereMalformed = lanes.client.wasMalformed || lanes.server.wasMalformed
    if lanesWereMalformed
      || (handshake.wasMalformed && !lanes.client.hasGap && !lanes.server.hasGap)
    {
      layer.record.gaps.insert(.malformed)
    }
    // Without keys, only the handshake is read, and a gap matters only if some of that is lacking.
    if missedBytes, handshake.facts.keys != .none || !handshake.isComplete {
      layer.record.gaps.insert(.missingBytes)
    }
    layer.record.tls = handshake.facts
    // The inner parser finishes last, so that the TLS facts of a tunnelled server replace the
    // proxy's.
    inner?.finish()
  }

  // MARK: In the clear

  private func receive(_ fragment: RecordFramer.Fragment, from side: Side) {
    let type = fragment.header.type
    if type == .applicationData || lanes.read(side, { $0.encryptsEverything }) {
      return receiveProtected(fragment, from: side)
    }
    switch type {
    case .handshake: receiveHandshake(fragment.bytes, from: side)
    case .changeCipherSpec: changeCipher(from: side)
    case .alert where fragment.header.length == 2:
      if let alert = gather(fragment, from: side) { receiveAlert(Reader(alert), from: side) }
    case .alert, .applicationData, .heartbeat: break
    }
  }

  private func receiveHandshake(_ bytes: Reader, from side: Side) {
    let moment = lanes.read(side) { $0.moment }
    var (updatesKeys, saidHello) = (false, false)
    do {
      try lanes[side].assembler.receive(bytes) { type, body, isWhole in
        if type == Handshake.MessageType.keyUpdate.rawValue { updatesKeys = true }
        let hadHello = handshake.hasHello(from: side)
        handshake.receive(
          type, body, isWhole: isWhole, from: side, at: moment, chains: layer.record.toolkit.chains)
        if !hadHello, handshake.hasHello(from: side) { saidHello = true }
      }
    } catch {
      // After a gap that swallowed the ChangeCipherSpec, an encrypted Finished fails in the same
      // way, so the failure counts as malformed only when nothing is missing.
      if handshake.hasServerHello, !lanes[side].hasGap {
        layer.record.gaps.insert(.malformed)
      }
    }
    // A hello is the first message of its side, so a gap before it has lost nothing of this stream.
    if saidHello { (lanes[side].hasGap, lanes[side].framer.wasMalformed) = (false, false) }
    if updatesKeys { lanes[side].opener?.updateKeys(using: layer.record.toolkit.derivation) }
  }

  private func cutMessage(from side: Side) {
    guard lanes.read(side, { $0.assembler.heldBytes }) > 0 else { return }
    let (moment, chains) = (lanes[side].moment, layer.record.toolkit.chains)
    lanes[side].assembler.cut { type, body, isWhole in
      handshake.receive(type, body, isWhole: isWhole, from: side, at: moment, chains: chains)
    }
  }

  private func receiveAlert(_ alert: Reader, from side: Side) {
    guard alert[0] == 2, let code = alert[1], !lanes[side].hasSentData else { return }
    handshake.receive(alert: AlertDescription(rawValue: code), from: side, at: lanes[side].moment)
    // Only this side is done: records that the other side had already sent may still arrive.
    lanes[side].isDone = true
  }

  private func changeCipher(from side: Side) {
    // In TLS 1.3 a ChangeCipherSpec means nothing (RFC 8446, appendix D.4), and a client may send
    // one before the server has chosen a version.
    let isUndecided = !handshake.hasServerHello && !handshake.facts.wasAccepted
    if handshake.isTLS13 || (isUndecided && handshake.offeredTLS13) { return }
    cutMessage(from: side)
    lanes[side].encryptsEverything = true
    if side == .client {
      handshake.noteAcceptance()
    } else if handshake.hasServerHello, !handshake.isFull, !lanes.server.hasGap {
      handshake.facts.wasResumed = true
    } else if handshake.isFull {
      handshake.noteAcceptance()
    }
  }

  private var isSSL2: Bool { handshake.facts.serverHello?.version.rawValue == 2 }

  /// The handshake of SSL 2, which has no record layer. A server that answers in it has chosen
  /// SSL 2. It lists the ciphers that it shares, and the client's master key names one.
  private func readSSL2(_ input: inout Reader, from side: Side) {
    let moment = lanes[side].moment
    guard let header = try? input.u16() else { return }
    var message = input.take(upTo: Int(header & 0x7FFF))
    let type = try? message.u8()
    if side == .server {
      guard type == 4 else { return }
      handshake.facts.serverHello = ServerHello(parsingSSL2: message, at: moment)
      lanes.server.isDone = true
    } else if !isSSL2 {
      handshake.facts.clientHello = try? ClientHello(parsingSSL2: message, at: moment)
    } else {
      if type == 2, let kind = try? message.u24() {
        handshake.facts.serverHello?.suite = CipherSuite(ssl2Kind: Int(kind))
      }
      lanes.client.isDone = true
    }
  }

  // MARK: Encrypted

  private func receiveProtected(_ fragment: RecordFramer.Fragment, from side: Side) {
    var toolkit: Toolkit { layer.record.toolkit }
    if fragment.isFirst {
      lanes[side].encryptedRecords += 1
      if lanes.read(side, { $0.encryptedRecords }) == 1,
        let secrets = toolkit.keyLog[handshake.clientRandom]
      {
        lanes[side].opener = RecordOpener(secrets: secrets, side: side)
        if lanes[side].hasGap { lanes[side].opener?.noteGap() }
        handshake.facts.keys = max(handshake.facts.keys, .useless)
      }
    }
    guard lanes.read(side, { $0.hasKeys }) else { return passOver(fragment.header, from: side) }
    guard let record = gather(fragment, from: side) else { return }
    guard
      let (type, bytes) = lanes[side].opener?.open(
        Reader(record), header: fragment.header, handshake: handshake, toolkit: toolkit)
    else {
      // A renegotiation, damage, or a key log that lacks the later secrets.
      if lanes[side].opener?.hasOpened == true { layer.record.gaps.insert(.unreadBody) }
      if lanes[side].opener?.hasGivenUp == true { lanes[side].isDone = true }
      if lanes[side].encryptedRecords == 1 { inferReply(from: fragment.header, side: side) }
      if lanes[side].hasSentData { _ = inner?.skip(missing: nil, from: side) }
      return
    }
    handshake.facts.keys = .opened
    switch type {
    case .handshake: receiveHandshake(Reader(bytes), from: side)
    case .alert: receiveAlert(Reader(bytes), from: side)
    case .applicationData: receiveData(Reader(bytes), from: side)
    case .changeCipherSpec, .heartbeat: break
    }
  }

  /// Without keys, nothing can be learnt from a side after its first encrypted record.
  private func passOver(_ header: RecordHeader, from side: Side) {
    lanes[side].isDone = true
    inferReply(from: header, side: side)
  }

  private func inferReply(from header: RecordHeader, side: Side) {
    guard side == .client, handshake.isTLS13 else { return }
    if header.length == Self.encryptedAlertLength, !lanes.client.hasGap {
      handshake.receive(alert: nil, from: .client, at: lanes.client.moment)
    } else {
      handshake.noteAcceptance()
    }
  }

  private func receiveData(_ bytes: Reader, from side: Side) {
    guard !bytes.isEmpty else { return }
    if inner == nil { inner = layer.makeInnerParser(decrypted: true) }
    if !lanes[side].hasSentData, lanes[side].hasGap { _ = inner?.skip(missing: nil, from: side) }
    lanes[side].hasSentData = true
    if innerInterest.includes(side) {
      innerInterest = inner?.receive(bytes, from: side, at: lanes[side].moment) ?? []
    }
    // Early data arrives before the handshake is over, so keep reading until it has been accepted.
    if !innerInterest.includes(side), handshake.facts.wasAccepted { lanes[side].isDone = true }
  }

  /// The whole record, once this is its last fragment.
  private func gather(_ fragment: RecordFramer.Fragment, from side: Side) -> [UInt8]? {
    lanes[side].record.append(fragment.bytes)
    guard fragment.isLast else { return nil }
    defer { lanes[side].record = [] }
    return lanes[side].record
  }
}
