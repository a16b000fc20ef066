import ATSCapCryptography
import ATSCapFacts
import ATSCapWire

/// The keys for one direction of one packet number space (RFC 9001, section 5).
struct PacketKeys {
  private var secret: [UInt8]
  private(set) var traffic: TrafficKeys
  let headerKey: [UInt8]

  init(secret: [UInt8], aead: AEAD, version: QUICVersion, using derivation: KeyDerivation) {
    self.secret = secret
    traffic = TrafficKeys(
      secret: secret, aead: aead, labelPrefix: version.labelPrefix, using: derivation)
    headerKey = derivation.expand(
      secret, label: version.labelPrefix + "hp", length: aead.keyLength, aead.digest)
  }

  /// Initial keys come from the connection ID that the client first sent to, and so are no secret.
  init(initialFor side: Side, id: [UInt8], version: QUICVersion, using derivation: KeyDerivation) {
    let shared = derivation.extract(salt: version.initialSalt, secret: id)
    let label = side == .client ? "client in" : "server in"
    let secret = derivation.expand(shared, label: label, length: 32, .sha256)
    self.init(secret: secret, aead: .aes128GCM, version: version, using: derivation)
  }

  /// The keys after a key update, which leaves that of the header as it is (section 6.1).
  func updated(_ version: QUICVersion, using derivation: KeyDerivation) -> PacketKeys {
    let (aead, prefix) = (traffic.aead, version.labelPrefix)
    var next = self
    next.secret = derivation.expand(
      secret, label: prefix + "ku", length: aead.digest.length, aead.digest)
    next.traffic = TrafficKeys(
      secret: next.secret, aead: aead, labelPrefix: prefix, using: derivation)
    return next
  }

  /// The frames inside `packet`. `expected` is the next packet number, and moves on with it.
  func open(
    _ packet: Reader, numberAt offset: Int, expected: inout UInt64, using decryptor: Decryptor
  )
    -> [UInt8]?
  {
    let protected = packet.dropFirst(offset)
    guard
      let mask = decryptor.headerMask(
        sample: protected.dropFirst(4).prefix(16), with: traffic.aead, key: headerKey),
      let masked = packet[0]
    else { return nil }
    let first = masked ^ mask[0] & (masked & 0x80 == 0 ? 0x1F : 0x0F)
    let numberBytes = zip([UInt8](protected.prefix(Int(first & 3) + 1)), mask.dropFirst()).map(^)
    var header = [first]
    header.append(packet.prefix(offset).dropFirst())
    header += numberBytes
    let number = Self.packetNumber(numberBytes, expected: expected)
    let frames = decryptor.open(
      protected.dropFirst(numberBytes.count), with: traffic.aead, key: traffic.key,
      nonce: traffic.nonce(for: number), header: header)
    if frames != nil { expected = max(expected, number &+ 1) }
    return frames
  }

  /// The number nearest to `expected` that ends in these bytes (RFC 9000, appendix A.3).
  private static func packetNumber(_ bytes: [UInt8], expected: UInt64) -> UInt64 {
    let window = UInt64(1) << UInt64(8 * bytes.count)
    let candidate = expected & ~(window - 1) | bytes.reduce(0) { $0 << 8 | UInt64($1) }
    if candidate &+ window / 2 <= expected { return candidate &+ window }
    return candidate > expected &+ window / 2 && candidate >= window
      ? candidate - window : candidate
  }
}
