package import ATSCapFacts

extension Policy {
  /// In the order of Apple's ClientHello, which a server that has no preference follows.
  private static let applesSuites: [CipherSuite] = [
    0x1301, 0x1302, 0x1303, 0xC02C, 0xC02B, 0xCCA9, 0xC030, 0xC02F, 0xCCA8, 0xC024, 0xC023, 0xC00A,
    0xC009, 0xC028, 0xC027, 0xC014, 0xC013, 0x009D, 0x009C, 0x003D, 0x003C, 0x0035, 0x002F, 0xC008,
    0xC012, 0x000A,
  ]

  /// Every other suite with which a server shows a certificate.
  private static let otherSuites = CipherSuite.allNames.filter { name in
    ["TLS_ECDHE_", "TLS_ECDH_", "TLS_DHE_", "TLS_RSA_"].contains(where: name.hasPrefix)
      && !name.split(separator: "_").contains { $0 == "PSK" || $0 == "anon" }
  }.compactMap(CipherSuite.init(name:)).filter { !applesSuites.contains($0) }

  /// What a probe offers `host`: first what ATS does, then what each further key would add, and last
  /// what no key adds. The first that the server takes shows the narrowest keys that admit it.
  package func offers(to host: HostName) -> [TLSOffer] {
    let highest: TLSVersion = os.rules >= Version(12, 2) ? .tls13 : .tls12
    func offer(
      _ versions: ClosedRange<TLSVersion>, _ groups: Set<SuiteGroup>, niap: Bool = false
    ) -> TLSOffer {
      let suites = Self.applesSuites.filter {
        groups.contains(SuiteGroup(of: $0, on: os.rules, niap: niap))
          && (versions.contains(.tls13) || !$0.isForTLS13)
      }
      var offer = TLSOffer(versions: versions, suites: suites)
      offer.acceptsSHA1Signatures = !niap
      return offer
    }
    let withRSA: Set<SuiteGroup> = [.standard, .undocumented, .withoutForwardSecrecy]
    var system = offer(.tls10 ... .tls12, withRSA.union([.systemOnly]))
    var all = TLSOffer(
      versions: .ssl3 ... .tls12,
      suites: Self.applesSuites.filter { !$0.isForTLS13 } + Self.otherSuites)
    (system.isObsolete, all.isObsolete) = (true, true)
    let asksForNIAP = (scope(of: host, via: .urlSession).entry?.niap ?? niap)?.value == true
    return (asksForNIAP ? [offer(.tls12...highest, [.standard], niap: true)] : []) + [
      offer(.tls12...highest, [.standard]), offer(.tls12...highest, withRSA),
      offer(.tls10...highest, [.standard]), offer(.tls10...highest, withRSA), system, all,
    ]
  }
}
