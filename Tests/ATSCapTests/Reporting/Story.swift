import ATSCapDocuments
import ATSCapFindings
import ATSCapReporting
import ATSCapSavedReport
import Foundation
import Testing

/// Reports of the sample app that the tests of every format share.
enum Story: CaseIterable {
  /// The second run against the first, with one finding waived.
  case regression
  /// The first run against the second.
  case recovery
  /// The second run against itself.
  case unchanged
  /// The second run with no app, configuration or baseline.
  case bare
  case lint
  case inconclusive

  static let waiverReason = "The vendor moves to TLS 1.2 in May"

  func report() throws -> Report { try run().report() }

  func text(as format: ReportFormat) throws -> String { format.render(try report()) }

  /// With `--format json`.
  func run() throws -> Tool { try #require(try Self.runs.get()[self]) }

  private static let runs = Result { () throws -> [Story: Tool] in
    let scratch = try Scratch()
    let app = ["--format", "json", "--app", sample("ShopDemo.app"), "--trust", sample("root.pem")]
    func run(_ number: Int, config: String = sample("atscap.json"), _ more: String...) -> Tool {
      Tool(["analyze", sample("run-\(number).pcapng"), "--config", config] + app + more)
    }
    let first = try scratch.write("run-1.json", run(1).output)
    let second = try scratch.write("run-2.json", run(2).output)
    let waivers = """
      {"waivers": [{"rule": "blocked", "host": "coupons.example.net",
                    "reason": "\(waiverReason)", "expires": "2999-05-31"}],
      """
    let settings = try String(contentsOfFile: sample("atscap.json"), encoding: .utf8)
    let waiving = try scratch.write("atscap.json", waivers + settings.dropFirst())
    let empty = try scratch.write("empty.har", #"{"log": {"version": "1.2", "entries": []}}"#)
    return [
      .regression: run(2, config: waiving, "--baseline", first),
      .recovery: run(1, "--baseline", second), .unchanged: run(2, "--baseline", second),
      .bare: Tool("analyze", sample("run-2.pcapng"), "--format", "json"),
      .lint: Tool("lint", sample("ShopDemo.app"), "--format", "json"),
      .inconclusive: Tool(["analyze", empty] + app),
    ]
  }

  /// The regression, with `text` put before every string that is not a word of the schema's own.
  static func report(tainting text: String) throws -> Report {
    let keywords = try Schema().keywords
    let quoted = String(decoding: try JSONEncoder().encode(text), as: UTF8.self).dropLast()
    let json = try regression.run().output.replacing(/"((?:[^"\\]|\\.)*)"(:?)/) { match in
      keywords.contains(String(match.1)) || !match.2.isEmpty
        ? String(match.0) : "\(quoted)\(match.1)\""
    }
    return try JSONDecoder().decode(SavedReport.self, from: Data(json.utf8)).restored
  }

  /// The regression's first row and first new finding, over and over.
  static func report(hostCount: Int) throws -> Report {
    var report = try regression.report()
    let row = try #require(report.hosts.first)
    let finding = try #require(report.findings.first { $0.status == .new })
    (report.assessment.hosts, report.findings) = ([], [])
    for number in 0..<hostCount {
      var (row, finding) = (row, finding)
      row.host = "h\(number).example.org"
      (finding.host, finding.id) = (row.host.description, "blocked:\(row.host)")
      report.assessment.hosts.append(row)
      report.findings.append(finding)
    }
    return report
  }
}

extension Node {
  init(jsonText: String) throws {
    try self.init(json: Array(jsonText.utf8), name: "output")
  }

  /// Follows keys with dots between them, and takes the first item of any array on the way.
  func at(_ path: String) -> Node? {
    path.split(separator: ".").reduce(self) { (node: Node?, key) in
      (node?.items?.first ?? node)?[String(key)]
    }
  }
}
