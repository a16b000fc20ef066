import ATSCapFacts
import ATSCapFindings
import Foundation
import Testing

/// Ways round `--strict`.
@Suite struct StrictTests {
  private let scratch: Scratch

  init() throws {
    scratch = try Scratch()
  }

  private func plist(_ name: String, root: String = "", key: String = "", value: String) throws
    -> String
  {
    try scratch.write(
      name,
      xmlPlist(
        "<key>NSAppTransportSecurity\(root)</key><dict><key>NSAllowsArbitraryLoads\(key)</key>\(value)</dict>"
      ))
  }

  @Test(arguments: [
    ("~iphone", "", "<true/>", 1), ("", "~ipad", "<true/>", 1), ("~iphone", "", "<false/>", 0),
    ("", "", "<string>$(ALLOW_HTTP)</string>", 1),
  ])
  func aKeyThatMayBeInForceIsForbidden(root: String, key: String, value: String, status: Int32)
    throws
  {
    let path = try plist("Info.plist", root: root, key: key, value: value)
    #expect(Tool("lint", path, "--strict").status == status)
    let saved = try scratch.write("saved.json", Tool("lint", path, "--format", "json").output)
    #expect(Tool("report", saved).status == 0 && Tool("report", saved, "--strict").status == status)
  }

  @Test func everyMergedPolicyIsHeldToIt() throws {
    let reports = try ["<false/>", "<true/>"].enumerated().map { index, value in
      let output = Tool("lint", try plist("Info.plist", value: value), "--format", "json").output
      return try scratch.write("\(index).json", output)
    }
    #expect(Tool(["report", "--strict"] + reports).status == 1)
    #expect(Tool(["report", "--strict"] + reports.reversed()).status == 1)
  }

  @Test func aPasswordThatTheTeamDeclaredMayNotReachATracker() throws {
    let config = try scratch.write("atscap.json", #"{"knownValues": {"password": "plumharbor"}}"#)
    let file = try scratch.har(
      "run.har", HAREntry(url: "https://api.mixpanel.com/t", body: "x=plumharbor"))
    let run = Tool("analyze", file, "--config", config, "--strict")
    #expect(run.status == 1 && run.output.contains("stop sending it"))
    #expect(Tool("analyze", file, "--config", config).status == 0)
  }

  @Test func anSDKThatOnlyTheBuildShowsIsNew() throws {
    let builds = "\(projectRoot)/Tests/ATSCapTests/Fixtures/builds"
    func lint(_ name: String, _ options: String...) -> Tool {
      Tool(["lint", "\(builds)/\(name)", "--format", "json", "--strict"] + options)
    }
    let without = try scratch.write("without.json", lint("fat.zip").output)
    let with = try scratch.write("with.json", lint("static-sdk.zip").output)
    #expect(
      try lint("static-sdk.zip", "--baseline", without).report().changes?.newSDKs.isEmpty == false)
    #expect(try lint("static-sdk.zip", "--baseline", with).report().changes?.newSDKs == [])
  }

  @Test(arguments: [
    (#", "sdk": "Mixpanel 4.2""#, "Did you mean Mixpanel?"), ("", "Give it a host"),
  ])
  func aWaiverThatMissesSaysWhy(scope: String, hint: String) throws {
    let config = try scratch.write(
      "atscap.json", #"{"waivers": [{"rule": "blocked", "reason": "r"\#(scope)}]}"#)
    let file = try scratch.har("run.har", HAREntry(url: "http://api.mixpanel.com/"))
    #expect(try analyze(file, "--config", config).notices.contains { $0.contains(hint) })
  }
}
