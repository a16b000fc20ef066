import ATSCapAssessment
import ATSCapCaptureFile
import ATSCapDocuments
import ATSCapFacts
import ATSCapFindings
import ATSCapKit
import ATSCapPolicy
import Foundation
import Testing

/// What `analyze` and `suggest` make of a probe.
@Suite struct ProbeEvidenceTests {
  private let host = "api.example.com"
  private let url = "https://api.example.com/"
  private let run: ProbeRun

  init() throws {
    run = try ProbeRun()
  }

  @Test func aProbeFillsOnlyTheCellsThatWereUnknown() throws {
    run.serve(host)
    let recording = try run.capture(.tls(host))
    let row = try run.row(of: host, in: recording)
    #expect(row.verdict == .pass && row.flowCount == 1)
    #expect(Set(row.checks.filter(\.value.isFromProbe).keys) == [.keySize, .signatureHash, .trust])
    #expect(try Schema().faults(in: Node(jsonText: run.analyze(recording).output)) == [])
    var analysis = Analysis(captures: [recording])
    (analysis.probes, analysis.trustedRoots) = ([run.file], [run.scratch.path + "/root.pem"])
    #expect(try analysis.run().host(host)?.verdict == .pass)
  }

  @Test(arguments: [
    ("table", "ok^"), ("table", "^ = from the probe of 20"), ("markdown", "| ok^ |"),
    ("html", "(from a probe)"), ("csv", "keySize; signatureHash; trust"),
    ("junit", "Trust: from the probe of 20"), ("sarif", #""probedChecks""#),
  ])
  func everyFormatSaysSoEvenAfterAMerge(format: String, mark: String) throws {
    run.serve(host)
    let recording = try run.capture(.tls(host))
    run.probe(recording)
    let saved = try [run.analyze(recording), Tool("analyze", recording, "--format", "json")]
      .enumerated().map { try run.scratch.write("\($0).json", $1.output) }
    #expect(run.analyze(recording, as: format).output.contains(mark))
    for order in [saved, saved.reversed()] {
      #expect(Tool(["report", "--format", format] + order).output.contains(mark))
    }
    #expect(!Tool("report", saved[1], "--format", format).output.contains(mark))
  }

  @Test func aDefectThatOnlyTheProbeShowsCountsAndIsDated() throws {
    run.serve(host, .init(days: -60 ... -1))
    let recording = try run.capture(.tls(host))
    run.probe(recording)
    let saved = try run.scratch.write("saved.json", run.analyze(recording).output)
    let report = try Tool("report", saved, "--format", "json").report()
    let row = try report.row(of: host)
    #expect(row.defects == [.expired] && row.shortfalls.map(\.acceptedBadCertificate) == [false])
    let day = try #require(row.probe?.time?.day)
    let finding = try #require(report.findings.first { $0.rule == .blocked })
    #expect(finding.message.contains("of probe.pcapng, probed on \(day)"))
  }

  @Test(
    arguments: [("expired", [.expired]), ("tls10", [.tlsVersion]), ("rsa-key-exchange", [])]
      as [(String, [Defect])])
  func aSoundProbeExcusesOnlyASuiteFromAWiderOffer(name: String, left: [Defect]) throws {
    run.options += ["--trust", lab("root.pem")]
    let recording = lab(name + ".pcap")
    let recorded = try #require(try ATSCapTests.analyze(recording).hosts.first)
    let host = recorded.host.description
    run.serve(host)
    run.probe("https://\(host):\(recorded.examples.first?.port ?? 0)")
    let row = try run.analyze(recording).report().row(of: host)
    #expect(row.defects == left && row.verdict == (left.isEmpty ? .pass : .blocked))
    #expect(row.probe != nil && !row.caveats.contains(.known(.widerOffer)))
  }

  @Test func aProbeThatMeetsTheSameSuiteRemovesTheDoubt() throws {
    run.options += ["--trust", lab("root.pem")]
    let recording = lab("rsa-key-exchange.pcap")
    let host = try #require(try ATSCapTests.analyze(recording).hosts.first).host.description
    run.serve(host, .init(version: .tls12, suites: "AES128-SHA"))
    let row = try run.row(of: host, in: recording)
    #expect(row.shortfalls.map(\.first.origin) == [.packets] && row.caveats.isEmpty)
  }

  @Test func aCertificateThatTheAppRefusedStaysInDoubt() throws {
    run.serve(host)
    let refusal = Conversation(to: "203.0.113.9:443")
      .client(.record(22, TestHello(host).message)).server(.record(22, .serverHello(.tls13)))
      .client(.record(23, .filler(19)))
    let row = try run.row(of: host, in: run.capture(refusal))
    #expect(row.verdict == .unverified && row.allBlindSpots == [.known(.refusedByClient)])
  }

  @Test(
    arguments: [
      ([], .probeTimedOut), (.record(21, [2, 40]), .probeRefused), (.response(400), .probeNotTLS),
    ] as [([UInt8], BlindSpot)])
  func noAnswerLeavesTheHostUnverifiedWithTheReason(reply: [UInt8], reason: BlindSpot) throws {
    run.route(host, to: LoopbackServer(reply: { _ in reply }))
    let recording = try run.har(url)
    run.probe(recording, "--timeout", reply.isEmpty ? "0.2" : "30")
    let row = try run.analyze(recording).report().row(of: host)
    #expect(row.verdict == .unverified && row.allBlindSpots == [.known(reason)])
  }

  @Test func aPassOnOnePortDoesNotStandForAnother() throws {
    run.serve(host, port: "443")
    let recording = try run.har(url, "https://\(host):8443/")
    #expect(try run.row(of: host, in: recording).allBlindSpots == [.known(.probeRefused)])
    run.probe(url)
    #expect(try run.analyze(recording).report().row(of: host).verdict == .unverified)
    run.serve(host, port: "8443")
    #expect(try run.row(of: host, in: recording).verdict == .pass)
  }

  @Test func httpsThatWorksIsAdvisedAheadOfAnException() throws {
    run.serve("good.example.com")
    run.serve("stale.example.com", .init(days: -60 ... -1))
    let recording = try run.har(
      "http://good.example.com/", "http://stale.example.com/", "http://none.example.com/")
    #expect(run.probe(recording).status == 0)
    let report = try run.analyze(recording).report()
    #expect(report.hosts.map(\.httpsWorks) == [true, false, false])
    #expect(report.hosts.allSatisfy { $0.defects == [.cleartext] })
    let advice =
      "HTTPS answers here: change the URL to https://good.example.com/ (only the handshake"
    let advised = report.findings.filter { $0.message.hasPrefix(advice) }.map(\.rule)
    #expect(advised == [.known(.missingException), .known(.httpsAvailable)])
    let suggestion = Tool(["suggest", recording, "--probe", run.file] + run.options)
    #expect(suggestion.errors.contains(advice) && suggestion.output.contains(advice))
    #expect(!suggestion.output.contains("https://stale"))
  }

  @Test(arguments: [("mitmproxy", 1, true), ("Gateway CA", 3, true), ("Staging CA", 2, false)])
  func aProxyIsRecognised(issuer: String, domains: Int, isProxy: Bool) throws {
    let authority = TestAuthority(name: issuer)
    let hosts = ["example.com", "example.net", "example.org"].prefix(domains)
    for host in hosts { run.serve(host, .init(authority: authority)) }
    let recording = try run.scratch.write("run.har", harText(of: hosts.map { "https://\($0)/" }))
    run.probe(recording)
    let report = try run.analyze(recording).report()
    #expect(report.hosts.map(\.verdict) == hosts.map { _ in isProxy ? .unverified : .blocked })
    #expect(report.warnings.contains { $0.kind == .intercepted } == isProxy)
  }

  @Test(arguments: [true, false]) func aTrustedIssuerIsAProxyIfItUsesOneKey(usesOneKey: Bool) throws
  {
    let key = usesOneKey ? TestAuthority.newKey(isRSA: false) : nil
    let hosts = ["example.com", "example.net", "example.org"]
    for host in hosts { run.serve(host, .init(key: key)) }
    let report = try run.probe("https://\(hosts[0])", "https://\(hosts[1])", "https://\(hosts[2])")
      .report()
    #expect(report.hosts.map(\.verdict) == hosts.map { _ in usesOneKey ? .unverified : .pass })
  }

  @Test func aProbeIsNeverTheAppsTraffic() throws {
    run.serve(host)
    #expect(run.probe(url).status == 0)
    #expect(Tool("analyze", run.file).errors.contains("this file with --probe"))
    #expect(Tool("flows", run.file).output.contains(host))
    let empty = try run.capture()
    let inFolder = try ATSCapTests.analyze(run.scratch.path)
    #expect(inFolder.outcome == .inconclusive && inFolder.captures.map(\.name) == [empty])
    #expect(inFolder.warnings.contains { $0.kind == .probeAsCapture })
    let used = try run.analyze(run.scratch.path).report()
    #expect(used.outcome == .inconclusive && used.hosts.isEmpty)
    #expect(!used.warnings.contains { $0.kind == .probeAsCapture })
    let joined =
      try Data(contentsOf: URL(filePath: empty)) + Data(contentsOf: URL(filePath: run.file))
    #expect(try ATSCapTests.analyze(run.scratch.write("joined", joined)).hosts.isEmpty)
  }

  @Test func aFileThatIsNoWholeProbeIsRefused() throws {
    run.serve(host)
    run.probe(url)
    let (recording, whole) = (try run.har(url), try Data(contentsOf: URL(filePath: run.file)))
    let files: [(Data, String)] = [
      (whole.dropLast(9), "cut short"), (whole + whole, "several probes"),
      (Data(TestCapture(.tls(host)).pcapng()), "not a probe"),
      (Data(harText(of: []).utf8), "not a probe"),
    ]
    for (bytes, cause) in files {
      try run.scratch.write("probe.pcapng", bytes)
      let tool = run.analyze(recording)
      #expect(tool.status == 2 && tool.errors.contains(cause))
    }
  }

  @Test(arguments: [0, 1]) func theTargetsOfAFileAreBounded(excess: Int) throws {
    let notes = (0..<ProbeTarget.limit + excess).map {
      "target=h\($0).example.com:443 ending=unresolved time=0 ports= later=1"
    }
    var writer = CaptureWriter(application: ProbeNote.application.description, comments: notes)
    try run.scratch.write("probe.pcapng", writer.takeBytes())
    #expect(run.analyze(try run.har(url)).errors.contains("the limit for a probe") == (excess > 0))
  }
}
