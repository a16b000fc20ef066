import ATSCapLeaks
import ATSCapWire
import Testing

private let token = Sample.token

@Suite struct ResponseLeakTests {
  static let leaking: [(Sample, String)] = [
    (.body(#"{"access_token":"\#(token)"}"#), "credential in body > json access_token"),
    (.body(#"{"data":{"token":"\#(token)"}}"#), "credential in body > json data.token"),
    (.body("oauth_token=\(token)&a=1", type: "text/html"), "credential in body > form oauth_token"),
    (.body(#"{"id":7,"email":"ann@example.com"}"#), "email in body > json email"),
    (.body(#"{"user":{"phone":"4155550123"}}"#), "phone in body > json user.phone"),
    (.body(#"{"ip":"192.0.2.1","lat":48.8,"lon":2.3}"#), "location in body > json lon"),
    (.body("<r><shop>A</shop><email>ann@example.com</email></r>"), "email in body > xml email"),
    (.header("Set-Cookie", "sid=\(token); Path=/"), "cookie in header Set-Cookie.sid"),
    (.header("Location", "/hi?to=ann@example.com"), "email in header Location > query to"),
  ]

  @Test(arguments: leaking) func findsTheUsersOwnData(sample: Sample, expected: String) {
    #expect(sample.searched(as: .response).summary == expected)
  }

  static let harmless: [Sample] = [
    .body("<!DOCTYPE html><html><a href=\"/x?api_key=\(token)\">ann@example.com</a></html>"),
    .body(#"{"text":"Write to ann@example.com","email":"support@example.com"}"#),
    .body(#"{"support":{"email":"ann@example.com","phone":"+14155550123"}}"#),
    .body(#"{"results":[{"lat":48.8584,"lon":2.2945,"email":"ann@example.com"}]}"#),
    .body(#"{"name":"Bakery","phone":"+14155550123","lat":48.8584,"lon":2.2945}"#),
    .body(#"{"password":"Enter your password","api_key":"Key"}"#),
    .body(#"{"paging":{"token":"\#(token)"},"adid":"\#(Sample.uuid)"}"#),
    .body(#"{"image":"http://cdn.example/a.jpg?token=\#(token)"}"#),
    .body(#"{"text":"Call us. Email: ann@example.com"}"#),
    .body("<rss><channel><i:email>ann@example.com</i:email></channel></rss>"),
    .header("Set-Cookie", "sid=deleted; Path=/"),
    .header("Set-Cookie", "sid=\(token); Max-Age=0"),
    .header("WWW-Authenticate", "Bearer access_token=\(token)"),
  ]

  @Test(arguments: harmless) func passesWhatIsAboutOthers(sample: Sample) {
    #expect(sample.searched(as: .response).summary == "")
  }

  @Test(arguments: [
    ("application/json", true), ("text/html; charset=utf-8", true), ("", true),
    ("application/x-protobuf", true), ("IMAGE/png", false), ("video/mp2t", false),
    ("application/javascript", false), ("text/css", false), ("application/octet-stream", false),
    ("application/ocsp-response", false),
  ])
  func skipsAssetsInResponsesOnly(type: String, isWanted: Bool) {
    let bytes = Array(type.utf8)
    let wanted = [MessageRole.request, .response].map {
      MessageScan(Sample.scanner, role: $0).wantsBody(ofType: Reader(bytes))
    }
    #expect(wanted == [true, isWanted])
  }
}
