import ATSCapFacts
import Foundation
import Testing

@testable import ATSCapLeaks

@Suite struct LeakLayerTests {
  static let secret = #"{"password":"hunter2"}"#

  /// A stored deflate block, which needs no compressor (RFC 1951, section 3.2.4).
  static func stored(_ content: some Collection<UInt8>) -> [UInt8] {
    let length = [UInt8(content.count & 0xFF), UInt8(content.count >> 8)]
    return [1] + length + length.map { ~$0 } + content
  }

  static func bytes(_ base64: String) -> [UInt8] { Array(Data(base64Encoded: base64) ?? Data()) }

  // `secret` as each format's own library compresses it.
  static let gzip = bytes("H4sIAAAAAAACA6tWKkgsLi7PL0pRslLKKM0rSS0yUqoFALPZbSUWAAAA")
  static let zlib = bytes("eJyrVipILC4uzy9KUbJSyijNK0ktMlKqBQBd6wf2")
  static let brotli = bytes("iwqAeyJwYXNzd29yZCI6Imh1bnRlcjIifQM=")
  static let zstd = bytes("KLUv/SAWsQAAeyJwYXNzd29yZCI6Imh1bnRlcjIifQ==")
  /// `{"a":1}`.
  static let harmlessGzip = bytes("H4sIAAAAAAACA6tWSlSyMqwFAK+sG1YHAAAA")

  static let compressed: [([UInt8], String, String)] = [
    (gzip, "GZIP", "gzip > "), (gzip, "", "gzip > "), (gzip, "identity", "gzip > "),
    (harmlessGzip + gzip, "gzip", "gzip > "), (zlib, "deflate", "deflate > "),
    (zlib, "", "deflate > "), (stored(secret.utf8), "deflate", "deflate > "),
    (brotli, "br", "br > "), (zstd, "zstd", "zstd > "),
    (stored(brotli), "br, deflate", "deflate > br > "), (Array(secret.utf8), "gzip", ""),
    (Array(Data(gzip).base64EncodedData()), "", "base64 > gzip > "),
  ]

  @Test(arguments: compressed) func decompresses(body: [UInt8], encoding: String, layers: String) {
    let scan = Sample.bytes(body, encoding: encoding).searched()
    #expect(scan.summary == "credential in body > \(layers)json password")
    #expect(!scan.wasIncomplete)
  }

  @Test func searchesWhatThereIsOfABodyCutShort() {
    let scan = Sample.bytes(Self.gzip.dropLast(8), encoding: "gzip").searched()
    #expect(scan.summary == "credential in body > gzip > json password")
    #expect(scan.wasIncomplete)
  }

  @Test(arguments: ["gzip", "br", "zstd", "compress"])
  func reportsABodyThatCannotBeDecoded(encoding: String) {
    #expect(Sample.bytes([0xFF, 0, 0xFF, 1], encoding: encoding).searched().wasIncomplete)
  }

  @Test func reportsABinaryPropertyListAsNotDecoded() {
    #expect(Sample.body("bplist00\u{1}\u{2}").searched().wasIncomplete)
  }

  @Test func readsBase64BrokenIntoLines() {
    let json = Data((#"{"padding":"\#(String(repeating: "-", count: 30))","pwd":"hunter2"}"#).utf8)
    let scan = Sample.body(json.base64EncodedString(options: .lineLength64Characters)).searched()
    #expect(scan.summary == "credential in body > base64 > json pwd")
  }

  @Test(arguments: [0, 1]) func stopsAtTheBodyLimit(excess: Int) {
    let tail = #""ann@example.com"#
    let padding = String(repeating: " ", count: MessageScan.bodyLimit - tail.count - 3 + excess)
    let scan = Sample.body("[[]" + padding + tail).searched()
    #expect(scan.leaks.map(\.value) == (excess == 0 ? ["ann@example.com"] : ["ann@example.co"]))
    #expect(scan.wasIncomplete == (excess > 0))
  }

  @Test(arguments: [0, 1]) func stopsAtTheLayerLimit(excess: Int) {
    let text = (0..<MessageScan.layerLimit + excess).reduce("ann@example.com") { text, _ in
      Sample.base64(text)
    }
    let scan = Sample.header("X-Data", text).searched()
    #expect(scan.leaks.count == 1 - excess)
    #expect(scan.wasIncomplete == (excess > 0))
  }

  @Test(arguments: [0, 1]) func flattensJSONBeyondTheNestingLimit(excess: Int) {
    let brackets = String(repeating: "[", count: MessageScan.nestingLimit - 1 + excess)
    let scan = Sample.body(brackets + Self.secret).searched()
    #expect(scan.summary == "credential in body > json password")
    #expect(scan.wasIncomplete == (excess > 0))
  }

  @Test(arguments: [0, 1]) func stopsAtTheDecodedLimit(excess: Int) {
    var scan = MessageScan(Sample.scanner, role: .request)
    scan.decodedCount = MessageScan.decodedLimit - Self.secret.count + excess
    Sample.bytes(Self.gzip).feed(to: &scan)
    #expect(scan.wasIncomplete == (excess > 0))
  }

  @Test(arguments: [
    #"{"a":[1,~2],"b":"~"~}"#, "a=~&~=b", "<a ~b='~'>~</a>", "--a\nContent-~\n\n~", "a: ~b ~://~",
  ])
  func getsPastEveryByte(template: String) {
    for stray in UInt8.min...UInt8.max {
      let body = template.utf8.map { $0 == UInt8(ascii: "~") ? stray : $0 }
      let scan = Sample.bytes(body + Sample.uuid.utf8).searched(by: KnownValueTests.scanner)
      #expect(scan.leaks.map(\.kind) == [.idfa])
    }
  }

  /// Text made of the marks that steer the walkers ends without a trap, and names no value.
  @Test(arguments: 0..<20) func survivesAnyMixtureOfFormats(seed: Int) {
    let fragments =
      #"{ } [ ] " \ \u : , = & ? / % %25 %7B @ . - < > </ <![CDATA[ &# ; :// eyJ -- lat 48.8 pwd a"#
      .split(separator: " ").map(String.init) + [" ", "\n", "\0", Sample.uuid, "ann@example.com"]
    var random = SeededRandom(seed: seed)
    for _ in 0..<50 {
      let text = (0..<40).compactMap { _ in fragments.randomElement(using: &random) }.joined()
      for sample in [Sample.target(text), .header("X", text), .header("Cookie", text), .body(text)]
      {
        let scan = sample.searched(by: KnownValueTests.scanner)
        #expect(Set(scan.leaks.map { "\($0.kind) \($0.placeID)" }).count == scan.leaks.count)
        #expect(!scan.summary.contains("ann@") && !scan.summary.contains(Sample.uuid))
        #expect(scan.leaks.contains { $0.kind == .idfa } || !text.contains(Sample.uuid))
      }
      for masked in [Sample.masker.masked(url: "/" + text), Sample.masker.masked(text: text)] {
        #expect(!masked.contains("ann@example") && !masked.contains(Sample.uuid), "\(text)")
      }
    }
  }
}
