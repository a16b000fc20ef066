import ATSCapConfiguration
import ATSCapDocuments
import ATSCapFacts
import ATSCapPolicy
import Foundation
import Testing

struct ConfigurationSchemaTests {
  let schema: Schema

  init() throws {
    schema = try Schema(of: "configuration")
  }

  @Test func theManualsExampleFitsTheSchemaAndTheReader() throws {
    let manual = try String(contentsOfFile: projectRoot + "/docs/configuration.md", encoding: .utf8)
    let example = String(try #require(manual.firstMatch(of: /(?s)```json\n(.*?)```/)).1)
    let (node, scratch) = (try Node(jsonText: example), try Scratch())
    #expect(schema.faults(in: node) == [])
    #expect(
      try Configuration(path: scratch.write("atscap.json", example)).gate.minimumCoverage == 0.8)
    #expect(
      schema.faults(in: try Node(jsonText: example.replacing("\"off\"", with: "\"of\""))) == [
        ".rules.unused-exception: enum"
      ])
  }

  /// The reader lists its keys when it meets one that is like none of them.
  @Test(arguments: [
    (#"{"zzzzzzzzzzzz": 1}"#, "properties"),
    (#"{"sdks": [{"zzzzzzzzzzzz": 1}]}"#, "properties.sdks.items.properties"),
    (#"{"waivers": [{"zzzzzzzzzzzz": 1}]}"#, "properties.waivers.items.properties"),
  ])
  func itHasTheReadersKeys(json: String, path: String) throws {
    let scratch = try Scratch()
    let error = #expect(throws: InputError.self) {
      try Configuration(path: scratch.write("atscap.json", json))
    }
    let keys = Set((error?.advice ?? "").matches(of: /[$\w]+/).map { String($0.0) }).subtracting([
      "use", "or",
    ])
    #expect(keys == Set(try #require(schema.root.at(path)?.entries).map(\.key)))
  }

  @Test func itListsEveryRuleAndForbiddableKey() {
    func strings(_ path: String) -> [String]? { schema.root.at(path)?.items?.compactMap(\.string) }
    #expect(strings("$defs.rule.enum") == Rule.allCases.map(\.rawValue))
    #expect(
      strings("properties.forbiddenKeys.items.examples") == GateSettings.forbiddable.map(\.rawValue)
    )
  }
}
