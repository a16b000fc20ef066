import ATSCapCryptography
import ATSCapFacts
import ATSCapWire

/// Decrypts one direction of a TLS connection.
///
/// A key log may lack any of a connection's secrets, and a capture any of its records. So instead
/// of following the handshake from one key to the next, it tries the later keys when a record does
/// not open. A wrong guess cannot pass the authentication tag.
struct RecordOpener {
  private static let failureLimit = 32
  /// How many records a gap may have swallowed.
  private static let lostRecordLimit: UInt64 = 128

  private struct Epoch {
    let label: KeyLog.Label
    let secret: [UInt8]
    var keys: Keys
    var sequence: UInt64 = 0
  }

  private enum Keys {
    case aead(TrafficKeys)
    case cbc(CBCKeys)
  }

  private let secrets: KeyLog.Secrets
  private let side: Side
  private var epoch: Epoch?
  private var failures = 0
  private var followsGap = false

  init(secrets: KeyLog.Secrets, side: Side) {
    self.secrets = secrets
    self.side = side
  }

  var hasOpened: Bool { epoch != nil }
  var hasGivenUp: Bool { failures >= Self.failureLimit }

  mutating func noteGap() {
    followsGap = true
  }

  /// RFC 8446, section 7.2.
  mutating func updateKeys(using derivation: KeyDerivation) {
    guard let old = epoch, case .aead(let keys) = old.keys else { return }
    let aead = keys.aead
    let secret = derivation.expand(
      old.secret, label: "traffic upd", length: aead.digest.length, aead.digest)
    epoch = Epoch(
      label: old.label, secret: secret,
      keys: .aead(TrafficKeys(secret: secret, aead: aead, using: derivation)))
  }

  mutating func open(
    _ record: Reader, header: RecordHeader, handshake: Handshake, toolkit: Toolkit
  ) -> (type: RecordHeader.ContentType, bytes: [UInt8])? {
    defer { follow(record) }
    var opened = epoch.flatMap { attempt($0, record, header, toolkit) }
    if opened == nil {
      for candidate in laterEpochs(handshake, toolkit.derivation) where opened == nil {
        opened = attempt(candidate, record, header, toolkit)
      }
    }
    guard var (next, bytes) = opened else {
      failures += 1
      return nil
    }
    next.sequence += 1
    (epoch, failures, followsGap) = (next, 0, false)
    if next.label == .master { return (header.type, bytes) }
    // TLS 1.3 hides the real type at the end, before any padding.
    while bytes.last == 0 { bytes.removeLast() }
    return bytes.popLast().flatMap(RecordHeader.ContentType.init).map { ($0, bytes) }
  }

  private mutating func follow(_ record: Reader) {
    guard case .cbc(var keys) = epoch?.keys else { return }
    keys.follow(record)
    epoch?.keys = .cbc(keys)
  }

  private func attempt(
    _ start: Epoch, _ record: Reader, _ header: RecordHeader, _ toolkit: Toolkit
  ) -> (Epoch, [UInt8])? {
    var epoch = start
    // A record that failed to open may have used up a sequence number too.
    for _ in 0...(followsGap ? Self.lostRecordLimit : UInt64(failures)) {
      if let bytes = Self.decrypt(record, header, epoch, toolkit) { return (epoch, bytes) }
      epoch.sequence += 1
    }
    return nil
  }

  private func laterEpochs(_ handshake: Handshake, _ derivation: KeyDerivation) -> [Epoch] {
    guard let hello = handshake.facts.serverHello else {
      let suites = CipherSuite.earlyDataCandidates
      return epoch != nil ? [] : suites.compactMap { tls13Epoch(.clientEarly, $0, derivation) }
    }
    guard !handshake.isTLS13 else {
      let labels: [KeyLog.Label] =
        side == .client
        ? [.clientEarly, .clientHandshake, .clientTraffic] : [.serverHandshake, .serverTraffic]
      let passed = labels.firstIndex { $0 == epoch?.label }.map { $0 + 1 } ?? 0
      return labels.dropFirst(passed).compactMap { tls13Epoch($0, hello.suite, derivation) }
    }
    guard epoch == nil, let master = secrets[.master],
      let client = handshake.clientRandom, let server = handshake.serverRandom
    else { return [] }
    let randoms = server.bytes + client.bytes
    if let aead = AEAD(hello.suite) {
      let keys = TrafficKeys(
        master: master, randoms: randoms, aead: aead, for: side, using: derivation)
      return [Epoch(label: .master, secret: master, keys: .aead(keys))]
    }
    let keys = CBCKeys(
      master: master, randoms: randoms, hello: hello, encryptsThenMACs: handshake.encryptsThenMACs,
      for: side, using: derivation)
    return keys.map { [Epoch(label: .master, secret: master, keys: .cbc($0))] } ?? []
  }

  private func tls13Epoch(
    _ label: KeyLog.Label, _ suite: CipherSuite, _ derivation: KeyDerivation
  ) -> Epoch? {
    guard let secret = secrets[label], let aead = AEAD(suite) else { return nil }
    return Epoch(
      label: label, secret: secret,
      keys: .aead(TrafficKeys(secret: secret, aead: aead, using: derivation))
    )
  }

  /// RFC 8446, section 5.2, and RFC 5246, section 6.2.3.
  private static func decrypt(
    _ record: Reader, _ header: RecordHeader, _ epoch: Epoch, _ toolkit: Toolkit
  ) -> [UInt8]? {
    let isTLS13 = epoch.label != .master
    var additional = isTLS13 ? [] : epoch.sequence.bigEndianBytes
    additional += [header.type.rawValue] + header.version.bigEndianBytes
    switch epoch.keys {
    case .cbc(let keys): return keys.open(record, header: additional, toolkit: toolkit)
    case .aead(let keys):
      var sealed = record
      var nonce = keys.nonce(for: epoch.sequence)
      if !isTLS13, keys.aead.explicitNonceLength > 0 {
        nonce = keys.iv + [UInt8](sealed.take(upTo: keys.aead.explicitNonceLength))
      }
      let length = sealed.count - (isTLS13 ? 0 : keys.aead.tagLength)
      additional += UInt16(clamping: length).bigEndianBytes
      return toolkit.decryptor.open(
        sealed, with: keys.aead, key: keys.key, nonce: nonce, header: additional)
    }
  }
}

extension CipherSuite {
  /// Early data is sent before the server names a suite, so each suite of TLS 1.3 is tried.
  static let earlyDataCandidates: [CipherSuite] = [0x1301, 0x1302, 0x1303]
}
