import ATSCapAssessment
import ATSCapFacts
import ATSCapFindings
import ATSCapPolicy
import Foundation
import Testing

/// `atscap probe URL`, against real TLS servers.
@Suite struct ProbeCommandTests {
  private let host = "api.example.com"
  private let url = "https://api.example.com/"
  private static let rsa = "AES128-SHA"
  private static let ecdhe = "ECDHE-RSA-AES128-SHA"

  @Test(
    arguments: [
      (.init(), 1, Relaxation()),
      (.init(version: .tls12, suites: "\(rsa):\(ecdhe)"), 1, Relaxation()),
      (.init(version: .tls12, wantsClientCertificate: true), 1, Relaxation()),
      (.init(version: .tls12, suites: rsa), 2, Relaxation(noForwardSecrecy: true)),
      (.init(version: .tls11, suites: "\(rsa):\(ecdhe)"), 3, Relaxation(minimumVersion: .tls11)),
      (
        .init(version: .tls10, suites: rsa), 4,
        Relaxation(minimumVersion: .tls10, noForwardSecrecy: true)
      ),
    ] as [(LoopbackServer.Settings, Int, Relaxation)])
  func theOfferWidensToTheNarrowestKeys(
    settings: LoopbackServer.Settings, offers: Int, keys: Relaxation
  ) throws {
    let run = try ProbeRun()
    let server = run.serve(host, settings)
    let tool = run.probe(url)
    let row = try tool.report().row(of: host)
    #expect(row.missingException ?? Relaxation() == keys && row.caveats.isEmpty)
    #expect(row.verdict == (keys.isEmpty ? .pass : .blocked))
    #expect(tool.status == (keys.isEmpty ? 0 : 1))
    #expect(server.connectionCount == offers && server.applicationByteCount == 0)
  }

  @Test(arguments: [("ios15", Verdict.pass), ("ios26", .blocked)])
  func theOfferIsThatOfTheRelease(os: String, verdict: Verdict) throws {
    let run = try ProbeRun(os: os)
    run.serve(host, .init(version: .tls12, suites: "ECDHE-RSA-AES128-SHA256"))
    let row = try run.probe(url).report().row(of: host)
    #expect(row.verdict == verdict && row.missingException == nil)
    #expect(row.checks[.cipher]?.value == .name("TLS_ECDHE_RSA_WITH_AES_128_CBC_SHA256"))
  }

  @Test func aPolicyThatAsksForNIAPNarrowsTheFirstOffer() throws {
    let run = try ProbeRun(os: "ios27")
    try run.usePolicy(#"NSRequiresNIAPTLSPackageVersion = "FCP_v2.1";"#)
    run.serve(host, .init(version: .tls12, suites: "\(Self.ecdhe):ECDHE-RSA-AES128-GCM-SHA256"))
    #expect(try run.probe(url).report().row(of: host).verdict == .pass)
  }

  /// No libssl here speaks these, so the server's flight is made up.
  @Test(arguments: [(0x000A, true), (0x0005, false)] as [(UInt16, Bool)])
  func anObsoleteSuiteIsNamed(number: UInt16, hasRemedy: Bool) throws {
    let (run, suite) = (try ProbeRun(), CipherSuite(rawValue: number))
    let leaf = TestAuthority.shared.issue(
      for: "DNS:\(host)", key: TestAuthority.newKey(isRSA: false), days: -1...60)
    let flight = [UInt8].joining(
      .serverHello(.tls12, suite: suite), .certificates([leaf.der]), .handshake(14, []))
    let server = LoopbackServer(reply: { [host] hello in
      let flows = try? TestCapture(Conversation(to: "203.0.113.9:443").client(hello)).flows()
      let offer = flows?.first?.tls?.clientHello
      let agrees = offer?.suites.contains(suite) == true && offer?.serverName == host
      return agrees ? .record(22, flight) : .record(21, [2, 40])
    })
    run.route(host, to: server)
    let row = try run.probe(url).report().row(of: host)
    #expect(row.defects == [.cipherSuite] && row.checks[.cipher]?.value == .name(suite.name))
    #expect((row.missingException != nil) == hasRemedy && row.checks[.trust]?.status == .pass)
  }

  @Test func pinsAndAddressesAreJudged() throws {
    let run = try ProbeRun()
    let pin = Data(count: 32).base64EncodedString()
    try run.usePolicy(
      #"NSPinnedDomains = {"\#(host)" = {NSPinnedCAIdentities = ({"SPKI-SHA256-BASE64" = "\#(pin)";});};};"#
    )
    run.serve(host)
    run.serve("203.0.113.9")
    let report = try run.probe(url, "https://203.0.113.9:8443").report()
    #expect(try report.row(of: host).defects == [.pinMismatch])
    #expect(try report.row(of: "203.0.113.9").verdict == .pass)
  }

  @Test func aProbeSaysNothingOfTheRestOfThePolicy() throws {
    let run = try ProbeRun()
    try run.usePolicy(
      #"NSExceptionDomains = {"b.example.com" = {NSExceptionAllowsInsecureHTTPLoads = YES;};};"#)
    run.serve(host)
    #expect(try run.probe(url).report().findings.isEmpty)
  }

  @Test func aProbeThatNoServerAnswersIsInconclusive() throws {
    let tool = try ProbeRun().probe(url)
    #expect(try tool.status == 3 && tool.report().row(of: host).verdict == .unverified)
  }

  @Test func aRecordingWithNothingInDoubtStillGivesAProbe() throws {
    let run = try ProbeRun()
    run.options += ["--trust", lab("root.pem")]
    let recording = lab("tls12-rsa-good.pcap")
    let tool = run.probe(recording)
    #expect(try tool.status == 0 && tool.report().hosts.isEmpty)
    #expect(run.analyze(recording).status == 0)
    #expect(run.probe(try run.capture()).status == 3)
  }

  @Test(arguments: [
    (["http://a.example.com/"], "begin it with https://"),
    (["https://a.example.com:99999/"], "host or port"),
    (["https://a..example.com"], "host or port"),
    (["https://a.example.com", "--timeout", "0"], "give seconds"),
    (["https://a.example.com", "--timeout", "nan"], "give seconds"),
    (["https://a.example.com", "--connect-to", "a.example.com:443:::1:1"], "IPv6 in brackets"),
    (["https://a.example.com", "--connect-to", "::127.0.0.1:https"], "HOST:PORT:ADDRESS:PORT"),
    (["https://a.example.com", "--format", "html"], "give table or json"),
    (["https://a.example.com", "-o", "probe.pcap"], "end it in .pcapng"),
  ])
  func aWrongArgumentIsRefused(arguments: [String], advice: String) {
    let tool = Tool(["probe", "--dry-run"] + arguments)
    #expect(tool.status == 2 && tool.errors.contains(advice))
  }

  @Test func theRecordingIsNotOverwritten() throws {
    let run = try ProbeRun()
    let recording = try run.capture(.tls(host))
    #expect(run.probe(recording, "-o", recording).errors.contains("would overwrite the input"))
  }
}
