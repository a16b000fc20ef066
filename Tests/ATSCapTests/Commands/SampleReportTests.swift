import Foundation
import Testing

/// `Reports/` must be what atscap makes of `Captures/` today. `make reports` refreshes it.
@Suite struct SampleReportTests {
  /// The reports hold paths from the root of the checkout.
  @Test func theReportsHaveNotDrifted() async {
    await #expect(processExitsWith: .success) {
      #expect(FileManager.default.changeCurrentDirectoryPath(projectRoot))
      let options =
        "--app Captures/ShopDemo.app --trust Captures/root.pem --config Captures/atscap.json --os ios26"
      let second = "analyze Captures/run-2.pcapng --baseline Reports/run-1.json --format"
      let commands = [
        "run-1.json": "analyze Captures/run-1.pcapng --format json",
        "run-1.txt": "analyze Captures/run-1.pcapng",
        "run-2.json": "\(second) json", "run-2.txt": "\(second) table",
        "run-2.html": "\(second) html",
        "run-2.md": "\(second) markdown", "run-2.csv": "\(second) csv",
        "run-2.sarif": "\(second) sarif",
        "run-2.xml": "\(second) junit", "run-2.plist": "suggest Captures/run-2.pcapng",
      ]
      #expect(
        Set(try FileManager.default.contentsOfDirectory(atPath: "Reports")) == Set(commands.keys))
      for (name, command) in commands {
        let output = Tool("\(command) \(options)".split(separator: " ").map(String.init)).output
        let isCurrent = try output == String(contentsOfFile: "Reports/\(name)", encoding: .utf8)
        #expect(isCurrent, "Reports/\(name) is out of date")
      }
    }
  }

  @Test func theREADMEShowsTheMatrixOfTheSample() throws {
    let readme = try String(contentsOfFile: projectRoot + "/README.md", encoding: .utf8)
    let parts = Tool(["analyze"] + TableTests.story).output.split(separator: "\n\n")
    let matrix = try #require(parts.first { $0.hasPrefix("HOST") })
    #expect(readme.contains(matrix))
  }
}
