package import ATSCapFacts
package import ATSCapWire
import CATSCapCrypto

/// Turns the certificates that servers send into facts, doing the work once for each chain.
package final class ChainReader: Sendable {
  /// Real chains have at most five or six; only this many take part in building paths.
  static let certificateLimit = 24

  private let store: TrustStore
  private let chains = ByteCache<CertificateChain>(sizeLimit: 8 << 20)
  /// Only issuers recur between chains.
  private let issuers = ByteCache<X509Certificate?>(sizeLimit: 1 << 19)
  private let stapled = ByteCache<Int>(sizeLimit: 1 << 20)

  package init(store: TrustStore) {
    self.store = store
  }

  /// `list` is certificates in DER, each behind a three-byte length. Nil if it holds none whole.
  package func chain(from list: Reader, isWhole: Bool) -> CertificateChain? {
    let chain =
      isWhole ? chains.value(for: list) { read(list, isWhole: true) } : read(list, isWhole: false)
    return chain.digests.isEmpty ? nil : chain
  }

  /// How many logs have a signed certificate timestamp in an OCSP response (RFC 6962, 3.3).
  package func timestampCount(inOCSP response: Reader) -> Int {
    stapled.value(for: response) {
      defer { ERR_clear_error() }
      let parsed = response.withUnsafeBytes { bytes in
        var cursor = bytes.bytePointer
        return d2i_OCSP_RESPONSE(nil, &cursor, bytes.count)
      }
      defer { OCSP_RESPONSE_free(parsed) }
      guard let parsed, let basic = OCSP_response_get1_basic(parsed) else { return 0 }
      defer { OCSP_BASICRESP_free(basic) }
      return OCSP_resp_get0(basic, 0).map { Int(atscap_stapled_sct_logs($0)) } ?? 0
    }
  }

  private func read(_ list: Reader, isWhole: Bool) -> CertificateChain {
    var input = list
    var digests: [String] = []
    var leaf: X509Certificate?
    var rest: [X509Certificate] = []
    while digests.count < Self.certificateLimit, let der = try? input.vector24() {
      let parsed =
        digests.isEmpty
        ? X509Certificate(der: der) : issuers.value(for: der) { X509Certificate(der: der) }
      if digests.isEmpty { leaf = parsed } else if let parsed { rest.append(parsed) }
      digests.append(parsed?.facts.digest ?? Digest.sha256.hash(der).hex)
    }
    let paths = leaf.map { PathBuilder.paths(from: $0, through: rest, store: store) } ?? []
    return CertificateChain(digests: digests, isWhole: isWhole && input.isEmpty, paths: paths)
  }
}

/// Such as `OpenSSL 3.0.11`.
package var libcryptoVersion: String {
  "OpenSSL " + String(cString: OpenSSL_version(OPENSSL_VERSION_STRING))
}
