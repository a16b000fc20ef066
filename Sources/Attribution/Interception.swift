package import Facts

extension CertificateChain {
  /// The debugging proxy that issued this chain, going by the names that each gives its root.
  package var interceptor: String? {
    guard !paths.contains(where: { $0.ending == .systemRoot }) else { return nil }
    let issuers = paths.flatMap(\.certificates).flatMap {
      [$0.issuer, $0.issuerOrganization ?? ""]
    }
    .joined(separator: "\n").asciiLowercased
    return Self.proxies.first { issuers.firstRange(of: $0.mark) != nil }?.name
  }

  private static let proxies: [(mark: String, name: String)] = [
    ("mitmproxy", "mitmproxy"), ("charles proxy", "Charles"), ("xk72", "Charles"),
    ("proxyman", "Proxyman"),
    ("portswigger", "Burp Suite"), ("fiddler", "Fiddler"), ("http toolkit", "HTTP Toolkit"),
    ("zed attack proxy", "ZAP"), ("browsermob", "BrowserMob"), ("reqable", "Reqable"),
    ("zscaler", "Zscaler"),
  ]
}
