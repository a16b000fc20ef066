import ATSCapFacts
import ATSCapLeaks
import Testing

private let uuid = Sample.uuid
private let token = Sample.token
private let digest = "0869b4794a4760d675f847c48ab8182a15f87d754359b83044b9bc0c2b1ea4f1"

@Suite struct DataKindTests {
  private func kinds(_ body: String, as role: MessageRole = .request) -> [String] {
    Sample.body(body).searched(as: role).leaks.map(\.kind.rawValue).sorted()
  }

  static let fields: [(String, [String])] = [
    (
      "device-id",
      [
        "udid=00008110-001A2B3C4D5E801E", "open_udid=\(digest)", "imei=356938035643809",
        "deviceId=a41c77e09b3f", "mac=a4:2b:b0:c1:7e:2", "hardware_id=\(uuid)",
        #"{"device":{"id":"a41c77e09b3f"}}"#, "device_fingerprint=\(token)",
      ]
    ),
    (
      "push-token",
      [
        "deviceToken=\(digest)",
        #"{"apns_token":"<\#(digest.prefix(8)) \#(digest.dropFirst(8))>"}"#,
      ]
    ),
    (
      "name",
      [
        "first_name=Zo%C3%AB", "user%5Blast_name%5D=O%27Quill", "fullName=Ada+Quill",
        "surname=\(digest)", #"{"user":{"name":"Ada van Quill"}}"#,
      ]
    ),
    ("birth-date", ["dob=17/04/1990", #"{"user":{"yob":1990}}"#, "birthday=1990-04-17T00:00:00Z"]),
    (
      "payment-card",
      [
        "card%5Bnumber%5D=4539148803436467", #"{"pan":378282246310005}"#,
        #"{"x":"4539 1488 0343 6467"}"#, "x=4242424242424242",
        #"{"number":"4539148803436467","cvc":123}"#,
      ]
    ),
    ("user-id", ["user_id=4711", "uid=a41c77e0", #"{"user":{"id":4711}}"#, "distinct_id=\(uuid)"]),
    ("device-name", ["device_name=iPhone+de+Zo%C3%AB", #"{"device":{"name":"Ada’s iPad"}}"#]),
    ("local-ip", ["local_ip=10.0.0.7", #"{"device":{"ip":"fe80::1%en0"}}"#]),
    (
      "wifi",
      [
        "ssid=Quill+Home", "wifiBSSID=a4:2b:b0:c1:7e:02",
        #"{"carrier":"wifi_a4:83:e7:1c:55:02@HOME.QUILL.ME"}"#,
      ]
    ),
    ("idfa", ["advertisingIdentifier=b8a7705cc862550b2aa36cf73d7f27a", "idfa=\(digest)"]),
  ]

  @Test(arguments: fields) func recognisesEachKind(kind: String, bodies: [String]) {
    for body in bodies {
      #expect(kinds(body) == [kind], "\(body)")
      let isMinor = ["user-id", "device-name", "local-ip", "wifi"].contains(kind)
      #expect(Sample.body(body).searched().leaks.map(\.isMinor) == [isMinor], "\(body)")
    }
  }

  @Test(arguments: [
    #"{"name":"Blue Kettle","app_name":"Shop","product":{"name":"Tea Pot","id":7}}"#,
    #"{"shop":{"name":"Corner Bakery","first_name":"Ada"}}"#, "first_name=First+name",
    "full_name=quill/atlas", #"{"account":{"name":"Savings"}}"#,
    "dob=0000-00-00&birthday=1970-01-01",
    "card_number=4111111111111112", "correlator=4539148803436467", "card=visa&cc=DE",
    "device_id=iPhone17,1&udid=unknown&device_name=iPhone+15+Pro&fingerprint=true",
    "mac=02:00:00:00:00:00&device_id=17.6.1.2024", "ssid=Wi-Fi&bssid=00:00:00:00:00:00",
    "ssid=\(digest.prefix(32))", "ip=203.0.113.5&server_ip=10.0.0.1", "uid=501&user_id=guest",
    "device_token=none&deviceName=androidmobile",
    "advertisingIdentifier=9f89c84a559f573636a47ff8daedd33",
    "kex=curve25519-sha256@libssh.org&cipher=aes128-gcm@openssh.com",
    "as=robot@shop.iam.gserviceaccount.com", "jsessionid=dummy&api_key=invalid",
    "ad_unit=7&session_id=\(token)", "session_id=\(token)&placementId=top",
  ])
  func passesWhatIsNobodys(body: String) {
    #expect(kinds(body) == [])
  }

  @Test func passesTheSessionOfAnAdRequestAndAStandInForALogin() {
    #expect(Sample.target("/v2/getAd.php?session_id=\(token)").searched().leaks == [])
    let cookies = Sample.header("Cookie", "JSESSIONID=dummy").searched().leaks
    #expect(cookies.map(\.isMinor) == [true])
    #expect(kinds("password=dummy") == ["credential"])
  }

  @Test func takesFromAResponseOnlyTheUsersOwnRecord() {
    #expect(
      kinds(#"{"first_name":"Ada","user_id":7,"udid":"a41c77e09b3f"}"#, as: .response) == ["name"])
    #expect(kinds(#"{"friends":[{"first_name":"Ada"}]}"#, as: .response) == [])
  }

  static let siblings: [([(String, String)], String)] = [
    ([("hardware_id", uuid), ("hardware_id_type", "idfa")], "idfa hardware_id"),
    ([("hardware_id", uuid), ("hardware_id_type", "vendor_id")], "idfv hardware_id"),
    ([("hardware_id", uuid), ("hardware_id_type", "random")], "device-id hardware_id"),
    ([("hardware_id", Sample.zeros), ("hardware_id_type", "idfa")], ""),
    ([("deviceId", uuid), ("deviceIdType", "IOS_IDFA")], "idfa deviceId"),
    ([("rdid", uuid), ("idtype", "idfv")], "idfv rdid"),
    ([("value", "hunter2"), ("name", "password")], "credential value"),
    ([("login", "ann"), ("login_type", "password")], ""),
    ([("u", "qa"), ("p", "enc:6e6f742d")], "credential p"),
    ([("username", "qa"), ("pin", "4711")], "credential pin"),
    ([("p", "sesame99")], ""), ([("u", "qa"), ("p", "settings")], ""),
    ([("u", uuid), ("p", "sesame99")], ""), ([("u", "qa"), ("p", "2"), ("pw", "1024")], ""),
    ([("name", "Ada Quill"), ("phone", "")], "name name"),
  ]

  @Test(arguments: siblings, [false, true])
  func readsAValueByItsSiblings(
    row: (members: [(String, String)], expected: String), isReversed: Bool
  ) {
    let members = isReversed ? row.members.reversed() : row.members
    let json = members.map { #""\#($0)":"\#($1)","n":{"u":"x"}"# }.joined(separator: ",")
    let form = members.map { $0 + "=" + Sample.escaped($1) }.joined(separator: "&")
    for (body, layer) in [("{\(json)}", "json"), (form, "form")] {
      let expected = row.expected.replacing(" ", with: " in body > \(layer) ")
      #expect(Sample.body(body).searched().summary == expected)
    }
  }

  static let doubts: [(Sample, Leak.Doubt?)] = [
    (.header("Bugsnag-Api-Key", token), .appKey), (.body(#"{"apiKey":"\#(token)"}"#), .appKey),
    (.body(#"{"event":{"apiKey":"\#(token)"}}"#), nil),
    (.header("Referer", "http://a.example/?api_key=\(token)"), nil),
    (.target("/?sid=\(token)"), .session), (.header("Cookie", "JSESSIONID=\(token)"), .session),
    (.header("Cookie", "auth_session=\(token)"), nil), (.target("/?access_token=\(token)"), nil),
  ]

  @Test(arguments: doubts) func doubtsOnlyARequestsOwnKeyOrSession(
    sample: Sample, doubt: Leak.Doubt?
  ) {
    #expect(sample.searched().leaks.map(\.doubt) == [doubt])
  }

  @Test func tellsShortKeysApartHoweverTheyRepeat() {
    let others = "abcdefghijklmno".map {
      #""pw\#($0)x":"a1b2","\#($0)pwd":"a1b2","pw\#($0)":"a1b2""#
    }.filter { !$0.contains(#""pwd""#) }
    let objects = others.map { #"{\#($0),"pwd":"a1","name":"Zo\u00eb Quill","tel":""}"# }
    let summary = Sample.body("[\(objects.joined(separator: ","))]").searched().summary
    #expect(summary == "credential in body > json pwd; name in body > json name")
  }

  @Test func aKeyInDoubtHidesNoPassword() {
    var scan = Sample.header("Authorization", "Basic \(Sample.base64(token + ":"))").searched()
    Sample.header("Authorization", "Basic \(Sample.base64("ann:plum"))").feed(to: &scan)
    #expect(scan.leaks.map(\.value) == ["ann:plum"])
  }

  @Test func samplesIdentifiersAmongAnyNumberOfEventIDs() {
    let events = (1000..<3000).map { #"{"e":"\#(uuid.dropLast(4))\#($0)"}"# }.joined(separator: ",")
    let scan = Sample.body(#"{"l":[\#(events)],"x":"\#(uuid)","request_id":"\#(digest)"}"#)
      .searched()
    #expect(scan.leaks == [])
    #expect(scan.identifiers.count == Leak.sampleLimit.place + 1)
    #expect(scan.identifiers.last.map { [$0.place, $0.value] } == ["body > json x", uuid])
  }

  @Test(arguments: [
    (#"{"product":{"full_name":"Blue Kettle"}}"#, []), (#"{"font":{"family_name":"Avenir"}}"#, []),
    (#"{"product":{"user_id":4711}}"#, ["user-id"]),
    (#"{"product":{"customer_name":"Ada Quill"}}"#, ["name"]),
    (#"{"name":"Summer Sale","expiry":"2027-01-01"}"#, []),
    (#"{"payment":{"number":"4539148803436467","expiry":"03/29"}}"#, ["payment-card"]),
    (#"{"birthDate":{"year":1990,"month":4}}"#, ["birth-date"]), (#"{"car":{"year":1990}}"#, []),
    (#"{"device":{"serial":"F2LX41C7HG7F"}}"#, ["device-id"]), ("serial=F2LX41C7HG7F", []),
    ("aps_token=\(digest)", ["push-token"]),
    ("user: ann\npassword: Tr0ub4dor-xyz\n", ["credential"]), ("password: try again 4711", []),
  ])
  func theContextDecides(body: String, expected: [String]) {
    #expect(kinds(body) == expected)
  }

  /// Lists of records take a shorter way once their keys are known.
  @Test(arguments: [
    (#"{"id": 3, "n": "zoe@gmail.com"}"#, ["email"]), (#"{"id":3,"pwd":"a1"}"#, ["credential"]),
    (#"{"id":3,"n":4242424242424242}"#, ["payment-card"]),
    (#"{"id":3,"zoe@gmail.com":1}"#, ["email"]),
    (#"{"id":3,"n":{"pwd":"a1"}}"#, ["credential"]),
    (#"{"id":3,"n":"zoe\u0040gmail.com"}"#, ["email"]),
  ])
  func aLaterRecordIsReadLikeTheFirst(record: String, expected: [String]) {
    let dull = String(repeating: #"{"id": 1, "n": "a"}, "#, count: 3)
    #expect(kinds(#"{"list": [\#(record), \#(dull){}]}"#) == expected)
    #expect(kinds(#"{"list": [\#(dull)\#(record), \#(dull){}]}"#) == expected)
    #expect(kinds(#"{"list": [\#(dull){}], "users": [{"id": 4711}, {"id": 4712}]}"#) == ["user-id"])
  }
}
