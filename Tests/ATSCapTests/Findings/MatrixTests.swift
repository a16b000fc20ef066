import ATSCapAppBundle
import ATSCapAttribution
import ATSCapFacts
import ATSCapPolicy
import Testing

/// From flows to rows.
struct MatrixTests {
  @Test func aCellIsTheWorstShownAndUnknownOnlyIfNoneShowedIt() throws {
    let hidden = FlowFacts.secure("a.example") { $0.hideUnderTLS13() }
    let replay = try Replay()
    #expect(replay.report(hidden).hosts.map(\.verdict) == [.unverified])
    #expect(replay.report(hidden, .secure("a.example")).hosts.map(\.verdict) == [.pass])
    let row = try #require(
      replay.report(hidden, .secure("a.example"), .secure("a.example") { $0.version = .tls10 })
        .hosts.first)
    #expect(row.checks[.tlsVersion] == Cell(status: .blocked, value: .version(.tls10)))
    #expect(row.flowCount == 3)
  }

  @Test func aCertificateThatExpiresDuringTheRecordingIsCaught() throws {
    let late = FlowFacts.secure("a.example", frame: 9) {
      $0.time = $0.leaf.notAfter.adding(days: 1)
    }
    #expect(try Replay().report(.secure("a.example"), late).hosts.first?.defects == [.expired])
  }

  @Test func theMissingExceptionIsTheWholeEntry() throws {
    let replay = try Replay(ats: ATS.entry(ATS.http, ATS.subdomains))
    let report = replay.report(
      .cleartext("x.a.example"), .secure("x.a.example") { $0.version = .tls11 })
    #expect(
      report.hosts.first?.missingException
        == Relaxation(insecureLoads: true, minimumVersion: .tls11))
  }

  @Test func aRedirectToHTTPIsALoad() throws {
    let redirect = FlowFacts.secure("a.example").requesting(
      "a.example", redirectTo: "http://b.example/x")
    let row = try #require(try Replay().report(redirect).hosts.first)
    #expect(row.host == "b.example" && row.verdict == .blocked && row.flowCount == 0)
    #expect(row.shortfalls.map(\.caveats) == [[.known(.redirectOnly)]])
    #expect(
      try Replay().report(redirect, .cleartext("b.example")).hosts.first?.shortfalls.map(\.caveats)
        == [[]])
    #expect(try Replay().report(redirect.sent(by: "Reader")).setAside.map(\.host) == ["a.example"])
  }

  @Test func aSharedConnectionServesTheHostsThatItsCertificateNames() throws {
    let flow = FlowFacts.secure("a.example") { $0.leaf.dnsNames.append("b.example") }.requesting(
      "b.example"
    ).requesting("c.example")
    #expect(try Replay().report(flow).hosts.map(\.host) == ["a.example", "b.example"])
  }

  @Test(arguments: [
    ("mitmproxy", true), ("Charles Proxy CA (1 Jun 2026)", true),
    ("DO_NOT_TRUST_FiddlerRoot", true), ("Fiddlers Green CA", false),
  ])
  func aProxysHandshakeSaysNothingOfTheServer(issuer: String, isProxy: Bool) throws {
    let flow = FlowFacts.secure("a.example") {
      ($0.leaf.issuer, $0.ending) = (issuer, .unknownRoot)
    }
    let report = try Replay().report(flow, .secure("a.example") { $0.hideUnderTLS13() })
    #expect(report.hosts.first?.verdict == (isProxy ? .unverified : .blocked))
    #expect(
      report.hosts.first?.checks[.cipher]?.blindSpot == (isProxy ? .known(.intercepted) : nil))
    #expect(report.warnings.map(\.kind) == (isProxy ? [.known(.intercepted)] : []))
  }

  @Test func anEncryptedHelloMayShowOnlyACover() throws {
    func flow(hidden: Bool) -> FlowFacts {
      .secure("a.example") {
        $0.hello.extensions.append(.encryptedClientHello)
        if hidden { $0.hideUnderTLS13() }
      }
    }
    var resolved = flow(hidden: true)
    resolved.resolvedName = HostName("a.example")
    #expect(
      try Replay().report(flow(hidden: true)).hosts.first?.blindSpots == [.known(.encryptedHello)])
    #expect(try Replay().report(resolved).hosts.first?.blindSpots == [])
    #expect(try Replay().report(flow(hidden: false)).hosts.first?.blindSpots == [])
  }

  @Test func aHelloWithoutANameMeansAnAddressUnlessTheClientIsTooOldForOne() throws {
    let modern = FlowFacts.secure("a.example") { $0.hello.serverName = nil }
    let old = FlowFacts.secure("a.example") {
      $0.hello = ClientHello(moment: $0.hello.moment, legacyVersion: .tls10)
    }
    #expect(try Replay().report(modern).hosts.first?.defects == [.nameMismatch])
    #expect(try Replay().report(old).hosts.first?.checks[.trust]?.blindSpot == .known(.nameUnknown))
  }

  @Test func harShowsNoHandshake() throws {
    var entry = FlowFacts.silent()
    entry.tls = TLSFacts()
    let report = try Replay().report([entry.requesting("a.example")], format: "har")
    #expect(report.hosts.map(\.verdict) == [.unverified])
    #expect(report.blindSpots.map(\.kind) == [.known(.har)])
  }

  @Test func privateRelayIsAWarning() throws {
    let report = try Replay().report(
      .secure("a.example"), FlowFacts.secure("mask.icloud.com").sent(by: "networkserviceproxy"))
    #expect(report.warnings.map(\.kind) == [.known(.privateRelay)])
  }

  @Test func withoutTheAppsTrafficARunIsInconclusive() throws {
    let report = try Replay().report(
      FlowFacts.cleartext("a.example", leaks: [.advertisingID]).sent(by: "Reader"),
      .silent(port: 5000))
    #expect(report.outcome == .inconclusive && report.findings.isEmpty)
    #expect(report.setAside.map(\.reason) == [.otherProcess(name: "Reader")])
    #expect(report.otherTraffic.map(\.port) == [5000])
    #expect(
      report.warnings.first?.message.contains("Its processes are Reader and ShopDemo") == true)
  }

  @Test(arguments: [64, 65])
  func tooManyUserAgentsAreReported(count: Int) throws {
    let report = try Replay().report(
      (1...count).map { .cleartext("a.example", agent: "Shop/\($0)") })
    #expect(report.hosts.map(\.flowCount) == [count])
    #expect(report.warnings.map(\.kind) == (count > 64 ? [.known(.limitReached)] : []))
  }

  @Test(arguments: [20_000, 20_001])
  func tooManyOtherDestinationsAreReported(count: UInt16) throws {
    let report = try Replay().report((1...count).map { .silent(port: $0) })
    #expect(report.otherTraffic.count == 20_000)
    #expect(report.warnings.contains { $0.kind == .limitReached } == (count > 20_000))
  }

  @Test func aGuessedOwnerIsAdmitted() throws {
    #expect(
      try Replay().report(FlowFacts.secure("a.example").sent(by: nil)).warnings.map(\.kind) == [
        .known(.guessedOwner)
      ])
  }

  @Test func eachBundleIsJudgedByItsOwnPolicy() throws {
    var replay = try Replay(ats: ATS.entry(ATS.http))
    replay.build.companions = [
      try Executable(sketching: "", named: "ShopDemoNotificationContent"),
      try Executable(sketching: ATS.entry(ATS.http), named: "ShopDemoNotificationService"),
    ]
    let report = replay.report(FlowFacts.cleartext("a.example").sent(by: "ShopDemoNotifica"))
    #expect(report.ids(of: .blocked) == ["blocked:a.example:cleartext:ShopDemoNotificationContent"])
    #expect(report.hosts.first?.caveats == [.known(.sharedProcessName)])
    #expect(report.hosts.first?.flowCount == 1)
  }

  @Test func aBorrowedHeaderChangesNeitherStackNorLoader() throws {
    let replay = try Replay(ats: ATS.web)
    let background = FlowFacts.cleartext("a.example", agent: "Dart/3.5 (dart:io)").sent(
      by: "nsurlsessiond", for: "ShopDemo")
    #expect(replay.report(background).hosts.first?.stacks == [.known(.apple)])
    let disguised = FlowFacts.secure("a.example") {
      ($0.version, $0.hello.signatureSchemes, $0.hello.extensions) = (.tls10, [], [.encryptThenMAC])
    }
    .requesting("a.example", agent: "Mozilla/5.0 (iPhone) AppleWebKit/605.1.15").sent(by: nil)
    #expect(
      replay.report(disguised).ids(of: .bypassesATS) == ["bypasses-ats:a.example:tls-version"])
  }
}
