import ATSCapFacts
import ATSCapLeaks
import Foundation
import Testing

@Suite struct KnownValueTests {
  static let values: [LeakKind: [String]] = [
    .idfa: [Sample.uuid, Sample.zeros], .email: ["QA.Tester@example.com"],
    .phone: ["+1 (415) 555-0123"], LeakKind(rawValue: "name"): ["Zoë Quill", "Nemo", "Al"],
  ]
  static let scanner = LeakScanner(knownValues: values)

  // The digests are from coreutils.
  @Test(arguments: [
    ("8a41c7e352d94b069f1ec3d75a20b684", "idfa", "a known value"),
    ("72b1d972b814e6374d97e5ac090986f6", "idfa", "MD5 of a known value"),
    ("324F4CABA930A3929DBD87D5A8367B00F9F0CF02", "idfa", "SHA-1 of a known value"),
    (
      "0869b4794a4760d675f847c48ab8182a15f87d754359b83044b9bc0c2b1ea4f1", "email",
      "SHA-256 of a known value"
    ),
    ("14155550123", "phone", "a known value"),
    ("zo%C3%AB+quill", "name", "a known value"),
    ("Zo%C3%AB%20Quill", "name", "a known value"),
    ("captain-nemo", "name", "a known value"),
  ])
  func findsEachSpelling(text: String, kind: String, detail: String) {
    let scan = Sample.target("/?x=" + text).searched(by: Self.scanner)
    #expect(scan.summary == "\(kind) in query x")
    #expect(scan.leaks.map(\.detail) == [detail])
  }

  @Test(arguments: 0..<30) func findsBase64AtAnyAlignmentInBinary(seed: Int) {
    var random = SeededRandom(seed: seed)
    let noise = (0..<seed).map { _ in UInt8.random(in: 0x80...0xFF, using: &random) }
    let encoded = Data(noise + Sample.uuid.utf8 + noise).base64EncodedData()
    let scan = Sample.bytes([0, 1] + encoded).searched(as: .response, by: Self.scanner)
    #expect(scan.summary == "idfa in body")
  }

  static let places: [(Sample, String)] = [
    (.header("User-Agent", "App/1 (\(Sample.uuid))"), "idfa in header User-Agent"),
    (.header("X-Request-ID", Sample.uuid), "idfa in header X-Request-ID"),
    (.target("http://nemo.example.com/"), "name in URL"),
    (.body("<html><p>Hello, qa.tester@example.com</html>"), "email in body"),
    (.body(#"{"a":{"b":"Zo\u00eb Quill"}}"#), "name in body > json a.b"),
    (
      .body(#"{"Nemo":{"idfv":"1C8F4E52-0B6A-4D37-A1E9-F47B20C3D985"}}"#),
      "idfv in body > json ***.idfv; name in body"
    ),
    (
      .bytes(
        [0x0A, 0x10]
          + (UUID(uuidString: Sample.uuid).map { withUnsafeBytes(of: $0.uuid, Array.init) } ?? [])),
      "idfa in body"
    ),
  ]

  @Test(arguments: places) func looksEverywhere(sample: Sample, expected: String) {
    #expect(sample.searched(as: .response, by: Self.scanner).summary == expected)
  }

  @Test(arguments: ["/?idfa=\(Sample.zeros)", "/anemone", "/Al", "/?x=8A41C7E3-52D9"])
  func passesZerosAndChanceMatches(target: String) {
    #expect(Sample.target(target).searched(by: Self.scanner).summary == "")
  }
}
