import ATSCapConfiguration
import ATSCapFacts
import ATSCapFindings
import Testing

struct GateTests {
  private static let own = "example.com"

  private func report(_ flows: FlowFacts..., since earlier: FlowFacts...) throws -> Report {
    var replay = try Replay()
    replay.gate.baselines = [("baseline.json", replay.report(earlier))]
    return replay.report(flows)
  }

  private func report(_ flow: FlowFacts, waiving waiver: Waiver, on today: Timestamp = .sketched)
    throws -> Report
  {
    var replay = try Replay()
    (replay.gate.waivers, replay.gate.today) = ([waiver], today)
    return replay.report(flow)
  }

  @Test(
    arguments: [
      (.error, [.pass, .pass, .fail]), (.warning, [.pass, .fail, .fail]),
      (.never, [.pass, .pass, .pass]),
    ] as [(Report.Threshold, [Report.Outcome])])
  func theThresholdDecidesWhatFails(threshold: Report.Threshold, outcomes: [Report.Outcome]) throws
  {
    var replay = try Replay(ats: ATS.entries(["nas": [ATS.http]]))
    replay.gate.threshold = threshold
    let flows: [FlowFacts] = [
      .secure(Self.own), .cleartext("nas", leaks: [.plainCookie]), .cleartext(Self.own),
    ]
    #expect(flows.map { replay.report($0).outcome } == outcomes)
    #expect(replay.report([]).outcome == .inconclusive)
  }

  @Test func aFailureOutranksInconclusive() throws {
    var replay = try Replay(ats: #""NSAllowArbitraryLoads": true"#)
    replay.gate.threshold = .warning
    #expect(replay.report([]).outcome == .fail)
  }

  @Test func anOlderVersionOrASharperLocationIsWorse() throws {
    func speaking(_ version: TLSVersion) -> FlowFacts { .secure(Self.own) { $0.version = version } }
    func locating(_ detail: String) -> FlowFacts {
      .cleartext(
        Self.own,
        leaks: [Leak(kind: .location, place: "query ll", value: "48.8,2.2", detail: detail)])
    }
    for (mild, grave) in [
      (speaking(.tls11), speaking(.tls10)), (locating(Leak.coarse), locating(Leak.precise)),
    ] {
      #expect(try report(mild, grave, since: mild).outcome == .fail)
      #expect(try report(mild, since: grave).outcome == .pass)
    }
  }

  @Test func onlyWhatIsNewOrWorseFails() throws {
    let known = FlowFacts.cleartext(Self.own, leaks: [.plainCookie])
    func new(_ flow: FlowFacts) throws -> [String] {
      try report(known, flow, since: known).findings.filter { $0.status == .new }.map(\.id)
    }
    #expect(try report(known, since: known).outcome == .pass)
    #expect(try new(.cleartext(Self.own, frame: 9)) == [])
    #expect(try new(.cleartext(Self.own, leaks: [.advertisingID])) == ["leak:example.com:idfa"])
    #expect(try new(.cleartext(Self.own, leaks: [.loginCookie])) == ["leak:example.com:cookie"])
    #expect(try new(.secure(Self.own) { $0.expire() }) == ["blocked:example.com:expired"])
  }

  @Test func theChangesNameNewAndAbsentHosts() throws {
    let changes = try #require(
      try report(.secure("app.adjust.com"), since: .cleartext(Self.own)).changes)
    #expect(changes.newHosts == ["app.adjust.com"] && changes.newSDKs == ["Adjust"])
    #expect(changes.hostsNotExercised == [Self.own])
    #expect(changes.fixed.isEmpty && changes.notRechecked.count == 2)
  }

  @Test func aFindingIsFixedOnlyIfThisRunCouldHaveShownIt() throws {
    func isFixed(_ before: FlowFacts, by after: FlowFacts) throws -> Bool {
      let changes = try #require(try report(after, since: before).changes)
      #expect(changes.fixed.isEmpty != changes.notRechecked.isEmpty)
      return changes.notRechecked.isEmpty
    }
    let (sound, expired) = (FlowFacts.secure(Self.own), FlowFacts.secure(Self.own) { $0.expire() })
    let leaky = FlowFacts.cleartext(Self.own, leaks: [.advertisingID])
    #expect(try isFixed(leaky, by: sound))
    #expect(try isFixed(leaky, by: .cleartext(Self.own)))
    #expect(
      try !isFixed(
        leaky,
        by: FlowFacts.secure("b.example").requesting("b.example", redirectTo: "http://example.com/")
      ))
    #expect(try isFixed(expired, by: sound))
    #expect(try !isFixed(expired, by: .secure(Self.own) { $0.hideUnderTLS13() }))
    #expect(
      try !isFixed(.secure(Self.own) { $0.rest.wentUnanswered = true }, by: .cleartext(Self.own)))
    #expect(
      try !isFixed(.cleartext(Self.own), by: .cleartext(Self.own, agent: "Dart/3.5 (dart:io)")))
  }

  @Test func aWaiverOfBlockedHidesNoLeak() throws {
    let waiver = Waiver(rule: .blocked, host: "*.example.com", reason: "Moving in July")
    #expect(try report(.cleartext("x.example.com"), waiving: waiver).outcome == .pass)
    let leaky = try report(.cleartext("x.example.com", leaks: [.advertisingID]), waiving: waiver)
    #expect(leaky.outcome == .fail)
    #expect(leaky.findings.filter { $0.status == .waived }.map(\.rule) == [.known(.blocked)])
  }

  @Test func aWaiverHoldsThroughItsLastDay() throws {
    let waiver = Waiver(rule: .blocked, host: Self.own, reason: "Moving", expires: .sketched)
    let last = try report(
      .cleartext(Self.own), waiving: waiver, on: Timestamp.sketched.adding(days: 1, seconds: -1))
    let next = try report(
      .cleartext(Self.own), waiving: waiver, on: Timestamp.sketched.adding(days: 1))
    #expect(last.outcome == .pass && last.warnings.isEmpty)
    #expect(next.outcome == .fail && next.warnings.map(\.kind) == [.known(.staleWaiver)])
  }

  @Test func aWaiverThatMatchesNothingIsStale() throws {
    let waiver = Waiver(rule: .blocked, host: Self.own, reason: "Moving")
    #expect(
      try report(.secure(Self.own), waiving: waiver).warnings.map(\.kind) == [.known(.staleWaiver)])
  }

  @Test func aFindingThatWasWaivedIsNotKnown() throws {
    let waiver = Waiver(rule: .blocked, host: Self.own, reason: "Moving", expires: .sketched)
    let saved = try report(.cleartext(Self.own), waiving: waiver)
    var replay = try Replay()
    replay.gate.baselines = [("baseline.json", saved)]
    #expect(replay.report(.cleartext(Self.own)).outcome == .fail)
  }

  @Test func aMergeKeepsWhatItsSourcesDecided() throws {
    let waiver = Waiver(rule: .blocked, host: "a.example", reason: "Moving", expires: .sketched)
    let sources = [
      try report(.cleartext("a.example"), waiving: waiver),
      try report(.cleartext(Self.own), since: .cleartext(Self.own)),
    ]
    func statuses(on today: Timestamp) -> [Finding.Status] {
      var (gate, merged) = (Gate(), Report(merging: sources))
      gate.today = today
      gate.apply(to: &merged, mergedFrom: sources)
      return merged.findings.filter { $0.rule == .blocked }.map(\.status)
    }
    #expect(statuses(on: .sketched) == [.waived, .known])
    #expect(statuses(on: Timestamp.sketched.adding(days: 1)) == [.new, .known])
  }
}
