package import ATSCapFacts
package import ATSCapWire
import CATSCapCrypto

/// The certificates of one `--trust` file.
package struct AddedRoots: Sendable {
  let certificates: [X509Certificate]

  /// Reads DER, or PEM with any number of certificates.
  package init(_ bytes: Reader, name: String) throws(InputError) {
    certificates = X509Certificate(der: bytes).map { [$0] } ?? Self.readPEM(bytes)
    guard certificates.isEmpty else { return }
    let holdsKey = bytes.containsMatch("private key-----")
    throw InputError(
      name, holdsKey ? "holds a private key but no certificate" : "holds no readable certificate",
      advice: "give the root certificate as PEM or DER")
  }

  private static func readPEM(_ bytes: Reader) -> [X509Certificate] {
    // libcrypto wants each line at the margin, which text pasted from YAML or e-mail is not.
    let ascii = [UInt8](bytes).narrowed.filter { $0 < 0x80 }
    var rest = Reader(ascii)
    var text: [UInt8] = []
    while !rest.isEmpty {
      let line = rest.take(until: UInt8(ascii: "\n")).trimmed()
      if !line.isEmpty { text += [UInt8](line) + [UInt8(ascii: "\n")] }
    }
    return text.withUnsafeBytes { buffer in
      guard let input = BIO_new_mem_buf(buffer.baseAddress, Int32(clamping: buffer.count))
      else { return [] }
      defer { BIO_free(input) }
      defer { ERR_clear_error() }
      var certificates: [X509Certificate] = []
      // The callback keeps libcrypto from asking the terminal for a pass phrase.
      while let handle = PEM_read_bio_X509_AUX(input, nil, { _, _, _, _ in -1 }, nil) {
        certificates.append(X509Certificate(owning: handle))
      }
      return certificates
    }
  }
}
