import ATSCapKit
import Foundation
import Testing

@Suite struct LibraryTests {
  func analysis(of run: String) -> Analysis {
    var analysis = Analysis(captures: [sample(run)], app: sample("ShopDemo.app"))
    analysis.trustedRoots = [sample("root.pem")]
    analysis.configuration = sample("atscap.json")
    return analysis
  }

  @Test func givesTheMatrixAndTheFindings() throws {
    let result = try analysis(of: "run-2.pcapng").run()
    #expect(result.outcome == .fail)
    let host = try #require(result.host("IN.metrics.example"))
    #expect(host.verdict == .blocked)
    #expect(host.defects == ["cleartext"])
    #expect(host.leaks == ["idfa", "location"])
    #expect(host.sdk == "TallySDK")
    #expect(result.host("absent.example") == nil)
    #expect(result.findings.contains { $0.id == "leak:in.metrics.example:idfa" && $0.isNew })
    #expect("\(result)".contains("in.metrics.example"))
  }

  @Test func itsJSONServesAsABaseline() throws {
    let scratch = try Scratch()
    var again = analysis(of: "run-2.pcapng")
    again.baseline = try scratch.write("last.json", try again.run().json)
    again.failsOnWarnings = true
    let result = try again.run()
    #expect(result.outcome == .pass)
    #expect(!result.findings.contains { $0.isNew })
  }

  @Test(arguments: [[], ["absent.pcap"]])
  func anUnusableInputThrows(captures: [String]) {
    let error = #expect(throws: AnalysisError.self) { try Analysis(captures: captures).run() }
    #expect(error?.subject == (captures.first ?? "captures"))
  }
}
