import ATSCapCryptography
package import ATSCapFacts
import ATSCapWire
import CATSCapCrypto

/// The sending half of QUIC's packet protection (RFC 9001, section 5), with AES-128-GCM.
package struct QUICSealer {
  package static let version2 = 0x6B33_43CF
  /// Opens the handshake of a client whose random is all 0x11.
  package static let keyLog = ["CLIENT", "SERVER"].map {
    "\($0)_HANDSHAKE_TRAFFIC_SECRET \(String(repeating: "1", count: 64)) \(handshakeSecret.hex)\n"
  }.joined()

  /// Opens that client's data instead, early data included.
  package static let dataKeyLog = [
    "CLIENT_EARLY_TRAFFIC_SECRET", "CLIENT_TRAFFIC_SECRET_0", "SERVER_TRAFFIC_SECRET_0",
  ].map { "\($0) \(String(repeating: "1", count: 64)) \(dataSecret.hex)\n" }.joined()

  private static let dataSecret = [UInt8](repeating: 0x55, count: 32)
  private static let handshakeSecret = [UInt8](repeating: 0x44, count: 32)

  package var connectionID = [UInt8](repeating: 0xC1, count: 8)
  private let version: Int
  private let derivation = KeyDerivation()

  package init(version: Int = 1) {
    self.version = version
  }

  package static func crypto(_ bytes: [UInt8], at offset: Int = 0) -> [UInt8] {
    [6] + varint(offset) + varint(bytes.count) + bytes
  }

  package static func stream(_ id: Int, _ bytes: [UInt8], at offset: Int = 0, isLast: Bool = false)
    -> [UInt8]
  {
    [isLast ? 0x0F : 0x0E] + [id, offset, bytes.count].flatMap(varint) + bytes
  }

  package func initial(_ frames: [UInt8], from side: Side, number: Int = 0) -> [UInt8] {
    let digits: StaticString =
      version == 1
      ? "38762cf7f55934b34d179ae6a4c80cadccbb7f0a" : "0dede3def700a6db819381be6e269dcbf9bd2ed9"
    let salt = Reader(literal: digits).hexDecoded() ?? []
    let secret = derivation.expand(
      derivation.extract(salt: salt, secret: connectionID),
      label: side == .client ? "client in" : "server in", length: 32, .sha256)
    return packet(kind: 0, frames, secret: secret, number: number)
  }

  package func handshake(_ frames: [UInt8], from side: Side, number: Int = 0) -> [UInt8] {
    packet(kind: 2, frames, secret: Self.handshakeSecret, number: number)
  }

  package func early(_ frames: [UInt8]) -> [UInt8] {
    packet(kind: 1, frames, secret: Self.dataSecret, number: 0)
  }

  /// A 1-RTT packet. Its connection ID is empty, as is the source ID of every long header here.
  package func data(_ frames: [UInt8], keyUpdates: Int = 0) -> [UInt8] {
    let secret = (0..<keyUpdates).reduce(Self.dataSecret) { old, _ in
      derivation.expand(old, label: prefix + "ku", length: 32, .sha256)
    }
    let header: [UInt8] = [keyUpdates.isMultiple(of: 2) ? 0x43 : 0x47, 0, 0, 0, 0]
    let sealed = seal(frames, header: header, secret: secret, labelPrefix: prefix, number: 0)
    return masked(header, before: sealed, secret: Self.dataSecret)
  }

  private var prefix: String { version == 1 ? "quic " : "quicv2 " }

  private static func varint(_ value: Int) -> [UInt8] { bigEndian(1 << 31 | value, size: 4) }

  private func packet(kind: UInt8, _ frames: [UInt8], secret: [UInt8], number: Int) -> [UInt8] {
    var header = [0xC3 | (version == 1 ? kind : kind + 1) << 4] + bigEndian(version, size: 4)
    header += [UInt8(connectionID.count)] + connectionID + (kind == 0 ? [0, 0] : [0])
    header += Self.varint(frames.count + 20) + bigEndian(number, size: 4)
    let sealed = seal(frames, header: header, secret: secret, labelPrefix: prefix, number: number)
    return masked(header, before: sealed, secret: secret)
  }

  private func masked(_ plain: [UInt8], before sealed: [UInt8], secret: [UInt8]) -> [UInt8] {
    var header = plain
    let hidden: UInt8 = header[0] & 0x80 == 0 ? 0x1F : 0x0F
    let key = derivation.expand(secret, label: prefix + "hp", length: 16, .sha256)
    let mask = Decryptor().headerMask(sample: Reader(sealed).prefix(16), with: .aes128GCM, key: key)
    for (place, bits) in (mask ?? []).enumerated() {
      header[place == 0 ? 0 : header.count - 5 + place] ^= place == 0 ? bits & hidden : bits
    }
    return header + sealed
  }
}

/// AES-128-GCM under the keys of a TLS 1.3 traffic secret (RFC 8446, sections 5.3 and 7.3).
package func seal(
  _ plaintext: [UInt8], header: [UInt8], secret: [UInt8], labelPrefix: String = "", number: Int
) -> [UInt8] {
  let derivation = KeyDerivation()
  let key = derivation.expand(secret, label: labelPrefix + "key", length: 16, .sha256)
  let iv = derivation.expand(secret, label: labelPrefix + "iv", length: 12, .sha256)
  let nonce = zip(iv, bigEndian(number, size: 12)).map(^)
  let context = EVP_CIPHER_CTX_new()
  defer { EVP_CIPHER_CTX_free(context) }
  var output = [UInt8](repeating: 0, count: plaintext.count + 16)
  var tag = [UInt8](repeating: 0, count: 16)
  var written: Int32 = 0
  EVP_EncryptInit_ex2(context, EVP_aes_128_gcm(), key, nonce, nil)
  EVP_EncryptUpdate(context, nil, &written, header, Int32(header.count))
  EVP_EncryptUpdate(context, &output, &written, plaintext, Int32(plaintext.count))
  EVP_EncryptFinal_ex(context, &tag, &written)
  EVP_CIPHER_CTX_ctrl(context, EVP_CTRL_AEAD_GET_TAG, 16, &tag)
  return output.prefix(plaintext.count) + tag
}
