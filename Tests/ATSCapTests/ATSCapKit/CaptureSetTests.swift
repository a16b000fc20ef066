import Foundation
import Testing

@testable import ATSCapKit

/// Folders, several captures, and one large capture.
@Suite struct CaptureSetTests {
  let scratch: Scratch

  init() throws {
    scratch = try Scratch()
  }

  func bytes(_ path: String) throws -> Data { try Data(contentsOf: URL(fileURLWithPath: path)) }

  @Test func aFolderGivesItsCapturesInNaturalOrder() throws {
    let capture = try bytes(lab("http-get.pcap"))
    for name in ["run.pcap10", "run.pcap2", "run.pcap", "more/no extension", ".hidden.pcap"] {
      try scratch.write(name, capture)
    }
    try scratch.write("notes.pcap", "Tuesday's run")
    try scratch.write("last.json", Tool("analyze", lab("http-get.pcap"), "--format", "json").output)
    try FileManager.default.createSymbolicLink(
      atPath: scratch.path + "/loop", withDestinationPath: scratch.path)
    let report = try analyze(scratch.path)
    let passedOver = report.warnings.filter { $0.kind == .known(.damagedInput) }.map(\.message)
    #expect(
      passedOver.map { $0.contains("/notes.pcap could not be read: not a capture") } == [true])
    let names = report.captures.map { $0.name.dropFirst(scratch.path.count + 1) }
    #expect(names == [".hidden.pcap", "more/no extension", "run.pcap", "run.pcap2", "run.pcap10"])
  }

  @Test func anyNumberOfJobsGivesTheSameBytes() {
    let outputs = ["1", "2", "7"].map {
      Tool("analyze", lab(""), "--trust", lab("root.pem"), "--format", "json", "--jobs", $0).output
    }
    #expect(outputs[0].contains("websocket.lab.example.com"))
    #expect(Set(outputs).count == 1)
  }

  @Test(arguments: ["root.der", "bom.pem", "indented.pem", "two.pem"])
  func rootsAreReadHoweverTheyWereSaved(name: String) throws {
    let pem = try String(contentsOfFile: lab("root.pem"), encoding: .utf8)
    let lines = pem.split(separator: "\n")
    let forms = [
      "root.der": Data(base64Encoded: lines.filter { !$0.hasPrefix("-") }.joined()),
      "bom.pem": Data(("\u{FEFF}" + lines.joined(separator: "\r\n")).utf8),
      "indented.pem": Data(("root: |\n" + lines.map { "  \($0)\n" }.joined()).utf8),
      "two.pem": try bytes(sample("root.pem")) + Data(pem.utf8),
    ]
    let path = try scratch.write(name, try #require(forms[name] ?? nil))
    #expect(
      try analyze(lab("tls12-rsa-good.pcap"), "--trust", path).hosts.map(\.verdict) == [.pass])
  }

  /// The sample, with blocks of a type for local use after it, is large enough to be read as two shards.
  @Test func shardsFindWhatOneReaderFinds() throws {
    let length = UInt32(1 << 20)
    let words =
      [UInt32(0x8000_0002), length] + [UInt32](repeating: 0, count: Int(length) / 4 - 3) + [length]
    let filler = words.withUnsafeBytes { Data($0) }
    let original = try bytes(sample("run-2.pcapng"))
    let options = Array(TableTests.story.dropFirst()) + ["--format", "json"]
    let path = try scratch.write("run.pcapng", original)
    let whole = Tool(["analyze", path] + options).output
    let padding = repeatElement(filler, count: RecordingReader.splittingSize >> 20).reduce(
      into: Data()
    ) { $0 += $1 }
    try (original + padding).write(to: URL(fileURLWithPath: path))
    #expect(whole.contains("in.metrics.example"))
    for jobs in ["1", "2"] {
      #expect(Tool(["analyze", path, "--jobs", jobs] + options).output == whole)
    }
  }

  @Test func aNewerReportIsRefusedClearly() throws {
    let run = Tool("report", try scratch.write("new.json", #"{"schemaVersion": 2, "matrix": []}"#))
    #expect(run.status == 2)
    #expect(
      run.errors.contains("new.json: its schemaVersion is 2")
        && run.errors.contains("upgrade atscap"))
  }

  @Test func aDamagedReportNamesThePlace() throws {
    let saved = Tool("analyze", lab("http-get.pcap"), "--format", "json").output
    let run = Tool(
      "report",
      try scratch.write(
        "odd.json", saved.replacing(#""flowCount": 1,"#, with: #""flowCount": "one","#)))
    #expect(run.status == 2)
    #expect(run.errors.contains("captures[0].flowCount"))
  }
}
