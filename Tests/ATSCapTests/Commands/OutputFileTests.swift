import Foundation
import Testing

@testable import ATSCapCommands

@Suite struct OutputFileTests {
  let scratch: Scratch
  let capture = lab("http-get.pcap")

  init() throws {
    scratch = try Scratch()
  }

  var files: [String] {
    ((try? FileManager.default.contentsOfDirectory(atPath: scratch.path)) ?? []).sorted()
  }

  @Test func oneRunWritesEachFormatThatAnExtensionNames() throws {
    let formats = [
      "r.csv": "csv", "r.HTML": "html", "r.json": "json", "r.sarif.json": "sarif", "r.txt": "table",
    ]
    let run = Tool(
      ["analyze", capture] + formats.keys.flatMap { ["-o", "\(scratch.path)/\($0)"] })
    #expect(run.status == 1)
    #expect(files == formats.keys.sorted())
    for (name, format) in formats {
      let written = try String(contentsOfFile: "\(scratch.path)/\(name)", encoding: .utf8)
      #expect(written == Tool("analyze", capture, "--format", format).output)
    }
  }

  @Test(arguments: [0o600, 0o664]) func aReplacedReportKeepsItsMode(mode: Int) throws {
    let path = try scratch.write("r.json", "old")
    try FileManager.default.setAttributes([.posixPermissions: mode], ofItemAtPath: path)
    #expect(Tool("analyze", capture, "-o", path).status == 1)
    let attributes = try FileManager.default.attributesOfItem(atPath: path)
    #expect(attributes[.posixPermissions] as? Int == mode)
    #expect(try String(contentsOfFile: path, encoding: .utf8).hasPrefix("{"))
  }

  @Test func anOutputNeverOverwritesAnInput() throws {
    let baseline = try scratch.write(
      "last.json", Tool("analyze", capture, "--format", "json").output)
    let inApp = try scratch.write("Shop.app/config.json", "{}")
    try scratch.write(
      "Shop.app/Info.plist", try Data(contentsOf: URL(fileURLWithPath: lab("tls10.plist"))))
    try FileManager.default.createSymbolicLink(
      atPath: scratch.path + "/link.json", withDestinationPath: baseline)
    let before = FileManager.default.contents(atPath: baseline)
    for arguments in [
      ["analyze", capture, "--baseline", baseline, "-o", baseline],
      ["report", baseline, "-o", scratch.path + "/link.json"],
      ["lint", scratch.path + "/Shop.app", "-o", inApp],
    ] {
      let run = Tool(arguments)
      #expect(run.status == 2)
      #expect(run.errors.contains("would overwrite the input"))
    }
    #expect(FileManager.default.contents(atPath: baseline) == before)
  }

  @Test(arguments: [("absent/r.json", "its folder does not exist"), ("r.pdf", "names no format")])
  func aBadOutputPathStopsTheRunBeforeAnyFileIsWritten(name: String, cause: String) {
    let run = Tool(
      "analyze", capture, "-o", scratch.path + "/good.json", "-o", "\(scratch.path)/\(name)")
    #expect(run.status == 2)
    #expect(run.errors.contains(cause))
    #expect(files == [])
  }

  @Test func aLinkIsWrittenThrough() throws {
    let target = try scratch.write("real.json", "old")
    try FileManager.default.createSymbolicLink(
      atPath: scratch.path + "/link.json", withDestinationPath: target)
    let run = Tool("analyze", capture, "--format", "json", "-o", scratch.path + "/link.json")
    #expect(try String(contentsOfFile: target, encoding: .utf8) == run.output)
  }

  @Test func filesAreWholeEvenIfStandardOutputFails() throws {
    let path = scratch.path + "/r.json"
    let status = run(
      ["analyze", capture, "-o", path], on: Console(output: { _ in EPIPE }, errors: { _ in }))
    #expect(status == 2)
    #expect(
      try String(contentsOfFile: path, encoding: .utf8)
        == Tool("analyze", capture, "--format", "json").output)
    #expect(files == ["r.json"])
  }
}
