package import ATSCapFacts

/// The authenticated cipher and the hash of a cipher suite.
package struct AEAD: Hashable, Sendable {
  enum Mode {
    case gcm, ccm, chacha
  }

  package static let aes128GCM = AEAD(.gcm, "AES", bits: 128, digest: .sha256)

  let mode: Mode
  /// What libcrypto calls it.
  let name: String
  package let keyLength: Int
  package let tagLength: Int
  package let digest: Digest

  private init(_ mode: Mode, _ block: String, bits: Int, tagLength: Int = 16, digest: Digest) {
    self.mode = mode
    name =
      mode == .chacha ? "ChaCha20-Poly1305" : "\(block)-\(bits)-\(mode == .gcm ? "GCM" : "CCM")"
    keyLength = bits / 8
    self.tagLength = tagLength
    self.digest = digest
  }

  /// Nil for CBC and stream ciphers. A suite's registered name spells out all that is needed.
  package init?(_ suite: CipherSuite) {
    let words = suite.name.split(separator: "_")
    let digest: Digest = words.last == "SHA384" ? .sha384 : .sha256
    let bits = words.contains("256") ? 256 : 128
    if words.contains("CHACHA20") {
      self.init(.chacha, "", bits: 256, digest: digest)
    } else if words.contains("GCM"), let block = words.first(where: { $0 == "AES" || $0 == "ARIA" })
    {
      self.init(.gcm, String(block), bits: bits, digest: digest)
    } else if words.contains("CCM"), words.contains("AES") {
      self.init(.ccm, "AES", bits: bits, tagLength: words.contains("8") ? 8 : 16, digest: digest)
    } else {
      return nil
    }
  }

  /// In TLS 1.2, how much of the nonce each record carries (RFC 5288, 3; RFC 7905, 2).
  package var explicitNonceLength: Int { mode == .chacha ? 0 : 8 }
}
