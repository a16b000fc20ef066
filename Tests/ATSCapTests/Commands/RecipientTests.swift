import ATSCapAssessment
import ATSCapAttribution
import ATSCapFacts
import ATSCapFindings
import Foundation
import Testing

private let uuid = Sample.uuid
private let token = Sample.token

/// What counts as a leak or a disclosure because of who receives it.
@Suite struct RecipientTests {
  let scratch: Scratch

  init() throws {
    scratch = try Scratch()
  }

  /// Each entry is a recording of its own.
  private func report(_ entries: [HAREntry], _ options: String...) throws -> Report {
    let files = try entries.enumerated().map { try scratch.har("\($0).har", $1) }
    return try Tool(["analyze", "--format", "json"] + files + options).report()
  }

  private func found(in report: Report) -> [String] {
    report.findings.filter { $0.leak != nil }.map { "\($0.severity) \($0.id)" }.sorted()
  }

  static let requests: [(HAREntry, String?)] = [
    (
      HAREntry(url: "https://dpm.demdex.net/id?d_cid_ic=DSID_20915%01\(uuid)%011"),
      "note disclosure:dpm.demdex.net:idfa"
    ),
    (
      HAREntry(
        url: "https://graph.facebook.com/1/activities", body: #"{"ud":"{\"em\":\"c5c7\"}"}"#),
      "note disclosure:graph.facebook.com:email"
    ),
    (HAREntry(url: "https://a.example/", body: #"{"ud":{"em":"c5c7"}}"#), nil),
    (HAREntry(url: "https://a.example/?user_id=4711"), "note disclosure:a.example:user-id"),
    (HAREntry(url: "https://nas.local/?idfa=\(uuid)"), nil),
    (HAREntry(url: "http://a.example/?user_id=4711"), "warning leak:a.example:user-id"),
    (HAREntry(url: "http://a.example/?dob=1990-04-17"), "error leak:a.example:birth-date"),
    (HAREntry(url: "http://sessions.bugsnag.com/", headers: ["Bugsnag-Api-Key": token]), nil),
    (
      HAREntry(
        url: "http://api.segment.io/",
        headers: ["Authorization": "Basic \(Sample.base64(token + ":"))"]), nil
    ),
    (
      HAREntry(url: "https://notify.bugsnag.com/", body: #"{"request":{"X-Api-Key":"\#(token)"}}"#),
      "note disclosure:notify.bugsnag.com:credential"
    ),
    (HAREntry(url: "http://a.example/?api_key=\(token)"), "error leak:a.example:credential"),
    (HAREntry(url: "http://api.mixpanel.com/?session_id=\(token)"), nil),
    (
      HAREntry(url: "http://a.v.fwmrm.net/", headers: ["Cookie": "_sid=\(token)"]),
      "warning leak:a.v.fwmrm.net:cookie"
    ),
    (HAREntry(url: "http://api.quickplay.com/?apiKey=\(token)"), nil),
    (
      HAREntry(
        url: "http://api.mixpanel.com/track", body: #"[{"properties":{"token":"\#(token)"}}]"#), nil
    ),
    (HAREntry(url: "http://ads.mopub.com/m/ad?udid=ifa:\(uuid)"), "error leak:ads.mopub.com:idfa"),
    (HAREntry(url: "http://ads.mopub.com/m/ad?udid=ifa:00000000-0000-0000-0000-000000000000"), nil),
    (
      HAREntry(url: "https://in.appcenter.ms/logs", headers: ["Install-ID": uuid]),
      "note disclosure:in.appcenter.ms:device-id"
    ),
    (HAREntry(url: "http://ads.a.example/?session_id=\(token)"), nil),
    (
      HAREntry(url: "http://api.mixpanel.com/", headers: ["Cookie": "sid=\(token)"]),
      "warning leak:api.mixpanel.com:cookie"
    ),
    (
      HAREntry(url: "http://api.stripe.com/", headers: ["Cookie": "sid=\(token)"]),
      "error leak:api.stripe.com:cookie"
    ),
  ]

  @Test(arguments: requests) func judgesARequestByItsRecipient(entry: HAREntry, finding: String?)
    throws
  {
    #expect(found(in: try report([entry])) == [finding].compactMap(\.self))
  }

  @Test func readsFirebaseAnalyticsUploads() throws {
    let ids = WireFormatTests.field(19, uuid) + WireFormatTests.field(27, uuid.lowercased())
    let body = Data(WireFormatTests.field(1, [8, 1] + ids)).base64EncodedString()
    #expect(
      found(in: try report([HAREntry(url: "https://region1.app-measurement.com/a", body: body)]))
        == ["idfa", "idfv"].map { "note disclosure:region1.app-measurement.com:\($0)" })
  }

  @Test func theTeamsOwnHostIsDisclosedNothing() throws {
    let entry = HAREntry(url: "https://api.example.com/?idfa=\(uuid)")
    #expect(found(in: try report([entry], "--app", sample("ShopDemo.app"))) == [])
  }

  @Test(arguments: ["pwd=plumharbor": true, "access_token=\(token)": false])
  func tellsAPasswordFromAToken(query: String, isPassword: Bool) throws {
    let leaks = try report([HAREntry(url: "http://a.example/?\(query)")]).hosts.flatMap(\.leaks)
    #expect(leaks.map(\.isPassword) == [isPassword])
  }

  @Test(arguments: [
    ("dQ7kXv2PzR9mTb4LwN1sYc", 3), ("CheckoutViewController2", 0), ("iPhone15ProMaxA17Pro256GB", 0),
  ])
  func aSharedIDNeedNotBeHexadecimal(value: String, count: Int) throws {
    let hosts = ["api.mixpanel.com", "app.adjust.com", "api2.branch.io"]
    let shared = try report(hosts.map { HAREntry(url: "https://\($0)/?x=\(value)") })
    #expect(found(in: shared).count { $0.hasSuffix(":device-id") } == count)
  }

  @Test func anIDThatReachesThreeVendorsIdentifiesTheDevice() throws {
    let events = (1000..<1500).map { #"{"e":"\#(uuid.dropLast(4))\#($0)"}"# }.joined(separator: ",")
    let shared = try report([
      HAREntry(url: "https://api.mixpanel.com/", body: #"{"l":[\#(events)],"x":"\#(uuid)"}"#),
      HAREntry(url: "http://a.example/v1/\(uuid.lowercased().replacing("-", with: ""))"),
      HAREntry(url: "https://app.adjust.com/?idfa=\(uuid)"),
    ])
    #expect(
      found(in: shared) == [
        "error leak:a.example:device-id", "note disclosure:api.mixpanel.com:device-id",
        "note disclosure:app.adjust.com:idfa",
      ])
    #expect(
      shared.hosts.flatMap { $0.leaks + $0.disclosures }.allSatisfy { $0.value.hasSuffix("***") })
  }

  @Test(arguments: [
    ("x", ["a.example", "b.example"]), ("x", ["a.example", "eu.b.example", "us.b.example"]),
    ("x", ["a.example", "api2.branch.io", "bnc.lt"]),
    ("x", ["a.example", "b.example", "api.example.com"]),
    ("order_id", ["a.example", "b.example", "c.example"]),
  ])
  func anIDThatReachesFewerOrIsAnOrdersDoesNot(key: String, hosts: [String]) throws {
    let entries = hosts.map { HAREntry(url: "http://\($0)/?\(key)=\(uuid)") }
    #expect(found(in: try report(entries, "--app", sample("ShopDemo.app"))) == [])
  }

  @Test func everyFieldOfTheCatalogueIsFound() throws {
    for entry in Catalogue.entries {
      for field in entry.fields {
        guard case .data(let kind) = field.content, field.prefix.isEmpty else { continue }
        let keys = field.path.split(separator: ".").reversed()
        let body = keys.reduce(#""\#(uuid)""#) { #"{"\#($1)":\#($0)}"# }
        let request = HAREntry(url: "https://\(try #require(entry.domains.first))/", body: body)
        let kinds = try report([request]).hosts.flatMap(\.disclosures).map(\.kind)
        #expect(kinds == [kind], "\(entry.name) \(field.path)")
      }
    }
  }

  @Test func everyFieldOfTheCatalogueHasABuiltInKind() {
    for field in Catalogue.fields.values.joined() {
      if case .data(let kind) = field.content { #expect(LeakKind.builtIn.contains(kind)) }
    }
  }
}
