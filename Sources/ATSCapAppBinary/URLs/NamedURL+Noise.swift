import ATSCapFacts

/// URLs that have the shape of an endpoint, but that no app loads over the network.
extension NamedURL {
  /// Domains that name XML namespaces and other standards, or that libraries cite in messages.
  private static let identifierDomains: Set = [
    "w3.org", "purl.org", "xml.org", "xmlsoap.org", "xmlpull.org", "xmlsoft.org", "exslt.org",
    "relaxng.org", "oasis-open.org", "openxmlformats.org", "json-schema.org", "schema.org",
    "xmlns.com", "tempuri.org", "java.sun.com", "ietf.org", "iana.org", "unicode.org", "iptc.org",
    "cipa.jp", "iec.ch", "color.org", "opengis.net", "dashif.org", "smpte-ra.org", "webrtc.org",
    "jabber.org", "apache.org", "gnu.org", "opensource.org", "creativecommons.org", "fb.me",
    "momentjs.com", "underscorejs.org", "dartbug.com", "crbug.com", "purl.oclc.org", "ascc.net",
    "jclark.com", "icl.com", "lame.sf.net", "collada.org", "eclipse.org",
  ]
  private static let identifierLabels: Set = ["schemas", "ns", "xmlns", "ocsp", "crl"]
  /// Under these, only the bare domain and `www` are mere examples.
  private static let exampleDomains = ["example.com", "example.net", "example.org", "foo.com"]
  private static let documentationFolders: Set = [
    "doc", "docs", "documentation", "guides", "licenses", "dtds", "xmlns", "ns", "namespaces",
  ]
  private static let documentExtensions = [".dtd", ".xsd", ".crl"]
  private static let thisDevice = ["127.0.0.0/8", "0.0.0.0", "::1", "::"]
    .compactMap(AddressRange.init)

  var couldBeEndpoint: Bool {
    if let address = host.address { return !Self.thisDevice.contains { $0.contains(address) } }
    let name = host.description
    return !host.lineage.contains(where: Self.identifierDomains.contains)
      && !Self.identifierLabels.contains(String(name.prefix { $0 != "." }))
      && !Self.exampleDomains.contains { name == $0 || name == "www." + $0 }
      && !path.split(separator: "/").contains { Self.documentationFolders.contains(String($0)) }
      && !Self.documentExtensions.contains(where: path.hasSuffix)
  }
}
