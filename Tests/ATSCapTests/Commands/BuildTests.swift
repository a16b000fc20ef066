import ATSCapAppBinary
import ATSCapAssessment
import ATSCapAttribution
import ATSCapFacts
import ATSCapFindings
import ATSCapFuzzHarnesses
import ATSCapPolicy
import Foundation
import Testing

/// From a build's files to the report.
struct BuildTests {
  private let scratch: Scratch

  init() throws {
    scratch = try Scratch()
  }

  /// Synthetic apps whose binaries a real linker wrote.
  private static func fixture(_ name: String) -> String {
    "\(projectRoot)/Tests/ATSCapTests/Fixtures/builds/\(name)"
  }

  private func lint(_ arguments: String...) throws -> Report {
    try Tool(["lint", "--format", "json", "--os", "ios26"] + arguments).report()
  }

  private func app(
    named name: String = "Shop", ats: String = "", _ files: [String: MachOSample],
    text: BuildFiles = [:]
  ) throws -> String {
    let keys = [
      "CFBundleExecutable": "Shop", "CFBundleIdentifier": "com.example.shop",
      "DTSDKName": "iphoneos26.0",
    ].map { "<key>\($0)</key><string>\($1)</string>" }.joined()
    try scratch.write(
      "\(name).app/Info.plist",
      xmlPlist("\(keys)<key>NSAppTransportSecurity</key><dict>\(ats)</dict>"))
    for (path, sample) in files { try scratch.write("\(name).app/\(path)", sample.bytes) }
    for (path, content) in text { try scratch.write("\(name).app/\(path)", content) }
    return "\(scratch.path)/\(name).app"
  }

  private func naming(_ strings: String...) -> MachOSample { MachOSample { $0.strings = strings } }

