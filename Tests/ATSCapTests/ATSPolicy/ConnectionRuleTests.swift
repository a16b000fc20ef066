import ATSCapFacts
import ATSCapPolicy
import Testing

struct ConnectionRuleTests {
  private static let gcm: Set<UInt16> = [0x1301, 0x1302, 0x1303, 0xC02B, 0xC02C, 0xC02F, 0xC030]
  private static let documented = gcm.union([0xC009, 0xC00A, 0xC013])
  private static let current = documented.union([0xC014, 0xCCA8, 0xCCA9])
  private static let sha2: Set<UInt16> = [0xC023, 0xC024, 0xC027, 0xC028]
  private static let rsa: Set<UInt16> = [0x009C, 0x009D, 0x002F, 0x0035]

  @Test(
    arguments: [
      ("", "ios12", documented.union(sha2), []),
      ("", "ios13", current.union(sha2), []),
      (ATS.entry(ATS.noSecrecy), "ios15.3", current.union(sha2), rsa.union([0x003C, 0x003D])),
      (ATS.entry(ATS.noSecrecy), "ios15.4", current, rsa),
      (ATS.entry(ATS.http, ATS.minimum("1.0")), "ios26", current, []),
      (ATS.niap, "ios26.3", current, []),
      (ATS.niap, "ios26.4", gcm, []),
      (ATS.all(ATS.niap, ATS.entry(ATS.noSecrecy)), "ios27", gcm, []),
      (ATS.all(ATS.niap, ATS.entry(ATS.noNIAP)), "ios27", current, []),
    ] as [(String, String, Set<UInt16>, Set<UInt16>)])
  func ofAllSuitesOnlyTheseAreAdmitted(
    ats: String, os: String, passing: Set<UInt16>, excepted: Set<UInt16>
  ) throws {
    let policy = try Policy(ats: ats, os: os)
    let numbers: [ClosedRange<UInt16>] = [
      0...0xC7, 0x1301...0x1305, 0xC001...0xC0AF, 0xCCA8...0xCCAE,
    ]
    let verdicts = try Dictionary(grouping: numbers.joined()) {
      try policy.judge("https://a.example/", suite: CipherSuite(rawValue: $0)).verdict
    }
    #expect(Set(verdicts[.pass] ?? []) == passing)
    #expect(Set(verdicts[.excepted] ?? []) == excepted)
    #expect(verdicts[.unverified] == (os == "ios12" ? [0xC014, 0xCCA8, 0xCCA9] : nil))
  }

  @Test(
    arguments: [
      (0x009C, .forwardSecrecy, Relaxation(noForwardSecrecy: true)), (0x003C, .cipherSuite, nil),
      (0x009E, .cipherSuite, nil),
      (0x0005, .cipherSuite, nil),
      (0x000A, .cipherSuite, Relaxation(insecureLoads: true, noForwardSecrecy: true)),
    ] as [(CipherSuite, Defect, Relaxation?)])
  func aRefusedSuiteIsNamedOnce(suite: CipherSuite, defect: Defect, remedy: Relaxation?) throws {
    let handshake = HandshakeSketch { $0.suite = suite }
    let judgement = try Policy().judge(handshake)
    #expect(judgement.shortfalls.map(\.defect) == [defect])
    #expect(judgement.shortfalls.first?.remedy == remedy)
    #expect(judgement.caveats == [.widerOffer])
    #expect(judgement.cells[.forwardSecrecy]?.status != .pass)
    #expect(
      try Policy(ats: ATS.entry(ATS.http, ATS.noSecrecy)).judge(handshake).verdict == .excepted)
  }

  @Test(
    arguments: [
      ("", .tls11, .blocked), ("", .tls12, .pass), ("", TLSVersion(rawValue: 0x7F1C), .pass),
      ("", TLSVersion(rawValue: 0x0305), .blocked),
      (ATS.entry(ATS.minimum("1.1")), .tls11, .excepted),
      (ATS.entry(ATS.minimum("1.1")), .tls10, .blocked),
      (ATS.entry(ATS.minimum("1.3")), .tls12, .blocked),
      (ATS.entry(ATS.minimum("1")), .tls10, .blocked),
      (ATS.entry(ATS.minimum("1.0")), .ssl3, .blocked), (ATS.arbitrary, .ssl3, .blocked),
      (ATS.arbitrary, .tls10, .excepted),
    ] as [(String, TLSVersion, Verdict)])
  func theVersionMeetsTheMinimum(ats: String, version: TLSVersion, verdict: Verdict) throws {
    #expect(try Policy(ats: ats).judge("https://a.example/", version: version).verdict == verdict)
  }

  @Test(
    arguments: [
      ("ios26", "iphoneos26.0", .tls10, [.newerDefaultMinimum]),
      ("ios26", "iphoneos18.5", .tls10, []), ("ios18", "iphoneos26.0", .tls10, []),
      ("ios12.1", "iphoneos12.1", .tls13, [.tls13TooNew]), ("ios12.2", "iphoneos12.1", .tls13, []),
    ] as [(String, String, TLSVersion, Set<Caveat>)])
  func aReleaseMayRefuseWhatATSAllows(
    os: String, sdk: String, version: TLSVersion, caveats: Set<Caveat>
  ) throws {
    let policy = try Policy(ats: ATS.arbitrary, os: os, sdk: sdk)
    #expect(try policy.judge("https://a.example/", version: version).caveats == caveats)
  }

  @Test func anOldClientIsNotTheServersFault() throws {
    let old = HandshakeSketch { ($0.version, $0.hello.versions) = (.tls10, [.tls10]) }
    #expect(try Policy().judge(old).caveats == [.oldClient])
    #expect(try Policy().judge(HandshakeSketch { $0.version = .tls10 }).caveats == [])
  }

  @Test func niapAsksForMoreThanASuite() throws {
    let policy = try Policy(ats: ATS.niap, os: "ios27")
    #expect(policy.judge(HandshakeSketch()).verdict == .pass)
    #expect(policy.judge(HandshakeSketch { $0.hasExtendedMasterSecret = false }).defects == [.niap])
    #expect(
      policy.judge(HandshakeSketch { $0.hasExtendedMasterSecret = nil }).verdict == .unverified)
    #expect(
      policy.judge(HandshakeSketch { $0.hello.signatureSchemes = [0x0403] }).defects == [.niap])
    let listed = try Policy(ats: ATS.all(ATS.niap, ATS.entry()), os: "ios27")
    #expect(listed.judge(HandshakeSketch { $0.suite = 0xC013 }).caveats.contains(.niapWithEntry))
  }

  @Test func whatWasNotSeenIsNeverAPass() throws {
    let policy = try Policy()
    func blindSpot(_ change: (inout HandshakeSketch) -> Void) -> BlindSpot? {
      var handshake = HandshakeSketch { $0.certificates = [] }
      change(&handshake)
      let judgement = policy.judge(handshake)
      return judgement.verdict == .unverified ? judgement.cells[.trust]?.blindSpot?.known : nil
    }
    #expect(blindSpot { _ in } == .notCaptured)
    #expect(blindSpot { $0.hideUnderTLS13() } == .tls13)
    #expect(blindSpot { ($0.version, $0.rest.keys) = (.tls13, .useless) } == .uselessKeys)
    #expect(blindSpot { $0.rest.wasResumed = true } == .resumed)
    #expect(blindSpot { $0.rest.wentUnanswered = true } == .handshakeFailed)
    #expect(
      policy.judge(Load(host: HostName("a.example"), tls: TLSFacts())).cells[.cipher]?.status
        == .unknown)
  }
}
