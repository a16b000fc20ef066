import CCrypto
package import Facts
import Synchronization
package import Wire

/// The root certificates at hand: those given with `--trust`, and this machine's.
///
/// The machine's store only supplies certificates. Whether one is trusted is up to Apple's list.
package final class TrustStore: Sendable {
  let added: [X509Certificate]
  private let local: Mutex<LocalStore?>

  package init(added: [AddedRoots] = [], consultsLocalStore: Bool = true) {
    self.added = added.flatMap(\.certificates)
    local = Mutex(consultsLocalStore ? LocalStore() : nil)
  }

  func localIssuers(of certificate: X509Certificate) -> [X509Certificate] {
    local.withLock { $0?.issuers(of: certificate) ?? [] }
  }
}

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
    var rest = bytes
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

/// libcrypto's default store, or the one that `SSL_CERT_DIR` and `SSL_CERT_FILE` name.
private final class LocalStore {
  /// A folder of hashed names is read a certificate at a time. Parsing the bundle takes longer
  /// than analysing a small capture, so it is read only where there is no such folder.
  private lazy var store: OpaquePointer? = {
    let store = X509_STORE_new()
    let folder = Self.path(X509_get_default_cert_dir_env(), X509_get_default_cert_dir())
    X509_STORE_load_path(store, folder)
    if !Self.holdsHashedNames(folder) {
      X509_STORE_load_file(
        store, Self.path(X509_get_default_cert_file_env(), X509_get_default_cert_file()))
    }
    opened = store
    return store
  }()
  private var opened: OpaquePointer?

  deinit {
    X509_STORE_free(opened)
  }

  func issuers(of certificate: X509Certificate) -> [X509Certificate] {
    defer { ERR_clear_error() }
    guard let context = X509_STORE_CTX_new() else { return [] }
    defer { X509_STORE_CTX_free(context) }
    guard X509_STORE_CTX_init(context, store, nil, nil) == 1,
      let found = X509_STORE_CTX_get1_certs(context, X509_get_issuer_name(certificate.handle))
    else { return [] }
    defer { atscap_certificates_free(found) }
    var issuers: [X509Certificate] = []
    while let handle = atscap_certificates_pop(found) {
      issuers.append(X509Certificate(owning: handle))
    }
    return issuers.filter(certificate.claimsIssuer).sorted { $0.facts.digest < $1.facts.digest }
  }

  private static func path(_ variable: UnsafePointer<CChar>, _ standard: UnsafePointer<CChar>)
    -> String
  {
    String(cString: getenv(variable).map { UnsafePointer($0) } ?? standard)
  }

  private static func holdsHashedNames(_ folder: String) -> Bool {
    guard let listing = opendir(folder) else { return false }
    defer { closedir(listing) }
    while let entry = readdir(listing) {
      let name = withUnsafeBytes(of: &entry.pointee.d_name) {
        Reader(lent: $0).prefix(16).textBeforeNUL
      }
      if name.hasSuffix(".0") { return true }
    }
    return false
  }
}
