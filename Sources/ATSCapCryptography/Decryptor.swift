package import ATSCapWire
import CATSCapCrypto

/// Opens TLS records and QUIC packets, keeping one libcrypto context for each cipher.
package final class Decryptor {
  private static let nonceLength = 12

  private var contexts: [String: OpaquePointer] = [:]

  package init() {}

  deinit {
    contexts.values.forEach(EVP_CIPHER_CTX_free)
  }

  /// The plaintext of `sealed`, which ends in its tag; nil unless the tag is right.
  package func open(
    _ sealed: Reader, with aead: AEAD, key: [UInt8], nonce: [UInt8], header: [UInt8]
  ) -> [UInt8]? {
    let length = sealed.count - aead.tagLength
    guard length >= 0, length < 1 << 20, key.count == aead.keyLength,
      nonce.count == Self.nonceLength, let context = context(for: aead.name)
    else { return nil }
    var tag = [UInt8](sealed.dropFirst(length))
    var written: Int32 = 0
    func setTag() -> Bool {
      EVP_CIPHER_CTX_ctrl(context, EVP_CTRL_AEAD_SET_TAG, Int32(tag.count), &tag) == 1
    }
    // CCM wants its lengths before the key and the data, and checks the tag as it decrypts.
    let isCCM = aead.mode == .ccm
    if isCCM {
      EVP_CIPHER_CTX_ctrl(context, EVP_CTRL_AEAD_SET_IVLEN, Int32(Self.nonceLength), nil)
      guard setTag() else { return nil }
    }
    guard EVP_DecryptInit_ex2(context, nil, key, nonce, nil) == 1,
      isCCM ? EVP_DecryptUpdate(context, nil, &written, nil, Int32(length)) == 1 : setTag(),
      EVP_DecryptUpdate(context, nil, &written, header, Int32(clamping: header.count)) == 1
    else { return nil }
    var isAuthentic = false
    let plaintext = [UInt8](unsafeUninitializedCapacity: length + 16) { output, count in
      isAuthentic = sealed.withUnsafeBytes {
        EVP_DecryptUpdate(context, output.baseAddress, &written, $0.bytePointer, Int32(length)) == 1
          && (isCCM || EVP_DecryptFinal_ex(context, output.baseAddress, &written) == 1)
      }
      count = isAuthentic ? length : 0
    }
    if !isAuthentic { ERR_clear_error() }
    return isAuthentic ? plaintext : nil
  }

  /// Whole blocks, with their padding left on.
  package func decrypt(_ blocks: Reader, with cipher: CBCCipher, key: [UInt8], iv: [UInt8])
    -> [UInt8]?
  {
    let length = blocks.count
    guard length.isMultiple(of: cipher.blockLength), length < 1 << 20,
      key.count == cipher.keyLength, iv.count == cipher.blockLength,
      let context = context(for: cipher.name), EVP_DecryptInit_ex2(context, nil, key, iv, nil) == 1,
      EVP_CIPHER_CTX_set_padding(context, 0) == 1
    else { return nil }
    return [UInt8](unsafeUninitializedCapacity: length + cipher.blockLength) { output, count in
      var written: Int32 = 0
      let succeeded = blocks.withUnsafeBytes {
        EVP_DecryptUpdate(context, output.baseAddress, &written, $0.bytePointer, Int32(length)) == 1
      }
      count = succeeded ? Int(written) : 0
    }
  }

  /// The five bytes that mask a QUIC header (RFC 9001, section 5.4).
  package func headerMask(sample: Reader, with aead: AEAD, key: [UInt8]) -> [UInt8]? {
    let isChaCha = aead.mode == .chacha
    guard sample.count == 16, key.count == aead.keyLength,
      let context = context(
        for: isChaCha ? "ChaCha20" : key.count == 16 ? "AES-128-ECB" : "AES-256-ECB")
    else { return nil }
    let bytes = [UInt8](sample)
    var mask = [UInt8](repeating: 0, count: 32)
    var written: Int32 = 0
    let input = isChaCha ? mask : bytes
    guard EVP_EncryptInit_ex2(context, nil, key, isChaCha ? bytes : nil, nil) == 1,
      EVP_EncryptUpdate(context, &mask, &written, input, 16) == 1
    else { return nil }
    mask.removeLast(mask.count - 5)
    return mask
  }

  private func context(for name: String) -> OpaquePointer? {
    if let context = contexts[name] { return context }
    guard let cipher = EVP_CIPHER_fetch(nil, name, nil) else { return nil }
    defer { EVP_CIPHER_free(cipher) }
    guard let context = EVP_CIPHER_CTX_new() else { return nil }
    // If this fails, so does every use of the context.
    EVP_DecryptInit_ex2(context, cipher, nil, nil, nil)
    contexts[name] = context
    return context
  }
}
