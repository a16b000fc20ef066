import ATSCapCryptography
import ATSCapFacts
import ATSCapWire

/// The keys that protect one direction of a TLS connection with a CBC suite.
struct CBCKeys {
  private let cipher: CBCCipher
  private let macKey: [UInt8]
  private let key: [UInt8]
  /// RFC 7366: the MAC covers the ciphertext, and follows it in the clear.
  private let encryptsThenMACs: Bool
  /// TLS 1.0 chains each record to the one before. Later versions send an IV with each.
  private var chainedIV: [UInt8]?

  /// RFC 5246, section 6.3. `randoms` is the server's and then the client's.
  init?(
    master: [UInt8], randoms: [UInt8], hello: ServerHello, encryptsThenMACs: Bool, for side: Side,
    using derivation: KeyDerivation
  ) {
    guard let cipher = CBCCipher(hello.suite), hello.version >= .tls10 else { return nil }
    self.cipher = cipher
    self.encryptsThenMACs = encryptsThenMACs
    let parts = derivation.keyBlock(
      master, randoms: randoms, lengths: [cipher.mac.length, cipher.keyLength, cipher.blockLength],
      for: side, hello.version < .tls12 ? nil : cipher.digest)
    (macKey, key) = (parts[0], parts[1])
    chainedIV = hello.version == .tls10 ? parts[2] : nil
  }

  /// RFC 5246, section 6.2.3.2. `header` is the sequence number, the type and the version.
  func open(_ record: Reader, header: [UInt8], toolkit: Toolkit) -> [UInt8]? {
    func isAuthentic(_ signed: Reader) -> Bool {
      let content = signed.prefix(signed.count - cipher.mac.length)
      let message = header + UInt16(clamping: content.count).bigEndianBytes + [UInt8](content)
      let mac = toolkit.derivation.hmac(cipher.mac, key: macKey, message: message)
      return !mac.isEmpty && signed.dropFirst(content.count).equals(Reader(mac))
    }
    guard !encryptsThenMACs || isAuthentic(record) else { return nil }
    var blocks = ciphertext(of: record)
    let iv = chainedIV ?? [UInt8](blocks.take(upTo: cipher.blockLength))
    guard let padded = toolkit.decryptor.decrypt(blocks, with: cipher, key: key, iv: iv),
      let padding = padded.last, Int(padding) < padded.count
    else { return nil }
    let plaintext = Reader(padded).prefix(padded.count - Int(padding) - 1)
    if encryptsThenMACs { return [UInt8](plaintext) }
    guard isAuthentic(plaintext) else { return nil }
    return [UInt8](plaintext.prefix(plaintext.count - cipher.mac.length))
  }

  /// Called for every record, opened or not, so that the one after a lost one finds its IV.
  mutating func follow(_ record: Reader) {
    guard chainedIV != nil else { return }
    let blocks = ciphertext(of: record)
    chainedIV = [UInt8](blocks.dropFirst(blocks.count - cipher.blockLength))
  }

  @_lifetime(copy record)
  private func ciphertext(of record: Reader) -> Reader {
    record.prefix(record.count - (encryptsThenMACs ? cipher.mac.length : 0))
  }
}
