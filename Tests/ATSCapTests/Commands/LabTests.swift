import Foundation
import Testing

/// One entry of the lab's cases.json.
struct LabCase: Decodable, CustomTestStringConvertible {
  struct Host: Decodable {
    var verdict: String
    var defects: [String]?
    var leaks: [String]?
  }

  struct Finding: Decodable {
    var rule: String
    var host: String
  }

  var name: String
  var args: [String]
  var exit: [Int32]
  var hosts: [String: Host]
  var findings: [Finding]?
  var says: [String]?
  var neverSays: [String]?

  var testDescription: String { name }

  static func all() throws -> [LabCase] {
    try JSONDecoder().decode(
      [LabCase].self, from: Data(contentsOf: URL(fileURLWithPath: lab("cases.json"))))
  }
}

@Test(arguments: try LabCase.all())
func aLabRecordingGetsItsVerdict(expected: LabCase) throws {
  let run = Tool(expected.args.map { $0.contains(".") ? lab($0) : $0 })
  let report = try run.report()
  #expect(expected.exit.contains(run.status))
  #expect(Set(report.hosts.map(\.host.description)) == Set(expected.hosts.keys))
  for row in report.hosts {
    let host = try #require(expected.hosts[row.host.description])
    #expect(row.verdict.rawValue == host.verdict)
    if let defects = host.defects { #expect(row.defects.map(\.rawValue).sorted() == defects) }
    if let leaks = host.leaks { #expect(row.leaks.map(\.kind.rawValue) == leaks) }
  }
  for finding in expected.findings ?? [] {
    #expect(
      report.findings.contains { $0.rule.rawValue == finding.rule && $0.host == finding.host })
  }
  for text in expected.says ?? [] { #expect(run.output.contains(text)) }
  for text in expected.neverSays ?? [] { #expect(!run.output.contains(text)) }
}
