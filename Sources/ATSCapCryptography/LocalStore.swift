import ATSCapWire
import CATSCapCrypto

/// libcrypto's default store, or the one that `SSL_CERT_DIR` and `SSL_CERT_FILE` name.
final class LocalStore {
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
