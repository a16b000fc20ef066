import ATSCapFacts
import ATSCapLeaks
import Testing

private let uuid = Sample.uuid
private let token = Sample.token

@Suite struct RequestLeakTests {
  static let targets: [(String, String)] = [
    ("/t?idfa=\(uuid)&event=launch", "idfa in query idfa"),
    ("/t?device%5Bifa%5D=\(uuid.lowercased())", "idfa in query device[ifa]"),
    ("/t?advertisingTrackingId=\(uuid)", "idfa in query advertisingTrackingId"),
    ("/t?idfa_md5=0869b4794a4760d675f847c48ab8182a", "idfa in query idfa_md5"),
    ("/t?device_id=\(uuid)", "idfv in query device_id"),
    ("/v1/idfa/\(uuid)/open", "idfa in path"),
    ("/users/ann%40example.com/cart", "email in path"),
    ("/map/@48.85837,2.29448,15z", "location in path"),
    ("/forecast/48.8584/2.2945.json", "location in path"),
    ("/s?j=%7B%22pwd%22%3A+%22%22%2C+%22tel%22%3A+4155550123%7D", "phone in query j > json tel"),
    ("/cb#access_token=\(token)", "credential in fragment access_token"),
    ("/s?ll=48.85,2.29", "location in query ll"),
    ("/s?q=48.858370%2C2.294481", "location in query q"),
    ("/s?to=%2B14155550123", "phone in query to"),
    ("/s?phone=(415)+555-0123", "phone in query phone"),
    ("/s?api_key=abcdef", "credential in query api_key"),
    ("/s?token=\(token)", "credential in query token"),
    ("/s?u=ann%2540example.com", "email in query u > percent"),
    ("/s?\(Sample.base64("idfa=" + uuid))", "idfa in query > base64 idfa"),
    ("/s?d=\(Sample.base64URL(#"{"ifv":"\#(uuid)"}"#))", "idfv in query d > base64 > json ifv"),
    ("/r?to=\(Sample.escaped("http://a.example/?pwd=x1"))", "credential in query to > query pwd"),
    ("/a?sessionid=9f8e7d6c5b4a39281706f5e4d3c2b1a0", "credential in query sessionid"),
    ("/a?sid=\(token)%3D", "credential in query sid"),
    ("/a?adid=\(uuid)", "idfa in query adid"),
    ("/a?mobile_ad_id=\(uuid)", "idfa in query mobile_ad_id"),
    ("/a?lat=48,858370&lon=2%2C294481", "location in query lon"),
    ("/a?position=48.858370,2.294481", "location in query position"),
    ("/cart;jsessionid=\(token)", "credential in path jsessionid"),
    ("http://ann:hunter2@example.com/", "credential in user info"),
  ]

  @Test(arguments: targets) func findsInTargets(target: String, expected: String) {
    #expect(Sample.target(target).searched().summary == expected)
  }

  static let headers: [(String, String, String)] = [
    ("authorization", "Bearer \(token)", "credential in header authorization"),
    ("Proxy-Authorization", token, "credential in header Proxy-Authorization"),
    (
      "Authorization", "Basic \(Sample.base64("ann@example.com:pw"))",
      "credential in header Authorization > base64; email in header Authorization > base64"
    ),
    (
      "X-Id", Sample.jwt(#"{"email":"ann@example.com"}"#),
      "credential in header X-Id; email in header X-Id > JWT > json email"
    ),
    ("User-Agent", "My-App/1 idfa/\(uuid)", "idfa in header User-Agent.idfa"),
    ("User-Agent", "App/1 (en-GB; IDFV: \(uuid))", "idfv in header User-Agent.IDFV"),
    ("X-API-KEY", token, "credential in header X-API-KEY"),
    ("X-Device", "os=17; idfa=\(uuid)", "idfa in header X-Device.idfa"),
    ("X-Geo", "geo:48.85,2.29", "location in header X-Geo.geo"),
    ("Referer", "http://a.example/?e=ann@example.com", "email in header Referer > query e"),
    ("Cookie", "a=1; ifa=\(uuid)", "cookie in header Cookie.a; idfa in header Cookie.ifa"),
  ]

  @Test(arguments: headers) func findsInHeaders(name: String, value: String, expected: String) {
    #expect(Sample.header(name, value).searched().summary == expected)
  }

  static let bodies: [(String, String)] = [
    (
      "email=ann%40example.com&password=x+y",
      "email in body > form email; credential in body > form password"
    ),
    ("a=1&session_id=\(token)", "credential in body > form session_id"),
    (#"{"type":"idfa","id":"\#(uuid)"}"#, "idfa in body > json id"),
    (#"{"id":"\#(uuid)","id_type":"IDFV"}"#, "idfv in body > json id"),
    ("lat=48.858370&lon=2.294481", "location in body > form lon"),
    (#"{"device": {"os": "iOS", "ifa": "\#(uuid)"}}"#, "idfa in body > json device.ifa"),
    (#"[{"a":1},{"geo":{"lat":-33.9,"lng":18.4}}]"#, "location in body > json geo.lng"),
    (#"{"coordinates":[151.209, -33.868]}"#, "location in body > json coordinates"),
    (#"{"p":"{\"ifa\":\"\#(uuid)\"}"}"#, "idfa in body > json p > json ifa"),
    (#"{"note":"write to ann\u0040example.com."}"#, "email in body > json note"),
    (#"{"name":"password","value":"hunter2"}"#, "credential in body > json value"),
    (
      #"{"ann@example.com":{"msisdn":4915112345678}}"#,
      "email in body > json; phone in body > json ***.msisdn"
    ),
    ("{\"a\":1}\n{\"userPassword\":\"cut sho", "credential in body > json userPassword"),
    ("<r><Password>a&amp;b</Password></r>", "credential in body > xml Password"),
    (#"<r><at lat="48.8" lon='2.2'/></r>"#, "location in body > xml lon"),
    (#"<r><p name="pwd" value="x1"/></r>"#, "credential in body > xml pwd"),
    ("<r><email><![CDATA[ann@corp.lan]]></email></r>", "email in body > xml email"),
    ("<dict><key>idfa</key>\n<string>\(uuid)</string></dict>", "idfa in body > xml idfa"),
    (
      "--b\r\nContent-Disposition: form-data; name=\"pass\"\r\n\r\nhunter2\r\n--b--\r\n",
      "credential in body > multipart pass"
    ),
    ("\u{8}\u{1}\u{12}\u{F}ann@example.com\u{18}\u{2}", "email in body > protobuf 2"),
  ]

  @Test(arguments: bodies, ["", "application/json", "application/x-www-form-urlencoded"])
  func findsInBodiesWhateverTheirType(row: (body: String, expected: String), type: String) {
    #expect(Sample.body(row.body, type: type).searched().summary == row.expected)
  }

  @Test(arguments: [
    #"{"latitudeE7":488583700,"longitudeE7":-22944810}"#: "48.8583700,-2.2944810",
    "lat_e6=48058370&lng_e6=294481": "48.058370,0.294481",
  ])
  func readsScaledCoordinates(body: String, place: String) {
    #expect(Sample.body(body).searched().leaks.map(\.value) == [place])
  }

  @Test(arguments: [
    #"{"type":"password","id":"field1"}"#, #"[{"type":"idfa"},{"id":"\#(uuid)"}]"#,
    #"{"position":"12.3333,45.6667"}"#, #"{"session_id":"\#(token)"}"#,
  ])
  func passesHarmlessBodies(body: String) {
    #expect(Sample.body(body).searched().summary == "")
  }

  @Test(arguments: [("\u{FEFF}", ""), ("", "text/plain; charset=UTF-16")], [true, false])
  func findsInUTF16(sign: (mark: String, type: String), isBigEndian: Bool) {
    let text = sign.mark + #"{"email":"ann@example.com","n":"Zoë Quill"}"#
    let bytes = text.utf16.flatMap { unit in
      withUnsafeBytes(of: isBigEndian ? unit.bigEndian : unit.littleEndian) { Array($0) }
    }
    let scan = Sample.bytes(bytes, type: sign.type).searched(by: KnownValueTests.scanner)
    #expect(scan.summary == "email in body > UTF-16 > json email; name in body > UTF-16 > json n")
  }

  @Test func findsInWebSocketText() {
    let scan = Sample.webSocket(#"42["login",{"password":"hunter2"}]"#).searched()
    #expect(scan.summary == "credential in WebSocket message > json password")
  }

  @Test(arguments: [
    "/c?idfa=\(Sample.zeros)&idfv=&adid=12345", "/c?idfa=__IDFA__&email={email}&api_key=${KEY}",
    "/c?idfa_md5=9f89c84a559f573636a47ff8daed0d33", "/a/icon@2x.png", "/a/icon@2x.jxl",
    "/npm/package@1.2.3/index.js", "/npm/package@1.2.3-beta.rc/a", "/a?request_id=\(uuid)",
    "/a?id=\(uuid)&key=\(token)", "/a?pageToken=\(token)&next_token=\(token)&csrf_token=\(token)",
    "/a?password=&access_token=null&token=next", "/a?has_password=true&password=********",
    "/a?lat=0&lon=0", "/a?lat=0.0&lng=0.000000", "/a?ll=0.0,0.0", "/a?lat=-180.0&lon=-180.0",
    "/a?lat=48.85837", "/a?lat=1.2.3&lon=4.5.6", "/a?flat=12.5&salon=3.25", "/a?size=37.5,66.75",
    "/a?phone=1718000000&tel=1718000000123&mobile=1", "/a?phone=17.6.1&t=+1718000000",
    "/a?phone=2024-05-01&iphone=4155550123", "/password/reset2", "/a?to=support@example.com",
    "/ad?pw=375&ph=812&pass=2", "/a?show_password=clicked", "/a?push_authorization=provisional",
    "/a?cursor=\(Sample.jwt(#"{"offset":20}"#))", "/a?phone=3860.600.12", "/a?repo=git@github.com",
    "/a?ad_id=\(uuid)&campaign_id=1", "/a?session_id=\(uuid)&sid=1718000000123456",
    "/a?position=12.3456,45.6789", "/a?position=12.333333,45.666667", "/a?latE7=-1&lngE7=-1",
    "/a?latE6=488583700&lngE6=22944810", "/a?lat=1,2,3&lon=4,5,6",
    "/a?dsn=https://0869b4794a47@errors.example.com/1",
  ])
  func passesHarmlessTargets(target: String) {
    #expect(Sample.target(target).searched().summary == "")
  }

  @Test(arguments: [
    ("X-Playback-Session-Id", uuid), ("X-Request-ID", uuid), ("X-CSRF-Token", token),
    ("Authorization", "Bearer"), ("Authorization", "Bearer (null)"), ("Authorization", ""),
    ("Authorization", "Basic Og=="), ("Cookie", ""), ("Cookie", "session="),
    ("User-Agent", "Bot/1.0 (ann@example.com)"), ("Sec-WebSocket-Key", "dGhlIHNhbXBsZSBub25jZQ=="),
    ("User-Agent", "App/1 build/\(uuid) idfa/\(Sample.zeros)"),
    ("X-Pattern", String(repeating: "(?=.*a)", count: 20)), ("X-Mount", "$PWD:/tmp"),
    ("X-Error", "Wrong password: try again"), ("X-Mac", "aa:bb:cc:dd:ee:ff:00:11:22:33:44:55:66"),
  ])
  func passesHarmlessHeaders(name: String, value: String) {
    let scan = Sample.header(name, value).searched()
    #expect(scan.summary == "")
    #expect(!scan.wasIncomplete)
  }

  @Test(arguments: [
    ("48.858", "2.294", "precise"), ("48.85", "2.29", "coarse"), ("48.850000", "-2.29", "coarse"),
  ])
  func joinsCoordinatesAcrossHeaders(latitude: String, longitude: String, detail: String) {
    var scan = Sample.header("X-Latitude", latitude).searched()
    Sample.header("X-Longitude", longitude).feed(to: &scan)
    #expect(scan.leaks.map(\.detail) == [detail])
    #expect(scan.leaks.map(\.value) == ["\(latitude),\(longitude)"])
  }

  @Test(arguments: [
    ("theme=dark", true), ("csrftoken=\(token)", true), ("_hjSession_1=\(token)", true),
    ("PHPSESSID=\(token)", false), ("access_token=\(token)", false),
  ])
  func ranksCookiesByName(cookie: String, isMinor: Bool) {
    let leaks = Sample.header("Cookie", cookie).searched().leaks
    #expect(leaks.map(\.kind) == [.cookie])
    #expect(leaks.map(\.isMinor) == [isMinor])
  }

  @Test func forgetsAMessageOnReset() {
    var scan = Sample.target("/?pwd=hunter2&lat=48.85").searched()
    scan.reset()
    Sample.target("/?lon=2.29&ifa=\(uuid)").feed(to: &scan)
    #expect(scan.summary == "idfa in query ifa")
  }
}
