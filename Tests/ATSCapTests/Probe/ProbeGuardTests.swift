import ATSCapFacts
import Foundation
import Testing

/// Where a probe would connect. Every run here is a dry one.
@Suite struct ProbeGuardTests {
  private struct Listing: Decodable {
    struct Entry: Decodable {
      let host: String
      let port: Int?
      let connectTo: String?
      let reason: String?
    }

    let targets: [Entry]
    let skipped: [Entry]

    var names: [String] { targets.map { "\($0.host):\($0.port ?? 0)" } }
    var reasons: [String?] { skipped.map(\.reason) }
  }

  private func listing(_ arguments: [String]) throws -> Listing {
    let tool = Tool(["probe", "--dry-run", "--format", "json"] + arguments)
    #expect(tool.status == 0)
    return try JSONDecoder().decode(Listing.self, from: Data(tool.output.utf8))
  }

  private func listing(of urls: [String], _ options: String...) throws -> Listing {
    let scratch = try Scratch()
    defer { withExtendedLifetime(scratch) {} }
    return try listing([scratch.write("run.har", harText(of: urls))] + options)
  }

  @Test(arguments: [
    (
      "local-name", ["localhost", "nas.", "a.localhost", "printer.local.", "db.internal", "tv.lan"]
    ),
    (
      "private-address",
      [
        "127.0.0.1", "0.0.0.0", "10.1.2.3", "172.31.255.255", "192.168.7.20", "169.254.7.7",
        "100.64.0.1", "224.0.0.251", "[::1]", "[fe80::1]", "[fd00::1]", "[::ffff:10.0.0.1]",
        "[64:ff9b::10.0.0.1]", "[2002:7f00:1::]",
      ]
    ),
  ])
  func aRecordingLeadsNowherePrivateUnlessTheUserSaysSo(reason: String, hosts: [String]) throws {
    let urls = hosts.map { "https://\($0)/" }
    for guarded in [try listing(of: urls), try listing(of: urls, "--connect-to", ":::8443")] {
      #expect(guarded.targets.isEmpty && guarded.reasons == hosts.map { _ in reason })
    }
    #expect(try listing(of: urls, "--private").targets.count == hosts.count)
    #expect(try listing(of: urls, "--connect-to", "::127.0.0.1:").targets.count == hosts.count)
    #expect(try listing(urls).targets.count == hosts.count)
  }

  @Test func publicNeighboursOfPrivateRangesAreTargets() throws {
    let hosts = [
      "172.32.0.1", "100.128.0.1", "[2001:db8::1]", "[64:ff9b::203.0.113.9]", "lan.example",
    ]
    #expect(try listing(of: hosts.map { "https://\($0)/" }).targets.count == hosts.count)
  }

  @Test func aNameThatIsNoneIsNeverATarget() throws {
    let hosts = [
      "127.1", "0x7f000001", "2130706433", "a..example.com", "a b.example.com", "*.example.com",
    ]
    let found = try listing(of: hosts.map { "https://\($0)/" }, "--private")
    #expect(found.targets.isEmpty && found.reasons == hosts.map { _ in "malformed" })
  }

  @Test func eachRecordedPortIsATargetAndCleartextIsTriedOn443() throws {
    let urls = [
      "https://a.example.com/", "https://a.example.com:8443/", "http://a.example.com/",
      "http://b.example.com:8080/",
    ]
    #expect(
      try listing(of: urls).names == [
        "a.example.com:443", "a.example.com:8443", "b.example.com:443",
      ])
  }

  @Test func theFirstMatchingRouteWins() throws {
    let routes = ["A.example.com:8443:[::1]:1", "a.example.com:::2", "::127.0.0.1:"]
    let found = try listing(
      ["https://a.example.com", "https://a.example.com:8443", "https://b.example.com"]
        + routes.flatMap { ["--connect-to", $0] })
    #expect(found.targets.map(\.connectTo) == ["a.example.com:2", "[::1]:1", "127.0.0.1:443"])
  }

  @Test func onlyTheAppsHostsInDoubtAreTargets() throws {
    let run = try ProbeRun()
    let recording = try run.capture(
      .tls("api.example.com", from: 50_001, process: "Shop"),
      .tls("mail.example.net", from: 50_002, process: "MobileMail"))
    let found = try listing([
      recording, lab("tls12-rsa-good.pcap"), "--process", "Shop", "--private",
    ])
    #expect(found.names == ["api.example.com:443"] && found.reasons == ["set-aside"])
    #expect(try listing([recording, "--all"]).targets.count == 2)
  }

  @Test(arguments: [0, 1]) func theTargetsAreBounded(excess: Int) throws {
    let urls = (1..<ProbeTarget.limit + excess).map { "https://h\($0).example.com/" }
    let found = try listing(of: urls, "https://z.example.com")
    #expect(found.targets.count == ProbeTarget.limit && found.names.last == "z.example.com:443")
    #expect(found.reasons == Array(repeating: "over-limit", count: excess))
  }

  @Test func aDryRunConnectsNowhereAndWritesNothing() throws {
    let run = try ProbeRun()
    let server = run.serve("api.example.com")
    #expect(run.probe("https://api.example.com", "--dry-run").status == 0)
    #expect(server.connectionCount == 0 && !FileManager.default.fileExists(atPath: run.file))
  }
}
