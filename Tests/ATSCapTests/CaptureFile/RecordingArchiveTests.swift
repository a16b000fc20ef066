import ATSCapFindings
import ATSCapFuzzHarnesses
import Foundation
import Testing

@Suite struct RecordingArchiveTests {
  private let scratch: Scratch
  private let secure = Array(
    #"{"log": {"entries": [{"request": {"url": "https://a.example/"}}]}}"#.utf8)

  init() throws {
    scratch = try Scratch()
  }

  private func archive(_ files: [String: [UInt8]], named name: String = "farm.zip") throws -> String
  {
    try scratch.write(name, zipArchive(bytes: files))
  }

  @Test func itIsReadLikeAFolder() throws {
    let path = try archive([
      "a/charles": Array(try Data(contentsOf: URL(filePath: proxyFile("charles.chlz")))),
      "b/run.pcap": TestCapture(.http("http://b.example/")).pcap(), "c/run.har": secure,
      "c/screen.png": [0x89, 0x50], "__MACOSX/c/._run.har": [0, 5],
    ])
    let report = try analyze(path, "--all")
    #expect(
      report.captures.map(\.name)
        == ["a/charles", "b/run.pcap", "c/run.har"].map { "\(path)/\($0)" })
    #expect(
      report.hosts.count == 6 && !report.findings.contains { $0.rule == .known(.notFullyRead) })
    #expect(try analyze(path + "/b/run.pcap").hosts.map(\.host.description) == ["b.example"])
  }

  @Test(arguments: ["cut.har", "inner.zip"])
  func aRecordingThatCannotBeReadIsNamed(name: String) throws {
    let lost = name == "cut.har" ? secure.dropLast(9) : zipArchive(bytes: ["run.har": secure])[...]
    let run = Tool("analyze", try archive(["good.har": secure, name: Array(lost)]))
    #expect(run.status == 3 && run.output.contains("farm.zip/\(name)"))
  }

  @Test func aWrongChecksumIsNoticed() throws {
    var bytes = zipArchive(bytes: ["run.har": secure])
    bytes[try #require(bytes.firstIndex(of: UInt8(ascii: "x")))] = UInt8(ascii: "y")
    let run = Tool("analyze", try scratch.write("farm.zip", bytes))
    #expect(run.status == 2 && run.errors.contains("damaged"))
  }

  @Test func twoRecordingsOfOneNameAreRefused() throws {
    let bytes = zipArchive(bytes: ["1.har": secure, "2.har": secure])
    let renamed = bytes.replacing(Array("2.har".utf8), with: Array("1.har".utf8))
    let run = Tool("analyze", try scratch.write("farm.zip", renamed))
    #expect(run.status == 2 && run.errors.contains("no name of its own"))
  }

  @Test func anAppGivenByMistakeIsToldWhereToGo() throws {
    let run = Tool("analyze", try archive(["Payload/Shop.app/mock.har": secure], named: "Shop.ipa"))
    #expect(run.status == 2 && run.errors.contains("give an .ipa with --app"))
  }

  @Test func anArchiveWithoutRecordingsCountsOnlyIfItIsNamed() throws {
    let screens = try archive(["screen.png": [0x89, 0x50]])
    try scratch.write("run.har", secure)
    #expect(Tool("analyze", scratch.path).status == 0)
    #expect(Tool("analyze", screens).errors.contains("holds no capture"))
  }

  @Test func aReportDoesNotOverwriteIt() throws {
    let path = try archive(["run.har": secure], named: "farm.json")
    #expect(Tool("analyze", path, "-o", path).errors.contains("would overwrite"))
  }

  @Test(arguments: [("dense-deflate", 1), ("bomb-bzip2", 2), ("bomb-nested", 2)])
  func inflationLimit(name: String, status: Int) {
    let run = Tool("analyze", proxyFile(name + ".zip"))
    #expect(run.status == status && run.errors.contains("1100 times") == (status == 2))
  }

  @Test(arguments: [(10_000, 0), (10_001, 2)])
  func entryLimit(count: Int, status: Int) throws {
    var files = Dictionary(uniqueKeysWithValues: (1..<count).map { ("\($0)/", [UInt8]()) })
    files["run.har"] = secure
    #expect(Tool("analyze", try archive(files)).status == status)
  }
}
