package import ATSCapFacts
import CATSCapCrypto

/// TLS's key schedules, over HMAC contexts that are set up once.
///
/// libcrypto's own HKDF looks its algorithms up anew on each call, which is ten times slower, and
/// every QUIC connection needs nine derivations. A result is empty if libcrypto fails.
package final class KeyDerivation {
  private var contexts: [Digest: OpaquePointer] = [:]

  package init() {}

  deinit {
    contexts.values.forEach(EVP_MAC_CTX_free)
  }

  /// RFC 5869, section 2.2.
  package func extract(salt: [UInt8], secret: [UInt8]) -> [UInt8] {
    hmac(.sha256, key: salt, message: secret)
  }

  /// RFC 8446, section 7.1, with an empty context. No key is longer than one block of the hash.
  package func expand(_ secret: [UInt8], label: String, length: Int, _ digest: Digest) -> [UInt8] {
    var info: [UInt8] = [0, UInt8(clamping: length), UInt8(clamping: 6 + label.utf8.count)]
    info += "tls13 ".utf8
    info += label.utf8
    info += [0, 1]
    return Array(hmac(digest, key: secret, message: info).prefix(length))
  }

  /// RFC 5246, section 6.3: one side's keys, of these lengths. `randoms` is the server's and then
  /// the client's.
  package func keyBlock(
    _ master: [UInt8], randoms: [UInt8], lengths: [Int], for side: Side, _ digest: Digest?
  ) -> [[UInt8]] {
    var block = tls12PRF(
      master, label: "key expansion", seed: randoms, length: 2 * lengths.reduce(0, +), digest)[...]
    return lengths.map { length in
      defer { block = block.dropFirst(2 * length) }
      return Array(block.dropFirst(side == .client ? 0 : length).prefix(length))
    }
  }

  /// RFC 5246, section 5. With no `digest`, that of TLS 1.0 and 1.1 (RFC 2246, section 5).
  package func tls12PRF(
    _ secret: [UInt8], label: String, seed: [UInt8], length: Int, _ digest: Digest?
  ) -> [UInt8] {
    let algorithm = EVP_KDF_fetch(nil, "TLS1-PRF", nil)
    defer { EVP_KDF_free(algorithm) }
    guard let context = EVP_KDF_CTX_new(algorithm) else { return [] }
    defer { EVP_KDF_CTX_free(context) }
    let labelled = Array(label.utf8) + seed
    var output = [UInt8](repeating: 0, count: length)
    let status = atscap_tls_prf(
      context, digest?.name ?? "MD5-SHA1", secret, secret.count, labelled, labelled.count, &output,
      length)
    return status == 1 ? output : []
  }

  package func hmac(_ digest: Digest, key: [UInt8], message: [UInt8]) -> [UInt8] {
    if contexts[digest] == nil { contexts[digest] = atscap_hmac_new(digest.name) }
    guard let context = contexts[digest], !key.isEmpty else { return [] }
    return [UInt8](unsafeUninitializedCapacity: digest.length) { output, written in
      let succeeded =
        EVP_MAC_init(context, key, key.count, nil) == 1
        && EVP_MAC_update(context, message, message.count) == 1
        && EVP_MAC_final(context, output.baseAddress, nil, digest.length) == 1
      written = succeeded ? digest.length : 0
    }
  }
}
