import ATSCapAppBundle
import ATSCapFacts
import Foundation
import Testing

struct PrivacyReportTests {
  private static let records = [
    #"{"type": "access", "category": "camera"}"#,
    #"{"type": "networkActivity", "domain": "Ads.example", "bundleID": "com.shop", "domainType": 1,"#
      + #" "domainOwner": "AdKit", "initiatedType": "AppInitiated", "novel": []}"#,
    #"{"type": "networkActivity", "domain": "192.0.2.1", "bundleID": "com.other", "domainType": 2,"#
      + #" "domainOwner": "", "initiatedType": "NonAppInitiated"}"#,
  ]

  private func read(_ text: String) throws -> PrivacyReport {
    let scratch = try Scratch()
    return try withExtendedLifetime(scratch) { try PrivacyReport(path: scratch.write("a", text)) }
  }

  @Test(arguments: [
    records.joined(separator: "\n"),
    records.joined().replacingOccurrences(of: "networkActivity", with: "NetworkActivity"),
    "\u{FEFF}" + (records + records).joined(separator: "\r\n\r\n"),
    "[" + records.joined(separator: ",") + "]",
  ])
  func keepsEachContactOnce(text: String) throws {
    #expect(
      try read(text).contacts == [
        .init(
          host: HostName("ads.example"), bundleIdentifier: "com.shop", isPossibleTracker: true,
          owner: "AdKit"),
        .init(host: HostName("192.0.2.1"), bundleIdentifier: "com.other", isAppInitiated: false),
      ])
  }

  @Test(arguments: [
    (#"{"log": {}}"#, "not an App Privacy Report"),
    ("<plist/>", "not an App Privacy Report"),
    (records[0] + "\n" + records[1].dropLast(20), "line 2"),
    (records[0] + "\n" + #"{"type": "networkActivity"}"#, "line 2: a networkActivity record lacks"),
  ])
  func refusesWhatIsNoReport(text: String, message: String) {
    #expect(refusal { try read(text) }.contains(message))
  }
}
