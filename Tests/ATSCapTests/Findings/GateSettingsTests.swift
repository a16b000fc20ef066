import ATSCapConfiguration
import ATSCapFacts
import ATSCapFindings
import ATSCapPolicy
import ATSCapReporting
import ATSCapSavedReport
import Foundation
import Testing

struct GateSettingsTests {
  private static let tracker = "api.mixpanel.com"
  private static let sound = FlowFacts.secure("example.com")

  private func replay(
    ats: String = "", config: String = "{}", strict: Bool = false, since runs: [FlowFacts]...
  ) throws -> Replay {
    var replay = try Replay(ats: ats)
    let baselines = runs.map { (name: "old.json", report: replay.report($0)) }
    let scratch = try Scratch()
    let configuration = try Configuration(path: scratch.write("atscap.json", config))
    (replay.gate.settings, replay.gate.waivers) = (configuration.gate, configuration.waivers)
    (replay.gate.settings.isStrict, replay.gate.baselines) = (strict, baselines)
    return replay
  }

  private func disclosing(_ leak: Leak, to host: String = tracker) -> FlowFacts {
    FlowFacts.secure(host).requesting(host, leaks: [leak])
  }

  @Test(arguments: [
    (ATS.arbitrary, "[]", ["forbidden-key:NSAllowsArbitraryLoads"]),
    (#""NSAllowsArbitraryLoads": false"#, "[]", []),
    (
      ATS.entry(#""NSThirdPartyExceptionMinimumTLSVersion": "TLSv1.0""#),
      #"["NSTemporaryExceptionMinimumTLSVersion"]"#,
      ["forbidden-key:a.example:NSExceptionMinimumTLSVersion"]
    ),
    (
      ATS.entry(ATS.minimum("1.3"), ATS.subdomains),
      #"["NSExceptionMinimumTLSVersion", "NSIncludesSubdomains"]"#, []
    ),
    (
      #""NSAllowsLocalNetworking": true"#, #"["NSAllowsLocalNetworking"]"#,
      ["forbidden-key:NSAllowsLocalNetworking"]
    ),
  ])
  func aKeyIsForbiddenWhereItRelaxesSomething(ats: String, keys: String, ids: [String]) throws {
    let report = try replay(ats: ats, config: #"{"forbiddenKeys": \#(keys)}"#, strict: true).report(
      Self.sound)
    #expect(report.ids(of: .forbiddenKey) == ids)
    #expect(report.outcome == (ids.isEmpty ? .pass : .fail))
  }

  @Test func theConfigurationWinsOverStrict() throws {
    let config =
      #"{"rules": {"forbidden-key": "off", "new-sdk": "warning", "disclosure": "error"}}"#
    let report = try replay(ats: ATS.arbitrary, config: config, strict: true, since: [Self.sound])
      .report(Self.sound, disclosing(.advertisingID))
    #expect(
      report.findings.filter { $0.status == .new }.map { "\($0.rule.rawValue) \($0.severity)" } == [
        "disclosure error", "new-sdk warning",
      ])
  }

  @Test func raisingARuleMakesNoKnownFindingNew() throws {
    let flows = [disclosing(.advertisingID)]
    #expect(
      try replay(config: #"{"rules": {"disclosure": "error"}}"#, since: flows).report(flows).outcome
        == .pass)
  }

  @Test(arguments: [
    ("{}", 4, true), ("{}", 5, false), (#"{"minimumCoverage": 0.8}"#, 7, true),
    (#"{"minimumCoverage": 0.8}"#, 8, false), (#"{"hostGroups": ["*.example.com"]}"#, 1, false),
  ])
  func coverageIsTheShareOfTheBaselinesHosts(config: String, reached: Int, isLost: Bool) throws {
    let tour = (1...10).map { FlowFacts.secure("h\($0).example.com") }
    let report = try replay(config: config, strict: true, since: tour).report(
      Array(tour.prefix(reached)) + [Self.sound])
    #expect(report.ids(of: .lostCoverage) == (isLost ? ["lost-coverage"] : []))
    #expect(report.outcome == (isLost ? .fail : .pass))
  }

  @Test func strictFailsOnAPasswordOrCardToATrackerAlone() throws {
    let card = Leak(kind: .paymentCard, place: "json pan", value: "4242424242424242")
    let token = Leak(kind: .credential, place: "json token", value: "0123456789abcdef")
    var password = token
    password.detail = Leak.password
    let flows = [
      disclosing(password), disclosing(card), disclosing(token),
      disclosing(card, to: "api.stripe.com"),
    ]
    #expect(
      try flows.map { try replay(strict: true).report($0).outcome } == [.fail, .fail, .pass, .pass])
    #expect(try replay().report(flows).outcome == .pass)
    #expect(try replay(strict: true, since: [flows[2]]).report(flows[0]).outcome == .fail)
  }

  @Test func rotatingHostsGetTheLineThatMakesThemOne() throws {
    let (monday, tuesday) = (
      FlowFacts.cleartext("a1.cdn.example.com"), FlowFacts.cleartext("b7.cdn.example.com")
    )
    let apart = try replay(since: [monday]).report(tuesday)
    let line = try #require(apart.warnings.first?.message.firstMatch(of: /"hostGroups".*/)).0
    let grouped = try replay(config: "{\(line)}", since: [monday])
    #expect(apart.outcome == .fail && grouped.report(tuesday).outcome == .pass)
    #expect(
      grouped.report(tuesday).changes
        == Changes(
          baseline: "old.json", newHosts: [], newSDKs: [], hostsNotExercised: [], fixed: [],
          notRechecked: []))
    #expect(
      grouped.report(.cleartext("b7.cdn.example.com", leaks: [.advertisingID])).outcome == .fail)
    #expect(
      try replay(since: [.secure("api.example.com")]).report(.secure("www.example.com")).warnings
        == [])
  }

  @Test func anOlderVersionOnASiblingIsWorse() throws {
    let grouped = try replay(
      config: #"{"hostGroups": ["*.example.com"]}"#,
      since: [.secure("a.example.com") { $0.version = .tls11 }])
    #expect(
      [TLSVersion.tls11, .tls10].map { version in
        grouped.report(.secure("b.example.com") { $0.version = version }).outcome
      } == [.pass, .fail])
  }

  @Test func severalBaselinesCountAsOne() throws {
    let flows: [FlowFacts] = [.cleartext("a.example"), .cleartext("b.example")]
    #expect(try replay(since: [flows[0]]).report(flows).outcome == .fail)
    #expect(try replay(since: [flows[0]], [flows[1]]).report(flows).outcome == .pass)
  }

  @Test func anotherAppsBaselineIsNamed() throws {
    var replay = try replay(since: [Self.sound])
    replay.gate.baselines[0].report.assessment.policy.bundles[0].identifier = "org.example.weather"
    #expect(
      replay.report(Self.sound).notices == [
        "The baseline old.json is of another app: org.example.weather, not com.example.shop."
      ])
  }

  @Test(arguments: [
    (#""sdk": "mixpanel""#, 2), (#""kind": "idfa""#, 2), (#""sdk": "Mixpanel", "kind": "idfa""#, 1),
    (#""host": "b.example", "sdk": "Mixpanel""#, 0),
  ])
  func aWaiverNarrowsBySDKAndKind(scope: String, count: Int) throws {
    let flows = [Self.tracker, "b.example"].map {
      FlowFacts.cleartext($0, leaks: [.advertisingID, .loginCookie])
    }
    let report = try replay(
      config: #"{"waivers": [{"rule": "leak", "reason": "Soon", \#(scope)}]}"#
    ).report(flows)
    #expect(report.findings.count { $0.status == .waived } == count)
  }

  @Test func aSavedReportKeepsItsThresholdAndSettings() throws {
    func outcome(_ replay: Replay, _ flow: FlowFacts, threshold: Report.Threshold? = nil) throws
      -> Report.Outcome
    {
      let json = Data(ReportFormat.json.render(replay.report(flow)).utf8)
      let sources = [try JSONDecoder().decode(SavedReport.self, from: json).restored]
      var (gate, merged) = (Gate(), Report(merging: sources))
      gate.threshold = threshold
      gate.apply(to: &merged, mergedFrom: sources)
      return merged.outcome
    }
    var warning = try replay(ats: ATS.arbitrary)
    warning.gate.threshold = .warning
    #expect(
      try outcome(warning, Self.sound) == .fail
        && outcome(warning, Self.sound, threshold: .error) == .pass)
    #expect(
      try outcome(
        replay(config: #"{"rules": {"disclosure": "error"}}"#), disclosing(.advertisingID)) == .fail
    )
    #expect(try outcome(replay(strict: true, since: [Self.sound]), .secure("b.example")) == .fail)
  }

  @Test(arguments: [
    (
      #"{"rules": {"disclosur": "error"}}"#,
      #"rules.disclosur: unknown rule 'disclosur'; did you mean "disclosure"?"#
    ),
    (#"{"rules": {"leak": "warn"}}"#, "rules.leak: unknown severity 'warn'"),
    (#"{"forbiddenKeys": ["NSAllowArbitraryLoads"]}"#, #"did you mean "NSAllowsArbitraryLoads"?"#),
    (#"{"minimumCoverage": 80}"#, "minimumCoverage: not a share"),
    (
      #"{"hostGroups": ["img*.example.com"]}"#,
      "hostGroups[0]: 'img*.example.com' is not a host pattern"
    ),
    (
      #"{"waivers": [{"rule": "leak", "kind": "idfaa", "reason": "Soon"}]}"#,
      #"waivers[0].kind: unknown kind of data 'idfaa'; did you mean "idfa"?"#
    ),
  ])
  func aMistakeNamesItsPlaceAndTheRightSpelling(config: String, message: String) throws {
    let error = #expect(throws: InputError.self) { try replay(config: config) }
    #expect(error?.description.contains(message) == true, "\(String(describing: error))")
  }
}
