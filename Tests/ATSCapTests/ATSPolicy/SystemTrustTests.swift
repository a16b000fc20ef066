import ATSCapFacts
import ATSCapPolicy
import Testing

/// Where Apple's trust evaluation asks more, or less, than a sound chain to a listed root.
struct SystemTrustTests {
  private func judge(os: String = "ios26", _ change: (inout HandshakeSketch) -> Void) throws
    -> Judgement
  {
    try Policy(os: os).judge(HandshakeSketch(for: "a.example", change))
  }

  private func root(_ name: String) throws -> AppleRoots.Root {
    try #require(AppleRoots.all.first { $0.name == name })
  }

  @Test(
    arguments: [
      (.server, true, true), (.any, false, true), (.serverGatedCrypto, false, true),
      (nil, false, true), (.other, false, false),
    ] as [(Certificate.Usage?, Bool, Bool)])
  func aLeafsUsage(usage: Certificate.Usage?, underSystem: Bool, underAdded: Bool) throws {
    #expect(
      try judge { $0.leaf.usage = usage }.defects == (underSystem ? [] : [.certificateProfile]))
    #expect(try judge(os: "ios12") { $0.leaf.usage = usage }.defects.isEmpty == underAdded)
    let added = try judge { ($0.ending, $0.leaf.usage) = (.addedRoot, usage) }
    #expect(added.defects == (underAdded ? [] : [.certificateProfile]))
    #expect(added.caveats == (underAdded && !underSystem ? [.noKeyUsage] : []))
  }

  @Test(
    arguments: [
      (.server, true, true), (.any, true, true), (.serverGatedCrypto, false, true),
      (.other, false, false),
    ] as [(Certificate.Usage, Bool, Bool)])
  func anIntermediatesUsage(usage: Certificate.Usage, underSystem: Bool, underAdded: Bool) throws {
    for (ending, isFit) in [
      (CertificationPath.Ending.systemRoot, underSystem), (.addedRoot, underAdded),
    ] {
      let judgement = try judge { ($0.ending, $0.certificates[1].usage) = (ending, usage) }
      #expect(
        judgement.shortfalls.map(\.seen) == (isFit ? [] : [.issuerNotForServers(issuer: "Issuer")]))
      #expect(
        try judge { ($0.ending, $0.certificates[2].usage) = (ending, usage) }.verdict == .pass)
    }
  }

  @Test(arguments: 0...2) func anEdwardsKeyAnywhereIsRefused(place: Int) throws {
    let judgement = try judge {
      $0.certificates[place].key = .init(algorithm: .other("ED25519"), bits: 256)
    }
    #expect(judgement.defects == [.weakKey])
    #expect(
      judgement.shortfalls.map(\.seen) == [
        .unsupportedKey(issuer: [nil, "Issuer", "Root"][place], key: "ED25519")
      ])
  }

  @Test func aLeafThatTheUserTrustsMayHaveAnEdwardsKey() throws {
    let judgement = try judge {
      $0.leaf.key = .init(algorithm: .other("ED25519"), bits: 256)
      ($0.certificates, $0.ending) = ([$0.leaf], .addedRoot)
    }
    #expect(judgement.verdict == .pass)
  }

  @Test(arguments: 0...2) func anEmptySubjectIsAFaultOfProfile(place: Int) throws {
    #expect(
      try judge { $0.certificates[place].lacksSubject = true }.defects == [.certificateProfile])
  }

  @Test func installingARootDoesNotMendARefusedCertificate() throws {
    let judgement = try judge { $0.fault = .refused($0.certificates[1], why: .notAnAuthority) }
    #expect(
      judgement.shortfalls.map(\.seen) == [
        .refusedCertificate(issuer: "Issuer", why: .notAnAuthority)
      ])
    #expect(judgement.defects == [.untrusted] && judgement.caveats == [])
  }

  @Test func aWildcardOverASuffixMatchesNoHost() throws {
    var handshake = HandshakeSketch {
      ($0.leaf.dnsNames, $0.leaf.suffixWildcards) = (["*.co.uk"], ["*.co.uk"])
    }
    let judgement = try Policy().judge(handshake, host: "example.co.uk")
    #expect(judgement.shortfalls.map(\.seen) == [.suffixWildcard(name: "*.co.uk")])
    #expect(judgement.defects == [.nameMismatch] && judgement.caveats == [.suffixList])
    handshake.leaf.dnsNames.append("example.co.uk")
    #expect(try Policy().judge(handshake, host: "example.co.uk").verdict == .pass)
  }

  @Test func aMismatchWithoutAServerNameHasACaveat() throws {
    #expect(try judge { $0.leaf.dnsNames = ["b.example"] }.caveats == [])
    let judgement = try judge { ($0.leaf.dnsNames, $0.hello.serverName) = (["b.example"], nil) }
    #expect(judgement.defects == [.nameMismatch] && judgement.caveats == [.noServerName])
  }

  @Test(
    arguments: [
      ([1], 0, .unverified), ([1], 1, .blocked), ([2], 1, .blocked), ([0, 1], 0, .blocked),
    ]
      as [([Int], Int, Verdict)])
  func aDeviceMayReplaceAnExpiredIntermediate(expired: [Int], withURL: Int, verdict: Verdict) throws
  {
    let judgement = try judge {
      for place in expired { $0.certificates[place].notAfter = Timestamp.sketched.adding(days: -1) }
      $0.certificates[withURL].hasIssuerURL = true
    }
    #expect(judgement.verdict == verdict)
    #expect(
      judgement.cells[.trust]?.blindSpot?.known == (verdict == .blocked ? nil : .expiredIssuer))
  }

  @Test(arguments: [("2024-11-15", false), ("2024-11-16", true)])
  func aDistrustedRootServesOnlyOlderLeaves(issued: String, isRefused: Bool) throws {
    let start = try #require(Timestamp(day: issued))
    let entrust = try root("Entrust Root Certification Authority - G2")
    for ending in [CertificationPath.Ending.systemRoot, .addedRoot, .systemRootNotAtHand(entrust)] {
      let judgement = try judge {
        ($0.time, $0.leaf.notBefore, $0.leaf.notAfter) = (start, start, start.adding(days: 90))
        $0.ending = ending
        if ending != .systemRootNotAtHand(entrust) {
          $0.certificates[2].keyDigest = entrust.keyDigest
        }
      }
      #expect(judgement.defects == (isRefused ? [.untrusted] : []))
    }
  }

  @Test func theLimitsNameTheRightRoots() {
    let distrusted = AppleRoots.all.filter { AppleRoots.lastTrustedDay(ofKey: $0.keyDigest) != nil }
    let owners = distrusted.map { $0.name.prefix(7) }
    #expect(owners.count == 11 && Set(owners) == ["AffirmT", "Chamber", "Entrust", "Global "])
    #expect(AppleRoots.all.count { AppleRoots.isRestricted(key: $0.keyDigest) } == 10)
  }

  @Test(
    arguments: [
      ("Apple Platform Code Signing ECC Root CA - G1", .restrictedRoot),
      ("GeoTrust Primary Certification Authority - G2", .restrictedRoot),
      ("Apple Platform TLS ECC Root CA - G1", nil),
    ] as [(String, BlindSpot?)])
  func aRestrictedRootIsUnknown(name: String, blindSpot: BlindSpot?) throws {
    let key = try root(name).keyDigest
    let judgement = try judge { $0.certificates[2].keyDigest = key }
    #expect(judgement.cells[.trust]?.blindSpot?.known == blindSpot)
    #expect(judgement.verdict == (blindSpot == nil ? .pass : .unverified))
  }
}
