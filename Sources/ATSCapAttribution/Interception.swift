package import ATSCapFacts
import ATSCapWire

extension CertificateChain {
  /// The debugging proxy that issued this chain, going by the names that each gives its root.
  package var interceptor: String? {
    guard !paths.contains(where: { $0.ending == .systemRoot }) else { return nil }
    let names = paths.flatMap(\.certificates).flatMap { [$0.issuer, $0.issuerOrganization ?? ""] }
    let issuers = Array(names.joined(separator: "\n").utf8)
    return Self.proxies.first { Reader(issuers).containsMatch($0.mark) }?.name
  }

  private static let proxies: [(mark: StaticString, name: String)] = [
    ("mitmproxy", "mitmproxy"), ("charles proxy", "Charles"), ("xk72", "Charles"),
    ("proxyman", "Proxyman"),
    ("portswigger", "Burp Suite"), ("fiddlerroot", "Fiddler"), ("fiddler root", "Fiddler"),
    ("http toolkit", "HTTP Toolkit"),
    ("zed attack proxy", "ZAP"), ("browsermob", "BrowserMob"), ("reqable", "Reqable"),
    ("zscaler", "Zscaler"),
  ]
}
