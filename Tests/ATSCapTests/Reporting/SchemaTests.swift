import ATSCapAttribution
import ATSCapDocuments
import ATSCapFacts
import ATSCapFindings
import ATSCapPolicy
import Foundation
import Testing

struct SchemaTests {
  let schema: Schema

  init() throws {
    schema = try Schema()
  }

  private func faults(of tool: Tool) throws -> [String] {
    schema.faults(in: try Node(jsonText: tool.output))
  }

  @Test(arguments: Story.allCases)
  func describesTheSample(story: Story) throws {
    #expect(try faults(of: story.run()) == [])
  }

  @Test(arguments: [nil, "arbitrary.plist", "tls10.plist", "pin-wrong-leaf.plist"])
  func describesTheLab(policy: String?) throws {
    let captures = try FileManager.default.contentsOfDirectory(atPath: lab(""))
      .filter { $0.hasSuffix(".pcap") }.sorted().map(lab)
    let options = ["--trust", lab("root.pem"), "--keylog", lab("h2-tls13.keylog"), "--all"]
    let app = policy.map { ["--app", lab($0)] } ?? []
    let tool = Tool(["analyze", "--format", "json"] + captures + options + app)
    #expect(try tool.report().hosts.count > 20)
    #expect(try faults(of: tool) == [])
  }

  @Test func describesAHARFile() throws {
    let scratch = try Scratch()
    let file = try scratch.write(
      "run.har",
      """
      {"log": {"version": "1.2", "entries": [{"startedDateTime": "2026-10-12T14:05:06Z",
        "request": {"method": "GET", "url": "https://a.example.org/", "headers": []},
        "response": {"status": 302, "redirectURL": "http://b.example.org/",
                     "headers": [{"name": "Location", "value": "http://b.example.org/"}]}}]}}
      """)
    let tool = Tool("analyze", file, "--format", "json")
    #expect(try tool.report().hosts.count == 2)
    #expect(try faults(of: tool) == [])
  }

  @Test(arguments: [
    (#""outcome": "pass""#, #""outcome": "fine""#, ".outcome: enum"),
    (#""outcome": "pass""#, #""outcome": "pass", "extra": 1"#, ".extra: not described"),
    (#""outcome": "pass","#, "", ".outcome: missing"),
    (#""schemaVersion": 1"#, #""schemaVersion": 2"#, ".schemaVersion: const"),
    (#""hosts": []"#, #""hosts": {}"#, ".hosts: type"),
    (#""line": 21"#, #""line": 0"#, ".policy.bundles[].line: minimum"),
  ])
  func theValidatorNotices(original: String, altered: String, fault: String) throws {
    let text = try Story.lint.run().output.replacing(original, with: altered)
    #expect(schema.faults(in: try Node(jsonText: text)) == [fault])
  }

  @Test func allowsTheNamesOfLaterReleases() throws {
    let text = try Story.regression.run().output.replacing(
      /"(blocked|tls13|apple)"(?=,\s+"(severity|explanation)|\])/, with: #""later""#)
    #expect(text.contains(#""rule": "later""#))
    #expect(schema.faults(in: try Node(jsonText: text)) == [])
  }

  @Test func listsEveryCaseOfEachEnumeration() {
    func check<Value: CaseIterable & RawRepresentable<String>>(_ path: String, _: Value.Type) {
      let listed = schema.root.at("$defs.\(path)").flatMap { $0["enum"] ?? $0["examples"] }?.items?
        .compactMap(\.string)
      #expect(listed == Value.allCases.map(\.rawValue), "\(path)")
    }
    check("verdict", Verdict.self)
    check("rule", Rule.self)
    check("defect", Defect.self)
    check("loader", Loader.self)
    check("stack", NetworkStack.self)
    check("caveat", Caveat.self)
    check("blindSpot", BlindSpot.self)
    check("cell.properties.status", Cell.Status.self)
    check("warning.properties.kind", Warning.Kind.self)
  }
}
