import ATSCapDocuments
import ATSCapFacts
import ATSCapFindings
import ATSCapPolicy
import Foundation
import Testing

/// Which part of a policy decides for a host.
struct DecisionTests {
  struct Labelled: CustomTestStringConvertible {
    let node: Node
    var testDescription: String { node["why"]?.string ?? "" }

    static func all() throws -> [Labelled] {
      let file = URL(fileURLWithPath: projectRoot + "/Tests/ATSCapTests/Fixtures/policy.json")
      let root = try Node(json: Array(Data(contentsOf: file)), name: "policy.json")
      return try #require(root["cases"]?.items).map(Labelled.init)
    }
  }

  @Test(arguments: try Labelled.all())
  func aModelLabelledDecisionHolds(labelled: Labelled) throws {
    let node = labelled.node
    let settings = node["ats"].map { [Node.Entry(key: "NSAppTransportSecurity", value: $0)] } ?? []
    let policy = Policy(
      PropertyList(root: .dictionary(settings), format: .xml),
      on: try #require(node["os"]?.string.flatMap(OSRelease.init)))
    let versions: [String?: TLSVersion] = [
      "1.0": .tls10, "1.1": .tls11, "1.2": .tls12, "1.3": .tls13,
    ]
    let judgement = try policy.judge(
      #require(node["url"]?.string), via: #require(node["via"]?.string.flatMap(Loader.init)),
      version: versions[node["tls"]?["version"]?.string],
      suite: node["tls"]?["cipher"]?.string.flatMap(CipherSuite.init(name:)))
    #expect(judgement.verdict.rawValue == node["expect"]?.string)
  }

  @Test(arguments: [
    ("macos10.11", "9"), ("macos10.12", "10"), ("macosx10.13", "11"), ("macOS 10.15.7", "13"),
    ("macos11", "14"),
    ("macos12.2", "15.2"), ("macos12.3", "15.4"), ("macos13", "16"), ("macos14", "17"),
    ("macos15.4", "18.4"),
    ("macos26.4", "26.4"), ("iOS 17.4.1", "17.4"), ("iphonesimulator18.0", "18"),
  ])
  func aReleaseHasTheRulesOfItsTwin(name: String, twin: String) {
    #expect(OSRelease(name)?.rules.description == twin)
  }

  @Test(arguments: ["", "ios", "android14", "ios17x", "ios999"])
  func otherTextIsNoRelease(name: String) {
    #expect(OSRelease(name) == nil)
  }

  @Test(arguments: [
    ("iphoneos8.4", "a.example", Verdict.exempt), ("iphoneos9.0", "a.example", .blocked),
    ("macosx10.10", "a.example", .exempt),
    ("iphoneos16.4", "203.0.113.7", .exempt), ("iphoneos17.0", "203.0.113.7", .blocked),
    ("$(SDK_NAME)", "203.0.113.7", .blocked),
  ])
  func theLinkedSDKMatters(sdk: String, host: String, verdict: Verdict) throws {
    #expect(try Policy(sdk: sdk).judge("http://\(host)/").verdict == verdict)
  }

  @Test(arguments: [
    ("127.255.255.255", true), ("10.0.0.0", true), ("11.0.0.0", false), ("172.15.255.255", false),
    ("172.16.0.0", true),
    ("172.31.255.255", true), ("172.32.0.0", false), ("192.168.0.1", true), ("100.64.0.1", false),
    ("[::1]", true),
    ("[fe80::1%25en0]", true), ("[fec0::1]", false), ("[fc00::]", true), ("a.b.local", true),
    ("a.notlocal", false),
  ])
  func onlyLocalHostsAreExempt(host: String, isLocal: Bool) throws {
    #expect(try Policy().judge("http://\(host)/").verdict == (isLocal ? .exempt : .blocked))
    #expect(try Policy(os: "ios9").judge("http://\(host)/").verdict == .blocked)
    let underNO = try Policy(ats: ATS.noLocal).judge("http://\(host)/")
    #expect(underNO.verdict == (isLocal ? .exempt : .blocked))
  }

  @Test func anAddressIsNotExemptUnlessTheURLHeldIt() throws {
    var load = Load(host: HostName("203.0.113.7"), tls: nil)
    load.isNameCertain = false
    let judgement = try Policy(os: "ios16").judge(load)
    #expect(judgement.verdict == .unverified)
    #expect(judgement.cells[.https]?.blindSpot == .known(.nameUnknown))
    #expect(try Policy(os: "ios17").judge(load).verdict == .blocked)
  }

  @Test(
    arguments: [
      ("a.example", "a.example"), ("x.a.example", "a.example"), ("b.a.example", "b.a.example"),
      ("x.b.a.example", "a.example"),
      ("x.y.c.a.example", "c.a.example"), ("xa.example", nil), ("a.example.", nil),
      ("203.0.113.7", "203.0.113.7"),
      ("203.0.113.8", "203.0.113.0/24"), ("203.0.114.1", "203.0.0.0/16"), ("204.0.0.1", nil),
      ("2001:db8::1", "::/0"),
    ] as [(String, String?)])
  func theNearestEntryDecides(host: String, domain: String?) throws {
    let entries = ATS.entries([
      "a.example": [ATS.subdomains], "b.a.example": [], "c.a.example": [ATS.subdomains],
      "203.0.113.7": [],
      "203.0.113.0/24": [], "203.0.0.0/16": [], "::/0": [],
    ])
    #expect(
      try Policy(ats: entries).scope(of: HostName(host), via: .urlSession).entry?.domain == domain)
  }

