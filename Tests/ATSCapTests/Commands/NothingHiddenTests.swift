import ATSCapFacts
import Foundation
import Testing

/// Ways in which traffic could drop out of a run unnoticed.
@Suite struct NothingHiddenTests {
  let scratch: Scratch
  let app = ["--app", sample("ShopDemo.app")]

  init() throws {
    scratch = try Scratch()
  }

  func har(_ hosts: [String], agent: String = "") throws -> String {
    let entries = hosts.map {
      #"{"request": {"url": "http://\#($0)/", "headers": [{"name": "User-Agent", "value": "\#(agent)"}]}}"#
    }
    return try scratch.write(
      "run.har", #"{"log": {"entries": [\#(entries.joined(separator: ","))]}}"#)
  }

  /// The team's host vouches for the name on every host, and an SDK's only on its own.
  @Test(arguments: ["api.example.com", "in.metrics.example"])
  func theAppsOwnHostsOutweighAStrangeUserAgent(host: String) throws {
    let file = try har(
      [host, "news.example.org"], agent: "Storefront/4 CFNetwork/3826 Darwin/24.6.0")
    let report = try Tool(["analyze", file, "--format", "json"] + app).report()
    let judged = report.hosts.map(\.host.description)
    #expect(judged == (host == "api.example.com" ? [host, "news.example.org"] : [host]))
    #expect(report.setAside.count == 2 - judged.count)
  }

  @Test(arguments: ["tuesday.pcap.xz", "wednesday.zip"])
  func aFolderNamesTheArchivesItCannotRead(name: String) throws {
    _ = try har(["a.example"])
    try scratch.write(name, [0xFD, 0x37, 0x7A, 0x58])
    #expect(
      try analyze(scratch.path).warnings.contains {
        $0.message.contains("\(name) could not be read")
      }
    )
  }

  @Test func anEmptyRecordingPrunesNothingAndSaysSo() throws {
    let run = Tool(["suggest", try har([]), "--prune"] + app)
    #expect(run.errors.contains("holds no packets"))
    #expect(run.output.contains("<key>legacy.example.com</key>"))
    #expect(run.output.contains("none of the app's traffic"))
  }

  @Test func aFilterThatLeavesNothingIsNamed() throws {
    let report = try Tool(
      ["analyze", sample("run-2.pcapng"), "--device", "192.0.2.99", "--format", "json"] + app
    ).report()
    #expect(report.outcome == .inconclusive)
    #expect(report.warnings.map { $0.message.contains("no flow is left by --device") } == [true])
    #expect(!report.findings.contains { $0.rule == .unusedException })
  }

  @Test(arguments: ["134744072", "0x08080808"])
  func aBareNumberIsNoLocalHost(host: String) {
    #expect(Tool("explain", "http://\(host)/").output.hasPrefix("blocked"))
  }

  @Test func aSuggestionNamesTheCleartextThatItSetAside() throws {
    let file = try har(["news.example.org"], agent: "Argo/4 CFNetwork/3826 Darwin/24.6.0")
    let run = Tool(["suggest", file] + app)
    #expect(
      run.output.contains("set aside on a guess (1): news.example.org")
        && run.errors.contains("--all"))
  }

  @Test func theProbeCommandRepeatsTheOptionsThatItNeeds() throws {
    let file = try scratch.har("run.har", HAREntry(url: "https://a.example/"))
    let options = ["--trust", sample("root.pem"), "--process", "Shop"]
    let report = Tool(["analyze", file, "--format", "markdown"] + options).output
    #expect(report.contains(options.joined(separator: " ") + " -o probe.pcapng"))
  }

  @Test func theProbeCommandNamesEachFolderOfManyRecordings() throws {
    let files = try ["a/1", "a/2", "a/3", "b/1"].map {
      try scratch.har($0 + ".har", HAREntry(url: "https://a.example/"))
    }
    let report = Tool(["analyze", "--format", "markdown"] + files).output
    #expect(report.contains("atscap probe \(scratch.path)/a/ \(scratch.path)/b/ -o"))
  }

  @Test func aLogWithISOTimesStillNamesItsProcess() throws {
    func status(of process: String) throws -> Int32 {
      let line =
        "2026-10-12T14:05:06.123+02:00 \(process)[732:9001] Error Domain=NSURLErrorDomain Code=-1022"
      return Tool(["analyze", "--log", try scratch.write("run.log", line)] + app).status
    }
    #expect(try status(of: "ShopDemo") == 1 && status(of: "News") == 3)
  }
}
