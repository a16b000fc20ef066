import ATSCapFacts
import ATSCapLeaks
import Testing

private let uuid = Sample.uuid
private let token = Sample.token

@Suite struct PlaceTests {
  private func ids(_ sample: Sample, as role: MessageRole = .request) -> [PlaceID] {
    sample.searched(as: role).leaks.map(\.placeID)
  }

  static let several: [(Sample, String)] = [
    (
      .body(#"{"old":{"pwd":"a1"},"new":{"pwd":"b2"},"api_key":"abcdef"}"#),
      "credential in body > json old.pwd; credential in body > json new.pwd; "
        + "credential in body > json api_key"
    ),
    (
      .header("Cookie", "theme=dark; sid=\(token); a=b; auth=\(token)"),
      "cookie in header Cookie.theme; cookie in header Cookie.sid; cookie in header Cookie.auth"
    ),
    (
      .body("[" + String(repeating: #"{"ifa":"\#(uuid)"},"#, count: 500) + #"{"pwd":"a1"}]"#),
      "idfa in body > json ifa; credential in body > json pwd"
    ),
    (.target("/?pwd=plum:ann@example.com"), "credential in query pwd; email in query pwd"),
  ]

  @Test(arguments: several) func keepsEachPlaceOnce(sample: Sample, expected: String) {
    #expect(sample.searched().summary == expected)
  }

  @Test func placesAKnownValueOnlyWhereItStands() {
    let body = Sample.body(#"{"a":{"b":"\#(uuid)"},"c":"\#(Sample.base64("x=" + uuid))"}"#)
    let summary = body.searched(by: KnownValueTests.scanner).summary
    #expect(summary == "idfa in body > json a.b; idfa in body > json c > base64")
  }

  static let alike: [(Sample, Sample)] = [
    (.body(LeakLayerTests.secret), .bytes(LeakLayerTests.gzip)),
    (.body(LeakLayerTests.secret), .body("password=other")),
    (.body("u[0][pwd]=a1"), .body("u[12345][pwd]=a1")),
    (.body(#"{"u":{"a41c":{"pwd":"a1"}}}"#), .body(#"{"u":{"77":{"pwd":"a1"}}}"#)),
    (.body(#"{"\#(uuid)":{"pwd":"a1"}}"#), .body(#"{"\#(token)":{"pwd":"a1"}}"#)),
    (.body(#"{"g":{"lat":48.8,"lon":2.2}}"#), .body(#"{"g":{"lon":2.2,"lat":48.8}}"#)),
    (.body(#"{"type":"idfa","id":"\#(uuid)"}"#), .body(#"{"id":"\#(uuid)","type":"idfa"}"#)),
    (.target("/orders/17/idfa/\(uuid)"), .target("/orders/4711/idfa/\(uuid)")),
    (.header("X-Api-Key", token), .header("x-api-key", token)),
    (.header("Cookie", "theme=dark; a=b"), .header("Cookie", "a=b")),
  ]

  @Test(arguments: alike) func identifiesAPlaceAlikeInEveryRun(first: Sample, second: Sample) {
    #expect(ids(first).count == 1)
    #expect(ids(first) == ids(second))
  }

  @Test func tellsPlacesApart() {
    let samples: [Sample] = [
      .target("/?access_token=\(token)"), .body("access_token=\(token)"),
      .header("Access-Token", token), .webSocket("access_token=\(token)"),
      .body(#"{"a":{"access_token":"\#(token)"}}"#), .header("Authorization", "Bearer \(token)"),
      .header("Authorization", "Basic \(Sample.base64("ann:plum"))"),
    ]
    let all = samples.flatMap { ids($0) } + ids(samples[1], as: .response)
    #expect(Set(all).count == samples.count + 1)
  }

  /// Saved baselines hold these. The value is FNV-1a of `ifa.device.body`, less its top bit.
  @Test func neverChangesAnID() {
    let found = ids(.body(#"{"device":{"ifa":"\#(uuid)"}}"#))
    #expect(found.map(\.description) == ["37763c8b"])
    #expect(found == [PlaceID("37763c8b")])
  }

  @Test(arguments: 0..<5) func keepsTheSamePlacesInAnyOrder(seed: Int) {
    var random = SeededRandom(seed: seed)
    let members = (1...2 * Leak.placeLimit).map {
      "k\(String(repeating: "a", count: $0 % 8))"
        + "_\(String(repeating: "b", count: $0 / 8))_pwd=a1"
    }
    let kept = ids(.body(members.shuffled(using: &random).joined(separator: "&")))
    #expect(kept.count == Leak.placeLimit)
    #expect(Set(kept) == Set(ids(.body(members.joined(separator: "&")))))
  }

  @Test(arguments: ["name", "key", "type"]) func eachNameOfAListIsAPlace(key: String) {
    let pairs = [("access_token", Sample.jwt("{}")), ("password", "plum")].map {
      #"{"\#(key)": "\#($0)", "value": "\#($1)"}"#
    }
    let leaks = Sample.body("[\(pairs.joined(separator: ","))]").searched().leaks
    #expect(leaks.map(\.detail) == [nil, Leak.password] && Set(leaks.map(\.placeID)).count == 2)
  }
}
