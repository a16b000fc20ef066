import ATSCapReporting
import Foundation
import Testing

@Suite struct TableTests {
  static let story = [
    sample("run-2.pcapng"), "--app", sample("ShopDemo.app"), "--trust", sample("root.pem"),
    "--config", sample("atscap.json"),
  ]

  @Test func colourIsOnlyAddedToThePlainText() throws {
    let report = try Tool(["analyze", "--format", "json"] + Self.story).report()
    let (plain, coloured) = (
      ReportFormat.table.render(report), ReportFormat.table.render(report, inColor: true)
    )
    #expect(plain != coloured)
    #expect(coloured.replacing(/\u{1B}\[[0-9;]*m/, with: "") == plain)
  }

  @Test func theWorstHostsComeFirst() throws {
    let verdicts = try Tool(["analyze", "--format", "json"] + Self.story).report().hosts.map(
      \.verdict)
    #expect(verdicts == verdicts.sorted())
    #expect(Set(verdicts).count == 5)
  }

  @Test func longHostsKeepTheMatrixWithinAHundredColumns() throws {
    let hosts = [
      "a.example", String(repeating: "b", count: 28) + ".example",
      String(repeating: "c", count: 60) + ".example",
    ]
    let entries = hosts.map { #"{"request": {"url": "http://\#($0)/"}}"# }.joined(separator: ",")
    let scratch = try Scratch()
    let output = Tool(
      "analyze", try scratch.write("run.har", #"{"log": {"entries": [\#(entries)]}}"#)
    ).output
    let matrix = try #require(output.split(separator: "\n\n").first { $0.hasPrefix("HOST") }).split(
      separator: "\n")
    #expect(matrix.allSatisfy { $0.count <= 100 })
    #expect(hosts.allSatisfy { host in matrix.contains { $0.hasPrefix(host) } })
    #expect(
      Set(matrix.compactMap { $0.firstRange(of: "blocked")?.lowerBound.utf16Offset(in: $0) }).count
        == 1)
  }

  @Test func manyTLS13HostsShareOneLineOfExplanation() {
    let names = ["tls13-good", "tls13-chacha20", "tls13-expired", "h2-tls13", "quic-h3"]
    let output = Tool(["analyze"] + names.map { lab($0 + ".pcap") }).output
    #expect(output.ranges(of: "TLS 1.3 encrypts the certificate").count == 1)
    #expect(output.contains("(5 hosts)"))
  }

  @Test func flowsShowsEvidenceAndMasksNothing() throws {
    let run = Tool("flows", lab("leak-idfa-query.pcap"), lab("tls12-rsa-good.pcap"))
    #expect(run.status == 0)
    for text in [
      "8A41C7E3-52D9-4B06-9F1E-C3D75A20B684", "TLS_ECDHE_RSA_WITH_AES_128_GCM_SHA256", "JA4 t13d",
      "2 flows.",
    ] {
      #expect(run.output.contains(text))
    }
  }

  @Test func revealShowsWhatIsMaskedOtherwise() {
    let idfa = "8A41C7E3-52D9-4B06-9F1E-C3D75A20B684"
    #expect(Tool("analyze", lab("leak-idfa-query.pcap"), "--reveal").output.contains(idfa))
    #expect(!Tool("analyze", lab("leak-idfa-query.pcap")).output.contains(idfa))
  }
}
