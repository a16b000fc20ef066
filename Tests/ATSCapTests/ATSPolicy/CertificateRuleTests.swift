import ATSCapFacts
import ATSCapPolicy
import Testing

struct CertificateRuleTests {
  private static let listedRoot = CertificationPath.Ending.systemRootNotAtHand(AppleRoots.all[0])

  private func judge(os: String = "ios26", _ change: (inout HandshakeSketch) -> Void) throws
    -> Judgement
  {
    try Policy(os: os).judge(HandshakeSketch(for: "a.example", change))
  }

  @Test func aSoundChainPassesEveryCheck() throws {
    let cells = try judge { _ in }.cells
    #expect(cells.filter { $0.value.status != .pass }.map(\.key) == [.pins])
  }

  @Test(
    arguments: [
      (.systemRoot, .pass, nil), (.addedRoot, .pass, nil),
      (listedRoot, .unverified, .rootNotAtHand),
      (.unlistedLocalRoot, .unverified, .unlistedRoot), (.unknownRoot, .blocked, nil),
      (.missingIssuer, .blocked, nil),
    ] as [(CertificationPath.Ending, Verdict, BlindSpot?)])
  func trustFollowsApplesList(
    ending: CertificationPath.Ending, verdict: Verdict, blindSpot: BlindSpot?
  ) throws {
    let judgement = try judge { $0.ending = ending }
    #expect(judgement.verdict == verdict)
    #expect(judgement.cells[.trust]?.blindSpot?.known == blindSpot)
    #expect(judgement.caveats == (verdict == .blocked ? [.installedRoot] : []))
    #expect(
      try judge { ($0.ending, $0.fault) = (ending, .unverified(cause: "bad signature")) }.defects
        == [.untrusted])
  }

  @Test func aMissingIssuerIsUnknownWhereADeviceMayHaveHadIt() throws {
    func blindSpot(_ change: (inout HandshakeSketch) -> Void) throws -> BlindSpot? {
      try judge {
        $0.ending = .missingIssuer
        $0.certificates.removeLast()
        ($0.leaf.notBefore, $0.leaf.notAfter) = (
          AppleRoots.published.adding(days: -9), Timestamp.sketched
        )
        change(&$0)
      }.cells[.trust]?.blindSpot?.known
    }
    #expect(try blindSpot { $0.certificates[1].hasIssuerURL = true } == .fetchableIssuer)
    #expect(try blindSpot { $0.isWhole = false } == .notCaptured)
    #expect(try blindSpot { $0.time = AppleRoots.published.adding(days: -1) } == .olderThanList)
    #expect(try blindSpot { $0.time = nil } == .olderThanList)
    #expect(try blindSpot { $0.time = AppleRoots.published } == nil)
  }

  @Test func aFormerRootIsNotHeldToItsCrossSignature() throws {
    func old(sha1At place: Int) throws -> Judgement {
      try judge {
        ($0.ending, $0.time, $0.leaf.notBefore) = (
          .missingIssuer, Timestamp(year: 2017, month: 1, day: 1),
          Timestamp(year: 2016, month: 1, day: 1)
        )
        $0.certificates[2].isSelfSigned = false
        $0.certificates[place].signature.hash = .sha1
      }
    }
    #expect(try old(sha1At: 2).verdict == .unverified)
    #expect(try old(sha1At: 1).defects == [.weakSignature])
  }

  @Test(
    arguments: [
      (.systemRoot, .pass), (listedRoot, .unverified), (.unlistedLocalRoot, .blocked),
      (.missingIssuer, .blocked),
    ] as [(CertificationPath.Ending, Verdict)])
  func aDeviceTakesAnyPathToARootOfItsOwn(other: CertificationPath.Ending, verdict: Verdict) throws
  {
    let judgement = try judge {
      $0.otherPaths = [CertificationPath(certificates: $0.certificates, ending: other)]
      $0.certificates[1].notAfter = Timestamp(year: 2020, month: 5, day: 30)
    }
    #expect(judgement.verdict == verdict)
  }

  @Test func datesAreJudgedAtThePacketsTime() throws {
    #expect(try judge { $0.time = $0.leaf.notAfter }.defects == [])
    #expect(
      try judge { $0.time = $0.leaf.notAfter.adding(days: 0, seconds: 1) }.defects == [.expired])
    #expect(try judge { $0.time = $0.leaf.notBefore }.defects == [])
    #expect(
      try judge { $0.time = $0.leaf.notBefore.adding(days: 0, seconds: -1) }.defects == [
        .notYetValid
      ])
    #expect(try judge { $0.time = nil }.cells[.trust]?.blindSpot == .known(.noClock))
  }

  @Test(arguments: [
    ("*.a.example", "x.a.example", true), ("*.a.example", "a.example", false),
    ("*.a.example", "y.x.a.example", false),
    ("x*.a.example", "xy.a.example", false), ("*.example", "a.example", false),
    ("a.example", "a.example.", true),
    ("203.0.113.7", "203.0.113.7", false),
  ])
  func aDNSNameCoversOneHostOrOneLabel(name: String, host: String, covers: Bool) throws {
    let judgement = try Policy().judge(HandshakeSketch { $0.leaf.dnsNames = [name] }, host: host)
    #expect(judgement.defects == (covers ? [] : [.nameMismatch]))
  }

  @Test func theCommonNameCountsOnlyBeforeIOS13() throws {
    #expect(try judge(os: "ios12.4") { $0.leaf.dnsNames = [] }.defects == [])
    #expect(try judge(os: "ios13") { $0.leaf.dnsNames = [] }.defects == [.nameMismatch])
    #expect(
      try Policy().judge(HandshakeSketch(for: "203.0.113.7"), host: "203.0.113.7").verdict == .pass)
  }

  @Test(
    arguments: [
      (.rsa, 2047, true), (.rsa, 2048, false), (.ellipticCurve, 255, true),
      (.ellipticCurve, 256, false), (.other("DSA"), 3072, true),
    ] as [(Certificate.Algorithm, Int, Bool)])
  func aKeyIsLongEnough(algorithm: Certificate.Algorithm, bits: Int, isWeak: Bool) throws {
    let judgement = try judge { $0.leaf.key = .init(algorithm: algorithm, bits: bits) }
    #expect(judgement.defects == (isWeak ? [.weakKey] : []))
  }

  @Test(
    arguments: [(.md5, true), (.sha1, true), (.sha224, true), (nil, true), (.sha384, false)]
      as [(Certificate.Hash?, Bool)])
  func aLeafIsSignedWithSHA256OrBetter(hash: Certificate.Hash?, isWeak: Bool) throws {
    #expect(
      try judge(os: "ios9") { $0.leaf.signature.hash = hash }.defects
        == (isWeak ? [.weakSignature] : []))
  }

  @Test(
    arguments: [
      (.systemRoot, "ios10", false), (.systemRoot, "ios11", true), (.addedRoot, "ios12.4", false),
      (.addedRoot, "ios13", true),
    ] as [(CertificationPath.Ending, String, Bool)])
  func theSystemChecksIssuersToo(ending: CertificationPath.Ending, os: String, isChecked: Bool)
    throws
  {
    let weak = try judge(os: os) {
      ($0.ending, $0.certificates[2].key.bits, $0.certificates[1].signature.hash) = (
        ending, 1024, .sha1
      )
    }
    #expect(weak.defects == (isChecked ? [.weakKey, .weakSignature] : []))
    #expect(
      try judge(os: os) { ($0.ending, $0.certificates[2].signature.hash) = (ending, .sha1) }.defects
        == [])
  }

  @Test func turningForwardSecrecyOffDropsOnlyATSsOwnKeyCheck() throws {
    let weak = HandshakeSketch { $0.leaf.key.bits = 1024 }
    #expect(try Policy(ats: ATS.entry(ATS.noSecrecy), os: "ios10").judge(weak).verdict == .excepted)
    #expect(try Policy(ats: ATS.entry(ATS.noSecrecy), os: "ios13").judge(weak).verdict == .blocked)
  }

  @Test(
    arguments: [
      ("system", "ios26", "2020-09-01", 398, 0, true),
      ("system", "ios26", "2020-09-01", 398, 1, false),
      ("system", "ios13", "2020-09-01", 399, 0, true),
      ("system", "ios26", "2020-08-31", 825, 3600, true),
      ("system", "ios26", "2018-03-01", 825, 3601, false),
      ("system", "ios26", "2018-02-28", 1188, 3600, true),
      ("system", "ios26", "2016-07-01", 1188, 3601, false),
      ("system", "ios26", "2016-06-30", 1827, 3600, true),
      ("system", "ios26", "2016-06-30", 1827, 3601, false),
      ("added", "ios26", "2026-01-01", 825, 0, true),
      ("added", "ios13", "2019-07-01", 826, 0, false),
      ("added", "ios12", "2019-07-01", 826, 0, true),
      ("added", "ios26", "2019-06-30", 3650, 0, true),
      ("itself", "ios26", "2026-01-01", 3650, 0, true),
    ] as [(String, String, String, Int, Int, Bool)])
  func aLifetimeIsLimitedByRootAndDate(
    root: String, os: String, issued: String, days: Int, seconds: Int, isAllowed: Bool
  ) throws {
    let start = try #require(Timestamp(day: issued))
    let judgement = try judge(os: os) {
      ($0.time, $0.leaf.notBefore, $0.leaf.notAfter) = (
        start, start, start.adding(days: days, seconds: seconds)
      )
      $0.ending = root == "system" ? .systemRoot : .addedRoot
      if root == "itself" { $0.certificates = [$0.leaf] }
    }
    #expect(judgement.defects == (isAllowed ? [] : [.certificateProfile]))
  }

  @Test(
    arguments: [
      ("2026-01-01", 180, 2, 0, true), ("2026-01-01", 180, 1, 0, false),
      ("2026-01-01", 181, 2, 0, false), ("2026-01-01", 181, 3, 0, true),
      ("2026-01-01", 181, 1, 1, true), ("2026-01-01", 90, 0, 1, false),
      ("2026-01-01", 90, 0, 2, true), ("2020-01-01", 365, 2, 0, true),
      ("2018-10-15", 90, 0, 0, true), ("2018-10-16", 90, 0, 0, false),
    ] as [(String, Int, Int, Int, Bool)])
  func aPublicLeafNeedsTimestamps(
    issued: String, days: Int, embedded: Int, delivered: Int, isEnough: Bool
  ) throws {
    let start = try #require(Timestamp(day: issued))
    var handshake = HandshakeSketch {
      ($0.time, $0.leaf.notBefore, $0.leaf.notAfter) = (
        start, start, start.adding(days: days)
      )
      ($0.leaf.embeddedSCTLogs, $0.rest.deliveredSCTs) = (embedded, delivered)
    }
    let judgement = try Policy(os: "ios12.1").judge(handshake)
    #expect((judgement.timestampShortage == nil) == isEnough)
    #expect(judgement.verdict == (isEnough ? .pass : .unverified))
    #expect(try Policy(os: "ios12").judge(handshake).verdict == .pass)
    handshake.ending = .addedRoot
    #expect(try Policy().judge(handshake).verdict == .pass)
  }

  @Test func aSoundChainThatTheClientRefusedIsUnknown() throws {
    let judgement = try judge {
      $0.rest.alert = Alert(moment: Moment(frame: 9), sender: .client, description: nil)
    }
    #expect(judgement.cells[.trust]?.blindSpot == .known(.refusedByClient))
  }

  @Test(arguments: [
    ("", Verdict.blocked), (ATS.entry(ATS.noSecrecy, ATS.minimum("1.0")), .blocked),
    (ATS.entry(ATS.http), .excepted), (ATS.arbitrary, .excepted),
  ])
  func appCodeMayOverrideTrustWhereATSIsRelaxed(ats: String, verdict: Verdict) throws {
    let judgement = try Policy(ats: ats).judge(HandshakeSketch { $0.expire() })
    #expect(judgement.verdict == verdict)
    #expect(judgement.shortfalls.map(\.remedy) == [nil])
  }
}
