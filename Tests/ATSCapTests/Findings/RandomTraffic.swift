import ATSCapFacts

/// Few hosts and few keys, so that entries, parents and exemptions often meet.
extension SeededRandom {
  private static let hosts = [
    "a.example", "x.a.example", "y.x.a.example", "y.a.example", "z.a.example", "b.example", "nas",
    "192.168.1.9", "203.0.113.7",
    "apple.com", "x.apple.com",
    "x.ls.apple.com", "app.adjust.com",
  ]

  private mutating func one<Value>(of values: [Value]) -> Value {
    values[Int.random(in: values.indices, using: &self)]
  }

  private mutating func oneIn(_ count: Int) -> Bool { Int.random(in: 0..<count, using: &self) == 0 }

  /// An app with some policy, on some release.
  mutating func replay() throws -> Replay {
    var entries: [String: [String]] = [:]
    for domain in Self.hosts + ["203.0.113.0/24"] where oneIn(4) {
      let minimum = ATS.minimum(one(of: ["1.0", "1.1", "1.3"]))
      entries[domain] =
        [ATS.http, ATS.noSecrecy, minimum, ATS.noNIAP].filter { _ in oneIn(3) }
        + (oneIn(2) ? [ATS.subdomains] : [])
    }
    let globals = [ATS.arbitrary, ATS.web, ATS.media, ATS.noLocal, ATS.niap].filter { _ in oneIn(5)
    }
    return try Replay(
      ats: (globals + [ATS.entries(entries)]).joined(separator: ", "),
      os: one(of: ["ios9", "ios10", "ios15", "ios17", "macos14", "ios27"]))
  }

  mutating func flows() -> [FlowFacts] {
    (1...one(of: [2, 6, 14])).map { flow(at: $0 * 100) }
  }

  private mutating func flow(at frame: Int) -> FlowFacts {
    let host = one(of: Self.hosts)
    var flow: FlowFacts
    if oneIn(3) {
      let leaks = [Leak.advertisingID, .plainCookie, .loginCookie].filter { _ in oneIn(6) }
      flow = .cleartext(
        host, agent: oneIn(8) ? "Dart/3.5 (dart:io)" : nil, leaks: leaks, frame: frame)
    } else {
      flow = .secure(host, frame: frame) {
        $0.version = one(of: [.tls10, .tls11, .tls12, .tls12, .tls12])
        $0.suite = one(of: [0xC02F, 0xC02F, 0xC02F, 0xC013, 0x002F, 0x003C, 0x000A, 0x0033])
        if oneIn(8) { $0.leaf.key.bits = 1024 }
        if oneIn(12) { $0.expire() }
        if oneIn(12) { $0.ending = .unknownRoot }
        if oneIn(12) { $0.leaf.dnsNames = ["other.example"] }
        if oneIn(16) { $0.leaf.signature.hash = .sha1 }
        if oneIn(8) { $0.hideUnderTLS13() }
      }
      if oneIn(10) { flow = flow.requesting(host, redirectTo: "http://\(one(of: Self.hosts))/") }
    }
    let process = one(of: [
      "ShopDemo", "ShopDemo", "com.apple.WebKit", "com.apple.WebKit", "mediaserverd", "trustd",
    ])
    return flow.sent(by: process, for: "ShopDemo")
  }
}
