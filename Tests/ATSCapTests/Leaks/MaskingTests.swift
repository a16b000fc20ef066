import ATSCapFacts
import ATSCapWire
import Testing

@testable import ATSCapLeaks

@Suite struct MaskingTests {
  static let urls: [(String, String)] = [
    ("http://ann:pw@example.com:8080/a?x=1&y=#t=2", "http://***@example.com:8080/a?x=***&***#***"),
    ("/t?ann%40example.com=1&\(Sample.token)", "/t?***=***&***"),
    ("/users/ann%40example.com/cart", "/users/***/cart"),
    ("/d/1C8F4E52-0B6A-4D37-A1E9-F47B20C3D985.json", "/d/***"),
    ("/s/\(Sample.token)/k7Qz-91mX-w04L-pR2v-T8bn", "/s/***/***"),
    ("/login/password/hunter/next", "/login/password/***/next"),
    ("/call/+14155550123/415-555-0123", "/call/***/***"),
    ("/w/48.85/2.29/today", "/w/***/today"),
    ("/w/lat/48.8/lon/2.2", "/w/lat/***/lon/***"),
    ("/cart;jsessionid=abc", "/***"),
    ("/b/\(Sample.base64URL("ann@example.com"))", "/b/***"),
    ("http://nemo.example.com/Zo%C3%AB%20Quill/", "http://***.example.com/***/"),
  ]

  @Test(arguments: urls) func masksURLs(url: String, expected: String) {
    #expect(Masker(LeakScanner(knownValues: KnownValueTests.values)).masked(url: url) == expected)
  }

  @Test(arguments: [
    "", "*", "example.com:443", "/v1/items/15034", "/assets/image@2x.png",
    "/auth/v2/password/reset",
    "http://example.com/news/2024-05-01/a-long-story-about-nothing.html", "/npm/package@1.2.3/a.js",
    "/json/1.3/applicationOpen", "/hls/1080p/segment_00042.ts",
  ])
  func keepsOrdinaryURLs(url: String) {
    #expect(Sample.masker.masked(url: url) == url)
  }

  @Test(arguments: [
    "My%20App/322 CFNetwork/3860.600.12 Darwin/25.5.0", "Dart/3.5 (dart:io)",
    "App/42 CFNetwork/1498.700.2 Darwin/23.6.0", "App/9.1.0 (iPhone; iOS 10.2; Scale/2.00)",
    "App/6.5 (com.example.app; build:6; iOS 17.0.0) Alamofire/5.6.4",
    "AppleCoreMedia/1.0.0.14C92 (iPhone; U; CPU OS 10_2 like Mac OS X; en_us)",
    "Mozilla/5.0 (iPhone14,2) AppleWebKit/605.1.15 (KHTML, like Gecko) Mobile/15E148 Safari/604.1",
  ])
  func keepsOrdinaryUserAgents(text: String) {
    #expect(Sample.masker.masked(text: text) == text)
  }

  @Test(arguments: [
    ("SDK/2 (\(Sample.uuid); ann@example.com)", "SDK/2 (***; ***)"),
    ("SDK/2 password: hunter", "SDK/2 password: ***"), ("Bearer abc", "Bearer ***"),
    ("SDK/2 +1 415 555 0123 at 48.85, 2.29", "SDK/2 *** at ***"),
  ])
  func masksText(text: String, expected: String) {
    #expect(Sample.masker.masked(text: text) == expected)
  }

  @Test(arguments: [
    (LeakKind.credential, "hunter2", "***"), (.cookie, "sid=1", "***"),
    (.idfa, Sample.uuid, "8A41***"), (.email, "ann@example.com", "a***@***"),
    (.location, "48.858,2.294", "***"), (LeakKind(rawValue: "name"), "Nemo", "***"),
  ])
  func showsAtMostAHintOfAValue(kind: LeakKind, value: String, expected: String) {
    #expect(Leak(kind: kind, place: "body", value: value).maskedValue == expected)
    #expect(Leak(kind: kind, place: "body", value: expected).maskedValue == expected)
  }

  private static func masker(after samples: Sample...) -> Masker {
    let scanner = LeakScanner(knownValues: [:])
    for sample in samples { _ = sample.searched(by: scanner) }
    return Masker(scanner)
  }

  static let recurrences: [(Sample, String, String)] = [
    (.target("/?password=plumharbor"), "/live/qa/PlumHarbor/1.ts", "/live/qa/***/1.ts"),
    (.target("/?password=plumharbor"), "/live/myplumharbor/1.ts", "/live/***/1.ts"),
    (.target("/?password=plumharbor"), "/%70lumharbor/a?%70lumharbor=1", "/***/a?***=***"),
    (.target("/?password=plum+harbor"), "/plum%20harbor/a", "/***/a"),
    (.target("/?password=plum/harbor"), "/plum/harbor/a", "/***/a"),
    (.target("/?password=ox"), "/ox/box", "/***/box"),
    (.target("/?pwd=first&pwd=second"), "/first/second/third", "/***/***/third"),
    (.header("Authorization", "Basic \(Sample.base64("qatester:plum"))"), "/plum/a", "/***/a"),
    (.header("Cookie", #"sid="walnutkite""#), "/sid/walnutkite/a", "/sid/***/a"),
    (.header("Cookie", "theme=darker"), "/darker/a", "/darker/a"),
  ]

  @Test(arguments: recurrences)
  func masksAFoundValueWhereItRecurs(found: Sample, url: String, expected: String) {
    #expect(Self.masker(after: found).masked(url: url) == expected)
  }

  @Test func masksAFoundValueInEveryKindOfText() {
    let masker = Self.masker(after: .target("/?pwd=plumharbor"), .target("/?pwd=password"))
    #expect(masker.masked(text: "App/1 (plumharbor)") == "App/1 (***)")
    #expect(masker.masked(name: "plumharbor Helper") == "*** Helper")
    #expect(masker.masked(place: "body > json plumharbor.password") == "body > json ***.password")
  }

  @Test(arguments: ["plum harbor gate", "ann.quill@example.com", Sample.uuid], [true, false])
  func hidesAValueThatIsCutAnywhere(value: String, isMarked: Bool) {
    let masker = Self.masker(after: .body(#"{"password":"\#(value)"}"#))
    let bytes = Array("/a/\(value)/b".utf8)
    for limit in (isMarked ? 4 : 7)...(3 + value.count) {
      let text = isMarked ? Reader(bytes).text(cutAt: limit) : Reader(bytes).prefix(limit).text
      #expect(masker.masked(url: text) == "/a/***")
      #expect(masker.masked(text: text) == "/a/***")
    }
  }

  @Test func cutsBetweenCharacters() {
    #expect(Reader(literal: "Zoë Quill").text(cutAt: 3) == "Zo…")
    #expect(Reader(literal: "Zoë").text(cutAt: 4) == "Zoë")
  }

  @Test(arguments: [0, 1]) func masksWhatCouldBeAForgottenValue(excess: Int) {
    let scanner = LeakScanner(knownValues: [:])
    let values = ["plumharbor"] + (1..<FoundValues.countLimit + excess).map { "v\($0)x" }
    for value in values { scanner.remember(Leak(kind: .credential, place: "", value: value)) }
    let masked = Masker(scanner).masked(url: "/plumharbor/v17x/departures/cart")
    #expect(masked == (excess == 0 ? "/***/***/departures/cart" : "/***/***/***/cart"))
  }
}
