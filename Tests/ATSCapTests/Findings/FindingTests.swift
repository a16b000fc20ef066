import ATSCapAppBundle
import ATSCapConfiguration
import ATSCapFacts
import ATSCapPolicy
import Testing

struct FindingTests {
  private static let own = "example.com"
  private static let dart = "Dart/3.5 (dart:io)"
  private static let refused = Alert(
    moment: Moment(frame: 9), sender: .client, description: AlertDescription(rawValue: 45))

  private static func entry(_ keys: String...) -> String { ATS.entries([own: keys]) }

  struct Case: CustomTestStringConvertible {
    let ats: String
    let flow: FlowFacts
    /// Without the host.
    let ids: [String]

    init(_ ats: String, _ flow: FlowFacts, gives ids: String...) {
      (self.ats, self.flow, self.ids) = (ats, flow, ids)
    }

    var testDescription: String { "{\(ats)} gives \(ids)" }
  }

  private static let cases: [Case] = [
    Case("", .secure(own)),
    Case("", .cleartext(own), gives: "blocked:cleartext", "missing-exception:cleartext"),
    Case("", .secure(own) { $0.expire() }, gives: "blocked:expired"),
    Case(entry(ATS.http), .cleartext(own)),
    Case(
      ATS.arbitrary, .cleartext(own), gives: "missing-exception:cleartext",
      "broad-exception:NSAllowsArbitraryLoads"),
    Case(ATS.web, FlowFacts.cleartext(own).sent(by: "com.apple.WebKit", for: "ShopDemo")),
    Case(
      ATS.web, FlowFacts.secure(own).sent(by: "com.apple.WebKit", for: "ShopDemo"),
      gives: "broad-exception:NSAllowsArbitraryLoadsInWebContent"),
    Case(ATS.media, .secure(own), gives: "unused-exception:NSAllowsArbitraryLoadsForMedia"),
    Case("", .cleartext(own, agent: dart), gives: "bypasses-ats:cleartext"),
    Case(
      ATS.arbitrary, .cleartext(own, agent: dart), gives: "bypasses-ats:cleartext",
      "unused-exception:NSAllowsArbitraryLoads"),
    Case(entry(ATS.http), .secure(own) { $0.expire() }, gives: "bad-certificate:expired"),
    Case(
      entry(ATS.http),
      .secure(own) {
        $0.expire()
        ($0.rest.wasAccepted, $0.rest.alert) = (false, refused)
      }, gives: "handshake-failed:client-alert"),
    Case("", .secure(own) { $0.rest.wentUnanswered = true }, gives: "handshake-failed:no-answer"),
    Case("", .secure(own) { $0.leaf.embeddedSCTLogs = 0 }, gives: "certificate-transparency"),
    Case(entry(ATS.http), .cleartext(own, leaks: [.advertisingID]), gives: "leak:idfa"),
    Case("", FlowFacts.secure(own).requesting(own, leaks: [.advertisingID])),
    Case(
      "",
      FlowFacts.secure("b.example").requesting("b.example", leaks: [.advertisingID, .plainCookie]),
      gives: "disclosure:b.example:idfa"),
    Case(ATS.entry(ATS.http), .cleartext("a.example"), gives: "insecure-sdk:a.example:cleartext"),
    Case(ATS.entry(ATS.http), .secure(own), gives: "unused-exception:a.example"),
    Case(
      entry(ATS.http, ATS.subdomains), .cleartext(own),
      gives: "broad-exception:NSIncludesSubdomains"),
    Case(
      entry(ATS.noSecrecy), .secure(own), gives: "broad-exception:NSExceptionRequiresForwardSecrecy"
    ),
    Case(
      entry(ATS.minimum("1.0")), .secure(own) { $0.version = .tls11 },
      gives: "broad-exception:NSExceptionMinimumTLSVersion"),
    Case(
      entry(ATS.minimum("1.1")), .secure(own) { $0.version = .tls10 }, gives: "blocked:tls-version",
      "missing-exception:tls-version"),
  ]

  @Test(arguments: cases)
  func trafficGivesExactlyTheseFindings(sample: Case) throws {
    let ids = try Replay(ats: sample.ats).report(sample.flow).trafficIDs
    #expect(ids.map { $0.replacing(":" + Self.own, with: "") } == sample.ids)
  }

  @Test func aFindingShowsItsWork() throws {
    let report = try Replay(ats: Self.entry()).report(.secure(Self.own) { $0.suite = 0x009C })
    let finding = try #require(report.findings.first)
    #expect(finding.key == "NSExceptionRequiresForwardSecrecy" && finding.evidence?.position == 6)
    #expect(finding.location?.file == "ShopDemo.plist")
    #expect(finding.message.contains("TLS_RSA_WITH_AES_128_GCM_SHA256"))
    #expect(finding.message.contains("nscurl --ats-diagnostics https://example.com/"))
  }

  @Test func anUntrustedChainNamesItsRootAndTheOption() throws {
    let message =
      try Replay().report(.secure(Self.own) { $0.ending = .unknownRoot }).findings.first?.message
      ?? ""
    #expect(message.contains("\"Root\"") && message.contains("--trust"))
  }

  @Test func aLeakGivesTheSentenceForTheVendorWithoutTheValue() throws {
    var replay = try Replay()
    replay.configuration.sdks = [CustomSDK(name: "TallySDK", domains: ["metrics.example"])]
    let report = replay.report(
      .cleartext("in.metrics.example", agent: "TallySDK/2.2", leaks: [.advertisingID], frame: 31))
    #expect(
      report.sdks.first?.statements == [
        "TallySDK 2.2 posts the advertising identifier over HTTP to in.metrics.example (frame 31)."
      ])
    #expect(!"\(report)".contains(Leak.advertisingID.value))
  }

  @Test func manifestsAndThePrivacyReportNameTrackers() throws {
    var replay = try Replay()
    replay.build.manifests = [
      PrivacyManifest(
        path: "PrivacyInfo.xcprivacy", component: nil, trackingDomains: ["a.example"],
        faults: ["it is wrong"])
    ]
    replay.privacyReport = PrivacyReport(contacts: [
      .init(
        host: HostName("b.example"), bundleIdentifier: "com.example.shop", isPossibleTracker: true),
      .init(
        host: HostName("c.example"), bundleIdentifier: "com.example.shop", isPossibleTracker: true,
        isAppInitiated: false),
      .init(
        host: HostName("d.example"), bundleIdentifier: "org.example.reader", isPossibleTracker: true
      ),
    ])
    let ids = replay.report(.secure("x.a.example"), .secure("xa.example"), .secure("d.example"))
      .trafficIDs
    #expect(
      ids == [
        "tracking-domain:b.example:undeclared", "tracking-domain:x.a.example:declared",
        "privacy-manifest:PrivacyInfo.xcprivacy",
      ])
  }

  @Test func thePolicysOwnProblemsAreIncluded() throws {
    let rules = try Replay(ats: ATS.all(ATS.arbitrary, ATS.web)).report(.secure(Self.own)).findings
      .map(\.rule)
    #expect(rules.contains(.known(.policyProblem)) && rules.contains(.known(.needsJustification)))
  }

  @Test func anIDIgnoresPortsFramesTimesCountsAndAddresses() throws {
    let replay = try Replay()
    let once = replay.report(.cleartext("a.example", leaks: [.advertisingID]))
    let again = replay.report(
      (7...9).map { .cleartext("A.example:8080", leaks: [.advertisingID], frame: $0, port: 8080) },
      named: "other.pcap")
    #expect(once.trafficIDs.count == 4 && once.trafficIDs == again.trafficIDs)
  }
}
