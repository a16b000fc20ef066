import CATSCapCrypto

/// This machine's root certificates: a folder of hashed names, and a bundle in one file.
final class LocalStore {
  private let folder: OpaquePointer?
  private let bundlePath: String
  /// Nil until it is needed, since parsing the bundle takes longer than analysing a small capture.
  private var bundle: OpaquePointer?

  init(folder: String, bundle: String) {
    self.folder = X509_STORE_new()
    bundlePath = bundle
    X509_STORE_load_path(self.folder, folder)
    ERR_clear_error()
  }

  /// libcrypto's default places, or those that `SSL_CERT_DIR` and `SSL_CERT_FILE` name.
  convenience init() {
    func path(_ variable: UnsafePointer<CChar>, else standard: UnsafePointer<CChar>) -> String {
      String(cString: getenv(variable).map { UnsafePointer($0) } ?? standard)
    }
    self.init(
      folder: path(X509_get_default_cert_dir_env(), else: X509_get_default_cert_dir()),
      bundle: path(X509_get_default_cert_file_env(), else: X509_get_default_cert_file()))
  }

  deinit {
    X509_STORE_free(folder)
    X509_STORE_free(bundle)
  }

  /// Homebrew keeps its roots in the bundle, and the folder holds only those that the user added.
  func issuers(of certificate: X509Certificate) -> [X509Certificate] {
    defer { ERR_clear_error() }
    let found = Self.issuers(of: certificate, in: folder)
    guard found.isEmpty else { return found }
    if bundle == nil {
      bundle = X509_STORE_new()
      X509_STORE_load_file(bundle, bundlePath)
    }
    return Self.issuers(of: certificate, in: bundle)
  }

  private static func issuers(of certificate: X509Certificate, in store: OpaquePointer?)
    -> [X509Certificate]
  {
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
}
