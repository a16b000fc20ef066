import ATSCapAdvice
import ATSCapAppBundle
import ATSCapAssessment
import ATSCapDocuments
import ATSCapFacts
import ATSCapFindings
import ATSCapPolicy
import ATSCapReporting
import Testing

struct SuggesterTests {
  private func suggest(
    _ flows: FlowFacts..., under ats: String = "", prunes: Bool = false, perHost: Bool = false,
    joins: Bool = false
  ) throws -> Suggestion {
    try Replay(ats: ats).suggestion(for: flows, prunes: prunes, perHost: perHost, joins: joins)
  }

  private func expect(
    _ suggestion: Suggestion, is ats: String, at place: SourceLocation = #_sourceLocation
  ) throws {
    #expect(
      try suggestion.settings.normalized
        == ATS.info(ats).root["NSAppTransportSecurity"]?.normalized, sourceLocation: place)
  }

  @Test(arguments: 0..<16)
  func itAdmitsTheTrafficAndEveryAddedKeyIsNeeded(seed: Int) throws {
    func names(_ loads: [(host: HostName, shortfall: HostShortfall)]) -> Set<String> {
      Set(loads.map { "\($0) \($1.seen) \($1.via)" })
    }
    var random = SeededRandom(seed: seed)
    for _ in 0..<10 {
      let (replay, flows) = (try random.replay(), random.flows())
      let suggestion = replay.suggestion(
        for: flows, prunes: .random(using: &random), perHost: .random(using: &random),
        joins: .random(using: &random))
      let scene: Comment =
        "\(replay.os), \(replay.build.main.info.root.outline) to \(suggestion.settings.outline)"
      // Only iOS 9 holds addresses to ATS and takes no entry for them.
      #expect(suggestion.settings["NSAllowsArbitraryLoads"] == nil || replay.os.rules == Version(9))

      let blocked = replay.blocked(flows, under: suggestion.items)
      #expect(blocked.filter { $0.shortfall.remedy != nil }.map(\.host) == [], scene)
      let today = replay.report(flows).hosts.flatMap { row in
        row.shortfalls.filter { $0.verdict == .blocked }.map { (row.host, $0) }
      }
      #expect(names(blocked).subtracting(names(today)) == [], scene)
      for (host, _) in blocked {
        #expect(
          suggestion.notes.contains { $0.hasPrefix("No key can fix \(host):") },
          "\(host) on \(scene)")
      }
      guard suggestion.settings["NSAllowsArbitraryLoads"] == nil else { continue }
      for (key, items) in suggestion.items.withoutEachAddedKey {
        #expect(
          !names(replay.blocked(flows, under: items)).isSubset(of: names(blocked)),
          "\(key) on \(scene)")
      }
    }
  }

  @Test func aBroadKeyBecomesEntries() throws {
    let suggestion = try suggest(
      .cleartext("a.example"), .secure("b.example") { $0.version = .tls11 }, .secure("c.example"),
      under: ATS.all(ATS.arbitrary, ATS.entries(["c.example": []])))
    try expect(
      suggestion, is: ATS.entries(["a.example": [ATS.http], "b.example": [ATS.minimum("1.1")]]))
  }

  @Test func webTrafficGetsTheWebKeyOnlyWhereATSIsOffForItToday() throws {
    let page = FlowFacts.cleartext("a.example").sent(by: "com.apple.WebKit", for: "ShopDemo")
    try expect(suggest(page), is: ATS.entry(ATS.http))
    try expect(suggest(page, under: ATS.entry(ATS.http)), is: ATS.entry(ATS.http))
    try expect(suggest(page, under: ATS.web), is: ATS.web)
    try expect(suggest(page, under: #""NSAllowsArbitraryLoads": true"#), is: ATS.web)
    try expect(suggest(page, under: ATS.web, perHost: true), is: ATS.entry(ATS.http))
    try expect(suggest(page, .cleartext("a.example"), under: ATS.web), is: ATS.entry(ATS.http))
    let shielded = ATS.all(ATS.web, ATS.entries(["pay.example": []]))
    try expect(suggest(page, .secure("pay.example"), under: shielded), is: shielded)
  }

  @Test func pinsTighteningKeysAndUnexercisedEntriesStay() throws {
    let pins = ATS.entries(["b.example": [ATS.subdomains]], under: "NSPinnedDomains")
    let strict = ["b.example": [ATS.minimum("1.3")]]
    let ats = ATS.all(pins, ATS.niap, ATS.entries(strict.merging(["c.example": [ATS.http]]) { $1 }))
    try expect(suggest(.secure("a.example"), under: ats), is: ats)
    try expect(
      suggest(.secure("a.example"), under: ats, prunes: true),
      is: ATS.all(pins, ATS.niap, ATS.entries(strict)))
  }

  @Test func tlsKeysStayWhereNoHandshakeShowsThemSpare() throws {
    var midStream = FlowFacts.silent()
    (midStream.tls, midStream.resolvedName) = (TLSFacts(), HostName("a.example"))
    let ats = ATS.entry(ATS.minimum("1.0"), ATS.noSecrecy)
    try expect(suggest(midStream, under: ats), is: ats)
    try expect(suggest(.secure("a.example"), under: ats), is: "")
    #expect(try Replay(ats: ats).report(midStream).ids(of: .broadException) == [])
  }

  @Test func theEntryThatLetsTheAppTrustItsOwnCAStays() throws {
    let (ats, ownCA) = (
      ATS.entry(ATS.http), FlowFacts.secure("a.example") { $0.ending = .unknownRoot }
    )
    try expect(suggest(ownCA, under: ats, prunes: true), is: ats)
    try expect(suggest(ownCA, under: ATS.arbitrary), is: ats)
    try expect(suggest(.secure("a.example") { $0.hideUnderTLS13() }, under: ats), is: ats)
    #expect(try !suggest(ownCA, under: ats).notes.joined().contains("No key can fix"))
  }

  @Test func threeSiblingsBecomeTheirParentUnlessItIsAPublicSuffix() throws {
    func suggest(_ parent: String, count: Int, joins: Bool = true) throws -> Suggestion {
      try Replay().suggestion(
        for: (1...count).map { .cleartext("h\($0).\(parent)") }, prunes: false, perHost: false,
        joins: joins)
    }
    try expect(suggest("a.example", count: 3), is: ATS.entry(ATS.http, ATS.subdomains))
    let apart = try [
      suggest("a.example", count: 2), suggest("cloudfront.net", count: 3),
      suggest("a.example", count: 3, joins: false),
    ]
    #expect(apart.map { $0.settings["NSExceptionDomains"]?.entries?.count } == [2, 3, 3])
    #expect(apart.map { $0.messages.joined().contains("--subdomains") } == [false, false, true])
  }

  @Test func itOpensWithWhatTheChangeWouldDo() throws {
    let suggestion = try suggest(
      .cleartext("a.example"), .cleartext("203.0.113.7"),
      .secure("b.example") { $0.hideUnderTLS13() }, under: ATS.arbitrary)
    #expect(
      suggestion.notes == [
        "Need an entry (2): 203.0.113.7 and a.example.",
        "Addresses (1): 203.0.113.7. If a CDN hands them out, their entries will not last: load by name.",
        "Still unverified (1): b.example. More keys may be needed; atscap probe finds out.",
        "Adds NSExceptionAllowsInsecureHTTPLoads = YES for 203.0.113.7 and a.example.",
        "Drops NSAllowsArbitraryLoads = YES.",
      ])
  }

  @Test func commandsStayOutOfTheCommentsAndCanBePasted() throws {
    let suggestion = try suggest(
      .secure("a.example") { $0.ending = .unknownRoot }, .secure("b.example") { $0.suite = 0x009C })
    #expect(!suggestion.plistText.contains(/-.?-(trust|ats)/))
    #expect(
      suggestion.messageText.contains(" --trust")
        && suggestion.messageText.contains("nscurl --ats-diagnostics https://b.example/"))
  }

  @Test func nothingIsPrunedWhileARecordingIsLost() throws {
    let replay = try Replay(ats: ATS.entry(ATS.http))
    var (report, options) = (replay.report(.secure("b.example")), Suggester.Options())
    report.assessment.fileGaps = [FileGap(file: "ipad.pcap", .whole, cause: "cut")]
    options.prunes = true
    let suggester = Suggester(
      report: report, info: replay.build.main.info, os: replay.os, options: options)
    try expect(suggester.suggestion, is: ATS.entry(ATS.http))
  }

  @Test func whatNoKeyCanFixIsSaid() throws {
    let suggestion = try suggest(
      .secure("a.example") { $0.expire() }, .cleartext("b.example", agent: "Dart/3.5 (dart:io)"))
    #expect(suggestion.items.isEmpty)
    #expect(
      suggestion.notes == [
        "No key can fix a.example: a certificate that expired on 2026-05-31 (frame 7).",
        "No key can fix b.example: cleartext HTTP (frame 1). It is reached through Dart, which ATS does not govern.",
      ])
  }
}