  @Test func anAddressEntryWorksFromIOS17() throws {
    let entries = ATS.entries(["203.0.113.7": []])
    #expect(try Policy(ats: entries, os: "ios16.7").judge("http://203.0.113.7/").verdict == .exempt)
    #expect(try Policy(ats: entries, os: "ios17").judge("http://203.0.113.7/").verdict == .blocked)
  }

  @Test func anEntryThatIsNoDictionaryIsSkipped() throws {
    let policy = try Policy(
      ats: ATS.all(ATS.arbitrary, #""NSExceptionDomains": {"a.example": true}"#))
    #expect(try policy.judge("http://a.example/").verdict == .excepted)
  }

  @Test func theSystemHasEntriesForApplesDomains() throws {
    let policy = try Policy()
    #expect(try policy.judge("https://x.ls.apple.com/", version: .tls10).verdict == .exempt)
    #expect(try policy.judge("https://x.apple.com/", version: .tls10).verdict == .blocked)
    #expect(try policy.judge("http://gateway.icloud.com/").verdict == .blocked)
    #expect(
      try Policy(ats: ATS.entries(["apple.com": []])).judge("http://x.apple.com/").verdict
        == .blocked)
  }

  @Test(
    arguments: [
      (ATS.entry(ATS.http), "ios26", "a.example", .excepted, []),
      (ATS.entry(ATS.http, ATS.subdomains), "ios26", "x.a.example", .excepted, []),
      (ATS.entry(ATS.http, ATS.subdomains), "ios26", "y.x.a.example", .excepted, [.deepSubdomain]),
      (
        ATS.entry(#""NSTemporaryExceptionAllowsInsecureHTTPLoads": true"#), "ios9", "a.example",
        .excepted, []
      ),
      (
        ATS.entry(#""NSThirdPartyExceptionAllowsInsecureHTTPLoads": true"#), "ios26", "a.example",
        .excepted, [.legacyKey]
      ),
      (#""NSAllowsArbitraryLoads": "YES""#, "ios26", "a.example", .blocked, [.stringFlag]),
      (#""NSAllowsArbitraryLoads": 1"#, "ios26", "a.example", .excepted, []),
      (#""NSAllowsArbitraryLoads": 1"#, "ios18.4", "a.example", .excepted, [.stringFlag]),
      (#""NSAllowsArbitraryLoads": 2"#, "ios26", "a.example", .blocked, []),
      ("", "ios26", "captive.apple.com", .exempt, [.builtInEntry]),
      ("", "ios26", "169.254.1.1", .exempt, [.probablyLocal]),
      ("", "ios16", "169.254.1.1", .exempt, []),
      (ATS.noLocal, "ios26", "nas", .exempt, [.localNetworkingOff]),
    ] as [(String, String, String, Verdict, Set<Caveat>)])
  func aVerdictThatRestsOnADoubtSaysSo(
    ats: String, os: String, host: String, verdict: Verdict, caveats: Set<Caveat>
  ) throws {
    let judgement = try Policy(ats: ats, os: os).judge("http://\(host)/")
    #expect(judgement.verdict == verdict)
    #expect(judgement.caveats == caveats)
  }

  @Test func openStepHasOnlyStrings() throws {
    let info = try PropertyList(
      source: "{NSAppTransportSecurity = {NSAllowsArbitraryLoads = YES;};}")
    let judgement = try Policy(info, on: .newest).judge("http://a.example/")
    #expect(judgement.verdict == .excepted && judgement.caveats.isEmpty)
  }

  @Test(arguments: [
    ("", "NSExceptionDomains has no entry for it"),
    (
      ATS.all(ATS.arbitrary, ATS.web),
      "NSAllowsArbitraryLoads is cancelled by NSAllowsArbitraryLoadsInWebContent"
    ),
    (ATS.all(ATS.arbitrary, ATS.entry()), "NSAllowsArbitraryLoads does not reach a listed host"),
    (
      ATS.entry(ATS.noSecrecy),
      "the entry for a.example lacks NSExceptionAllowsInsecureHTTPLoads = YES"
    ),
    (ATS.entry(ATS.http), "the entry for a.example sets NSExceptionAllowsInsecureHTTPLoads"),
  ])
  func aVerdictNamesTheKeyThatDecided(ats: String, reason: String) throws {
    let shortfall = try #require(try Policy(ats: ats).judge("http://a.example/").shortfalls.first)
    #expect(shortfall.decision.description.contains(reason))
  }
}