  private func recording(_ name: String, _ urls: String...) throws -> String {
    let entries = urls.map {
      """
      {"startedDateTime": "2026-10-12T14:05:06Z", "response": {"status": 200, "headers": []},
       "request": {"method": "GET", "url": "\($0)", "headers": []}}
      """
    }
    return try scratch.write(
      "\(name).har",
      #"{"log": {"version": "1.2", "entries": [\#(entries.joined(separator: ","))]}}"#)
  }

  @Test(
    arguments: [
      ("static-sdk.zip", ["ads.mopub.com"], ["MoPub"]), ("swift-modules.zip", [], ["Mixpanel"]),
      ("fat.zip", ["arm.example.com", "updates.example.com"], []), ("noise.zip", [], []),
      ("embedded.ipa", ["in.metrics.example.com", "widget.example.com"], []),
      ("flutter.zip", ["feed-eu-west1.example.com"], []), ("unity.zip", ["scores.example.com"], []),
      ("hermes.zip", ["legacy.example.com", "maps.example.com", "menu.example.com"], []),
    ] as [(String, [String], [String])])
  func lintListsEndpointsAndSDKs(name: String, hosts: [String], sdks: [String]) throws {
    let report = try lint(Self.fixture(name))
    #expect(report.build?.endpoints.map(\.host.description) == hosts)
    #expect(report.build?.sdks.map(\.name) == sdks)
    #expect(report.findings.map(\.id) == hosts.map { "hard-coded-url:\($0)" })
    #expect(report.outcome == .pass)
  }

  @Test func anEncryptedBinaryIsNamedWithTheRemedy() throws {
    let report = try lint(Self.fixture("encrypted.ipa"), "--fail-on", "warning")
    let finding = try #require(report.findings.first { $0.id == "not-fully-read:build:encrypted" })
    #expect(finding.message.hasPrefix("Shop is encrypted") && finding.message.contains("xcarchive"))
    #expect(report.warnings.map(\.message) == [finding.message])
    #expect(report.build?.binaries.map(\.isEncrypted) == [false, true])
    #expect(report.outcome == .pass)
  }

  @Test func theExecutablesSDKComesBeforeThePlists() throws {
    let old = MachOSample { $0.versionCommand = [0x32, 2, 0, 0x10_0400, 0] }
    let explain = ["explain", "http://203.0.113.7/", "--format", "json", "--app"]
    for path in [try app(["Shop": old]), Self.fixture("linked-16.zip")] {
      #expect(Tool(explain + [path]).output.contains(#""verdict": "exempt""#))
      #expect(Tool(explain + [path, "--no-binaries"]).output.contains(#""verdict": "blocked""#))
    }
  }

  @Test func aCatalystAppIsJudgedAsAMacApp() throws {
    let path = try app(["Shop": MachOSample { $0.versionCommand = [0x32, 6, 0, 0x12_0000, 0] }])
    let report = try analyze(recording("run", "https://a.example.com/"), "--app", path)
    #expect(report.captures.first?.os?.hasPrefix("macOS") == true)
  }

  @Test func eachFileIsJudgedByItsOwnBundlesPolicy() throws {
    let entry = "<dict><key>NSExceptionAllowsInsecureHTTPLoads</key><true/></dict>"
    let path = try app(
      ats: """
        <key>NSAllowsArbitraryLoads</key><true/>
        <key>NSExceptionDomains</key><dict><key>listed.example.com</key>\(entry)</dict>
        """,
      [
        "Shop": naming(
          "http://both.example.com", "http://open.example.com", "http://listed.example.com",
          "http://nas.local"),
        "PlugIns/W.appex/W": naming("http://both.example.com"),
      ], text: ["PlugIns/W.appex/Info.plist": infoPlist(["CFBundleExecutable": "W"])])
    let report = try lint(path)
    #expect(
      report.build?.endpoints.map { "\($0.host) \($0.verdict) \($0.bundle ?? "-")" } == [
        "both.example.com blocked W", "open.example.com excepted -",
        "listed.example.com excepted -", "nas.local exempt -",
      ])
    #expect(
      report.findings.filter { $0.rule == .hardCodedURL }.map(\.host)
        == ["both.example.com", "open.example.com"])
  }

  @Test func aPagesURLsAreWebContent() throws {
    let path = try app(
      ats: "<key>NSAllowsArbitraryLoadsInWebContent</key><true/>", ["Shop": naming()],
      text: ["www/a.js": "f('http://a.example.com')", "main.jsbundle": "f('http://b.example.com')"])
    #expect(
      try lint(path).findings.filter { $0.rule == .hardCodedURL }.map(\.host) == ["b.example.com"])
  }

  @Test(arguments: ["table", "json", "markdown", "html", "sarif", "junit", "csv"])
  func urlsAreMaskedAndStayText(format: String) throws {
    let path = try app([
      "Shop": naming("http://jo:hunter2@a.example.com/?key=hunter2"),
      "<i>\u{1B}.dylib": MachOSample {
        ($0.strings, $0.imports) = (["ws://a.example.com"], ["_connect"])
      },
    ])
    let output = Tool("lint", path, "--format", format).output
    #expect(!output.contains("hunter2") && !output.contains("\u{1B}"))
    if format == "html" { #expect(!output.contains("<i>") && output.contains("In the build")) }
    if format != "csv" {
      #expect(output.contains("a.example.com"))
    }
  }

  @Test func revealShowsWholeURLs() throws {
    let path = try app(["Shop": naming("http://a.%@.example.com/?key=hunter2")])
    #expect(try lint(path).build?.endpoints.first?.urls == ["http://a.{}.example.com/?key=***"])
    #expect(Tool("lint", path, "--reveal").output.contains("key=hunter2"))
  }

  @Test func onlyACleartextLoadExercisesAnEndpoint() throws {
    let urls = ["a", "b", "c", "img%d"].map { "http://\($0).example.com/" }
    let path = try app(["Shop": MachOSample { $0.strings = urls }])
    let runs = [
      try recording("one", "http://a.example.com/", "https://b.example.com/"),
      try recording("two", "http://img4.example.com/"),
    ]
    let whole = try analyze(runs[0], runs[1], "--app", path)
    #expect(whole.build?.endpoints.map(\.isExercised) == [true, false, false, true])
    #expect(whole.hosts.count == 3)
    #expect(try lint(path).build?.endpoints.map(\.isExercised) == [nil, nil, nil, nil])

    let saved = try runs.map {
      try scratch.write(
        UUID().uuidString, Tool("analyze", $0, "--app", path, "--format", "json").output)
    }
    let merged = try Tool(["report", "--format", "json"] + saved).report()
    #expect(merged.build == whole.build)
    #expect(merged.findings == whole.findings)
    #expect(merged.hosts.map(\.namedIn) == whole.hosts.map(\.namedIn))
  }

  @Test func aBuildIsNoTraffic() throws {
    let path = try app(["Shop": naming("http://a.example.com/")])
    let report = try analyze(
      recording("run", "https://gs.apple.com/"), "--app", path, "--process", "Shop")
    #expect(report.hosts.isEmpty && report.build?.endpoints.count == 1)
    #expect(report.outcome == .inconclusive)
  }

  @Test func binariesTellWhoseAHostIs() throws {
    let path = try app(
      [
        "Shop": MachOSample { ($0.classes, $0.strings) = (["ADJConfig"], ["both.example.net"]) },
        "Frameworks/AdKit.framework/AdKit": naming(
          "https://ads.example.net/", "both.example.net", "api.example.com"),
        "Frameworks/Own.framework/Own": naming("own.example.net"),
      ],
      text: [
        "Frameworks/Own.framework/Info.plist": infoPlist(["CFBundleIdentifier": "com.example.own"])
      ])
    let run = try recording(
      "run", "https://app.adjust.com/", "https://ads.example.net/", "https://both.example.net/",
      "https://own.example.net/", "https://api.example.com/", "https://api.mixpanel.com/")
    let rows = try analyze(run, "--app", path).hosts
    #expect(
      rows.map {
        "\($0.host) \($0.namedIn.count) \($0.sdk.map { "\($0.name) \($0.confidence)" } ?? "-")"
      }
        == [
          "ads.example.net 1 AdKit likely", "api.example.com 1 -",
          "api.mixpanel.com 0 Mixpanel likely",
          "app.adjust.com 0 Adjust confirmed", "both.example.net 2 -", "own.example.net 1 -",
        ])
    #expect(rows.first?.namedIn == ["Frameworks/AdKit.framework/AdKit"])
  }

  @Test func theConfigurationsSDKsAreFoundByClassOrModule() throws {
    let path = try app([
      "Shop": MachOSample { ($0.classes, $0.swiftTypes) = (["AKView"], ["BKit.Client"]) }
    ])
    let config = try scratch.write(
      "config.json",
      """
      {"sdks": [{"name": "A", "domains": ["a.example"], "classes": ["AKView"]},
                {"name": "B", "domains": ["b.example"], "frameworks": ["BKit"]},
                {"name": "C", "domains": ["c.example"], "classes": ["Client"]}]}
      """)
    #expect(try lint(path, "--config", config).build?.sdks.map(\.marker) == ["AKView", "BKit.*"])
  }

  @Test func aURLIsFixedOnlyIfTheBinariesWereReadAgain() throws {
    let before = try app(named: "Old", ["Shop": naming("http://a.example.com/")])
    let baseline = try scratch.write("old.json", Tool("lint", before, "--format", "json").output)
    let after = try app(["Shop": naming()])
    let hidden = try app(named: "Store", ["Shop": MachOSample { $0.encryptedLength = 16 }])
    #expect(try lint(after, "--baseline", baseline).changes?.fixed.count == 1)
    #expect(try lint(hidden, "--baseline", baseline).changes?.fixed == [])
    let skipped = try lint(after, "--baseline", baseline, "--no-binaries")
    #expect(skipped.changes?.fixed == [] && skipped.build == nil)
    #expect(try lint(after + "/Info.plist").build == nil)
  }

  @Test func aLargeInventoryStaysShortInTheTerminal() throws {
    let path = try app([
      "Shop": MachOSample { $0.strings = (0..<300).map { "http://h\($0).example.com/" } }
    ])
    let output = Tool("lint", path).output
    #expect(output.split(separator: "\n").count < 25 && output.contains("290 more hosts"))
  }
}
