package import ATSCapFacts

/// The block cipher and the hashes of a CBC suite.
package struct CBCCipher: Sendable {
  /// What libcrypto calls it.
  let name: String
  package let keyLength: Int
  package let blockLength: Int
  package let mac: Digest
  /// For the key schedule of TLS 1.2.
  package let digest: Digest

  /// Nil for other modes, and for ciphers that libcrypto keeps in its legacy provider.
  package init?(_ suite: CipherSuite) {
    let words = suite.name.split(separator: "_")
    let macs: [Substring: Digest] = ["SHA": .sha1, "SHA256": .sha256, "SHA384": .sha384]
    guard words.contains("CBC"), let mac = words.last.flatMap({ macs[$0] }) else { return nil }
    self.mac = mac
    digest = mac == .sha384 ? .sha384 : .sha256
    if words.contains("3DES") {
      (name, keyLength, blockLength) = ("DES-EDE3-CBC", 24, 8)
    } else if let block = words.first(where: { $0 == "AES" || $0 == "ARIA" || $0 == "CAMELLIA" }) {
      let bits = words.contains("256") ? 256 : 128
      (name, keyLength, blockLength) = ("\(block)-\(bits)-CBC", bits / 8, 16)
    } else {
      return nil
    }
  }
}