extension Replay {
  fileprivate func suggestion(for flows: [FlowFacts], prunes: Bool, perHost: Bool, joins: Bool)
    -> Suggestion
  {
    var options = Suggester.Options()
    options.joinsSiblings = joins
    (options.prunes, options.listsEveryHost) = (prunes, perHost)
    return Suggester(report: report(flows), info: build.main.info, os: os, options: options)
      .suggestion
  }

  /// What ATS would stop if these were the app's keys.
  fileprivate func blocked(_ flows: [FlowFacts], under items: [Suggestion.Item]) -> [(
    host: HostName, shortfall: HostShortfall
  )] {
    var replay = self
    let settings = Node.Entry(
      key: "NSAppTransportSecurity", value: Suggestion(items: items).settings)
    replay.build.main.info.root = .dictionary(
      (build.main.info.root.entries ?? []).dropLast() + [settings])
    return replay.report(flows).hosts.flatMap { row in
      row.shortfalls.filter { $0.verdict == .blocked && $0.bypassedBy == nil }.map {
        (row.host, $0)
      }
    }
  }
}

extension [Suggestion.Item] {
  fileprivate var withoutEachAddedKey: [(key: String, items: Self)] {
    enumerated().flatMap { place, item in
      var variants: [(key: String, items: Self)] =
        item.isAdded ? [(item.key, filter { $0 != item })] : []
      guard case .items(let members) = item.content else { return variants }
      for (key, fewer) in members.withoutEachAddedKey {
        var items = self
        items[place].content = .items(fewer)
        variants.append(("\(item.key)/\(key)", items))
      }
      return variants
    }
  }
}

extension Node {
  fileprivate var outline: String {
    entries.map { "{" + $0.map { "\($0.key): \($0.value.outline)" }.joined(separator: ", ") + "}" }
      ?? string ?? "\(self)"
  }
}
