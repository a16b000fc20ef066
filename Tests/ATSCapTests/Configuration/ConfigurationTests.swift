import ATSCapConfiguration
import ATSCapFacts
import Foundation
import Testing

struct ConfigurationTests {
  private func read(_ text: String) throws -> Configuration {
    let scratch = try Scratch()
    return try withExtendedLifetime(scratch) { try Configuration(path: scratch.write("a", text)) }
  }

  @Test func readsEveryKey() throws {
    let configuration = try read(
      """
      \u{FEFF}{"$schema": "atscap.json", // For editors.
       "firstPartyDomains": ["Example.COM."],
       "sdks": [{"name": "Tally", "category": "analytics", "userAgentMarks": ["Tally/"],
                 "frameworks": ["TallyKit"]}],
       "knownValues": {"email": "qa@example.com", "account": ["1234", "C-17"]},
       "waivers": [{"rule": "leak", "host": "*", "reason": "QA", "expires": "2027-03-31"},]}
      """)
    var sdk = CustomSDK(name: "Tally", domains: [])
    sdk.category = "analytics"
    sdk.userAgentMarks = ["Tally/"]
    sdk.frameworks = ["TallyKit"]
    #expect(configuration.firstPartyDomains == ["example.com"])
    #expect(configuration.sdks == [sdk])
    #expect(
      configuration.knownValues == [
        .email: ["qa@example.com"], LeakKind(rawValue: "account"): ["1234", "C-17"],
      ])
    #expect(
      configuration.waivers == [
        Waiver(rule: .leak, host: "*", reason: "QA", expires: Timestamp(day: "2027-03-31"))
      ])
  }

  @Test(arguments: [
    ("[]", "an array is the wrong type"),
    (#"{"waiver": []}"#, #"waiver: unknown key; did you mean "waivers"?"#),
    (#"{"sdks": [], "sdks": []}"#, "sdks: the key stands twice"),
    (#"{"firstPartyDomains": "example.com"}"#, "firstPartyDomains: a string is the wrong type"),
    (#"{"firstPartyDomains": ["a.example", "https://b.example"]}"#, "firstPartyDomains[1]: "),
    (#"{"sdks": [{"domains": ["a.example"]}]}"#, "sdks[0].name: missing"),
    (#"{"sdks": [{"name": "A"}]}"#, "sdks[0]: nothing tells"),
    (#"{"sdks": [{"name": "A", "domain": []}]}"#, "sdks[0].domain: unknown key"),
    (#"{"knownValues": {"pin": "123"}}"#, "knownValues.pin: too short"),
    (#"{"knownValues": {"pin": ["1234", 5678]}}"#, "knownValues.pin[1]: a number"),
  ])
  func errorsNameTheirPlace(text: String, message: String) {
    #expect(refusal { try read(text) }.contains(message))
  }

  @Test(arguments: [
    ("rule", "blokced", #"did you mean "blocked"?"#), ("reason", " ", "empty"),
    ("reason", #"QA\u0000"#, "control character"),
    ("expires", "2027-02-30", "not a date"), ("expires", "31/03/2027", "not a date"),
    ("host", "a.example:443", "not a host pattern"), ("host", "a.*.example", "not a host pattern"),
    ("host", "10.0.0.0/33", "not a host pattern"), ("host", "10.0.0.256", "not a host pattern"),
  ])
  func waiversAreChecked(key: String, value: String, message: String) {
    let sound = ["rule": "blocked", "reason": "QA"]
    let waivers = [sound, sound.merging([key: value]) { $1 }].map { waiver in
      "{" + waiver.map { "\"\($0)\": \"\($1)\"" }.joined(separator: ",") + "}"
    }
    let result = refusal { try read("{\"waivers\": [\(waivers.joined(separator: ","))]}") }
    #expect(result.contains("waivers[1].\(key): ") && result.contains(message))
  }

  @Test(
    arguments: [
      ("Pay.example.com", "pay.example.com.", true), ("example.com", "pay.example.com", false),
      ("*.example.com", "a.b.example.com", true), ("*.example.com", "example.com", false),
      ("*.example.com", "badexample.com", false), ("192.0.2.0/24", "192.0.2.9", true),
      ("192.0.2.0/24", "192.0.3.9", false), ("2001:DB8::1", "2001:db8:0::1", true),
      ("*", "example.com", true), ("*", nil, true), (nil, nil, true), (nil, "example.com", false),
      ("example.com", nil, false),
    ] as [(String?, String?, Bool)])
  func waiversCoverTheirHostsAndRuleOnly(pattern: String?, host: String?, isCovered: Bool) {
    let waiver = Waiver(rule: .blocked, host: pattern, reason: "QA")
    #expect(
      WaiverTable([waiver]).places(rule: .blocked, host: host.map { HostName($0) }).isEmpty
        != isCovered)
    #expect(WaiverTable([waiver]).places(rule: .leak, host: host.map { HostName($0) }).isEmpty)
  }

  @Test func aWaiverHoldsThroughItsLastDay() {
    let midnight = Timestamp(year: 2027, month: 4, day: 1)
    let waiver = Waiver(rule: .leak, host: nil, reason: "QA", expires: Timestamp(day: "2027-03-31"))
    #expect(!waiver.hasExpired(on: Timestamp(seconds: midnight.seconds - 1)))
    #expect(waiver.hasExpired(on: midnight))
    #expect(!Waiver(rule: .leak, host: nil, reason: "QA").hasExpired(on: midnight))
  }
}
