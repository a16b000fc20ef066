import ATSCapAssessment
import ATSCapFacts
import ATSCapFindings
import Foundation
import Testing

private let manifestPath = "Frameworks/Mixpanel.framework/PrivacyInfo.xcprivacy"
private let precise = "lat=48.85837&lon=2.29448"

private func manifest(declaring types: [String]) -> String {
  let items = types.map {
    "<dict><key>NSPrivacyCollectedDataType</key><string>NSPrivacyCollectedDataType\($0)</string></dict>"
  }
  return xmlPlist("<key>NSPrivacyCollectedDataTypes</key><array>\(items.joined())</array>")
}

/// What an SDK sent against what its privacy manifest declares, and the manifest's own faults.
@Suite struct DeclaredDataTests {
  let scratch: Scratch

  init() throws {
    scratch = try Scratch()
  }

  private func app(_ manifest: String, at path: String = manifestPath) throws -> String {
    let info = infoPlist(["CFBundleExecutable": "Shop", "CFBundleIdentifier": "com.example.shop"])
    return try scratch.write(["Info.plist": info, path: manifest], as: .zip)
  }

  private func recording(_ query: String) throws -> String {
    try scratch.har("run.har", HAREntry(url: "https://api.mixpanel.com/?\(query)"))
  }

  private func analyze(_ arguments: String...) throws -> Report {
    try Tool(["analyze", "--format", "json"] + arguments).report()
  }

  private func undeclared(in report: Report) -> [String] {
    report.findings.filter { $0.rule == .undeclaredData }.compactMap(\.leak?.rawValue)
  }

  @Test(
    arguments: [
      ("idfa=\(Sample.uuid)", ["DeviceID"], []), ("idfa=\(Sample.uuid)", [], ["idfa"]),
      ("user_id=4711&email=jo@mailbox.org", ["UserID"], ["email"]),
      (precise, ["CoarseLocation"], ["location"]), (precise, ["PreciseLocation"], []),
      ("lat=48.85&lon=2.29", ["CoarseLocation"], []),
      ("lat=48.85&lon=2.29", ["PreciseLocation"], []),
      ("password=plumharbor", [], []),
    ] as [(String, [String], [String])])
  func comparesEachKind(query: String, declared: [String], kinds: [String]) throws {
    let report = try analyze(recording(query), "--app", app(manifest(declaring: declared)))
    #expect(report.hosts.flatMap(\.disclosures) != [])
    #expect(undeclared(in: report) == kinds)
  }

  @Test(arguments: [
    "Mixpanel_Privacy.bundle/": true, "Analytics_Mixpanel.bundle/": true,
    "Frameworks/UnityFramework.framework/Mixpanel.bundle/": true, "": false,
    "Frameworks/Other.framework/": false,
  ])
  func findsTheSDKsOwnManifest(folder: String, isOwn: Bool) throws {
    let build = try app(manifest(declaring: []), at: folder + "PrivacyInfo.xcprivacy")
    #expect(
      undeclared(in: try analyze(recording(precise), "--app", build)) == (isOwn ? ["location"] : [])
    )
  }

  @Test func anUnreadableManifestIsNotCompared() throws {
    #expect(undeclared(in: try analyze(recording(precise), "--app", app("<plist><dict>"))) == [])
  }

  @Test func survivesSavingAndIsFixedOnlyByAManifest() throws {
    let (run, saved) = (try recording(precise), scratch.path + "/saved.json")
    _ = Tool(["analyze", run, "--app", try app(manifest(declaring: [])), "-o", saved])
    let merged = try Tool(["report", saved, "--strict", "--format", "json"]).report()
    let finding = try #require(merged.findings.first { $0.rule == .undeclaredData })
    #expect(finding.id == "undeclared-data:api.mixpanel.com:location")
    #expect(finding.severity == .error && finding.sdk == "Mixpanel" && merged.outcome == .fail)
    #expect(try analyze(run, "--baseline", saved).changes?.notRechecked.map(\.id) == [finding.id])
    let mended = try app(manifest(declaring: ["PreciseLocation"]))
    #expect(
      try analyze(run, "--app", mended, "--baseline", saved).changes?.fixed.map(\.id) == [
        finding.id
      ])
  }

  @Test(arguments: [
    "table": "in cleartext: idfa; under TLS: idfa, location; sent but not declared: location",
    "markdown": "| `Mixpanel` | **cleartext and TLS**, declared | TLS, **not declared** |",
    "html": ">not declared<", "json": #""isDeclared": false"#,
  ])
  func showsTheMatrix(format: String, text: String) throws {
    let run = try scratch.har(
      "run.har", HAREntry(url: "https://api.mixpanel.com/?\(precise)&idfa=\(Sample.uuid)"),
      HAREntry(url: "http://api.mixpanel.com/?idfa=\(Sample.uuid)"))
    let build = try app(manifest(declaring: ["DeviceID"]))
    #expect(Tool(["analyze", run, "--app", build, "--format", format]).output.contains(text))
  }

  @Test(
    arguments: [
      ("UserDefaults", "<array><string>CA92.1</string></array>", nil),
      ("UserDefaults", "<array><string>35F9.1</string></array>", "'35F9.1' is not a reason"),
      ("UserDefaults", "<array/>", "is empty"),
      ("UserDefaults", "<string>CA92.1</string>", "no array of strings"),
      ("Defaults", "<array><string>CA92.1</string></array>", "is not a category"),
    ] as [(String, String, String?)])
  func lintsRequiredReasons(category: String, reasons: String, fault: String?) throws {
    let item =
      "<key>NSPrivacyAccessedAPIType</key><string>NSPrivacyAccessedAPICategory\(category)</string>"
      + "<key>NSPrivacyAccessedAPITypeReasons</key>\(reasons)"
    let found = try lint("<key>NSPrivacyAccessedAPITypes</key><array><dict>\(item)</dict></array>")
    #expect(found.map { $0.message.contains(fault ?? "") } == (fault == nil ? [] : [true]))
  }

  @Test(arguments: [
    "<key>NSPrivacyAccessedAPITypes</key><array/>": Finding.Severity.note,
    "<key>NSPrivacyAccessedAPITypes</key><array><dict/></array>": .warning,
    "<key>NSPrivacyTracing</key><false/>": .warning,
  ])
  func lintsTheTopOfAManifest(content: String, severity: Finding.Severity) throws {
    #expect(try lint(content).map(\.severity) == [severity])
  }

  private func lint(_ content: String) throws -> [Finding] {
    try Tool(["lint", app(xmlPlist(content)), "--format", "json"]).report().findings
      .filter { $0.rule == .privacyManifest }
  }
}
