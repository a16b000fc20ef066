import ATSCapCryptography
import ATSCapFacts
import ATSCapWire

/// The keys that protect one direction of a TLS or QUIC connection.
struct TrafficKeys {
  let aead: AEAD
  let key: [UInt8]
  let iv: [UInt8]

  /// RFC 8446, section 7.3. QUIC puts a prefix before each label.
  init(secret: [UInt8], aead: AEAD, labelPrefix: String = "", using derivation: KeyDerivation) {
    self.aead = aead
    key = derivation.expand(secret, label: labelPrefix + "key", length: aead.keyLength, aead.digest)
    iv = derivation.expand(secret, label: labelPrefix + "iv", length: 12, aead.digest)
  }

  /// RFC 5246, section 6.3. `randoms` is the server's and then the client's.
  init(
    master: [UInt8], randoms: [UInt8], aead: AEAD, for side: Side, using derivation: KeyDerivation
  ) {
    self.aead = aead
    let parts = derivation.keyBlock(
      master, randoms: randoms, lengths: [aead.keyLength, 12 - aead.explicitNonceLength], for: side,
      aead.digest)
    (key, iv) = (parts[0], parts[1])
  }

  /// RFC 8446, section 5.3.
  func nonce(for sequence: UInt64) -> [UInt8] {
    var nonce = iv
    for (place, index) in nonce.indices.reversed().prefix(8).enumerated() {
      nonce[index] ^= UInt8(truncatingIfNeeded: sequence >> UInt64(8 * place))
    }
    return nonce
  }
}
