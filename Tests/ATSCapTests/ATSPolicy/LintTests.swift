import ATSCapDocuments
import ATSCapFacts
import ATSCapFindings
import ATSCapPolicy
import Foundation
import Testing

struct LintTests {
  private static let digest = String(repeating: "A", count: 43) + "="

  private static func ats(_ members: String) -> String {
    #"{"NSAppTransportSecurity": {\#(members)}}"#
  }

  private static func exception(_ members: String = "", for key: String = "a.example") -> String {
    ats(#""NSExceptionDomains": {"\#(key)": {\#(members)}}"#)
  }

  private static func pinned(_ members: String, for key: String = "a.example") -> String {
    ats(#""NSPinnedDomains": {"\#(key)": {\#(members)}}"#)
  }

  private static func pin(_ digest: String) -> String {
    #""NSPinnedCAIdentities": [{"SPKI-SHA256-BASE64": "\#(digest)"}]"#
  }

  private func remarks(_ text: String, on os: String = "ios26.4") throws -> [LintFinding] {
    lint(try PropertyList(source: text), on: try #require(OSRelease(os)))
  }

  @Test(arguments: [
    #"{"NSLocalNetworkUsageDescription": "$(WHY)", "WKAppBoundDomains": [], "PinnedDomains": 1}"#,
    ats(""), ats(#""NSAllowsArbitraryLoads": false, "NSAllowsLocalNetworking": true"#),
    ats(#""NSRequiresNIAPTLSPackageVersion": "FCP_v2.1""#),
    exception(#""NSIncludesSubdomains": true, "NSExceptionMinimumTLSVersion": "TLSv1.3""#),
    exception(#""NSExceptionRequiresForwardSecrecy": false"#, for: "localhost"),
    exception(for: "10.0.0.0/8"), exception(for: "2001:db8::1"),
    pinned(pin(digest), for: "A.example"), pinned(pin(" \(digest) ")),
    "{NSAppTransportSecurity = {NSAllowsLocalNetworking = YES; NSAllowsArbitraryLoads = 0;};}",
  ])
  func aCleanPlistGivesNothing(text: String) throws {
    #expect(try remarks(text) == [])
  }

  @Test(arguments: [
    (
      #"{"App Transport Security Settings": {}}"#, "display-name",
      "'App Transport Security Settings'"
    ),
    (ats(#""Allow Arbitrary Loads": true"#), "display-name", "Write NSAllowsArbitraryLoads."),
    (#"{"NSAppTransportSecurty": {}}"#, "misspelt-key", "Write NSAppTransportSecurity."),
    (#"{"NSAppTransportSecurity ": {}}"#, "misspelt-key", "'NSAppTransportSecurity '"),
    (ats(#""NSAllowArbitraryLoads": true"#), "misspelt-key", "Write NSAllowsArbitraryLoads."),
    (ats(#""NSAllowsLoadsForMedia": true"#), "misspelt-key", "NSAllowsArbitraryLoadsForMedia."),
    (ats(#""NSAllowsArbitraryLoadsInMedia": true"#), "misspelt-key", "LoadsForMedia."),
    (exception(#""NSIncludeSubDomains": true"#), "misspelt-key", "Write NSIncludesSubdomains."),
    (exception(#""NSExceptionAllowsLocalNetworking": true"#), "misspelt-key", "and move it"),
    (
      #"{"NSAllowsArbitraryLoads": true}"#, "misplaced-key", "directly under NSAppTransportSecurity"
    ),
    (
      #"{"CFBundleURLTypes": [\#(ats(#""NSAllowsArbitraryLoads": true"#))]}"#, "misplaced-key",
      "top level"
    ),
    (ats(#""NSExceptionAllowsInsecureHTTPLoads": true"#), "misplaced-key", "a domain's dictionary"),
    (ats(#""a.example": {}"#), "misplaced-key", "under NSExceptionDomains"),
    (ats(#""NSExceptionDomains": {"NSIncludesSubdomains": true}"#), "misplaced-key", "a domain's"),
    (exception(#""NSAllowsArbitraryLoads": true"#), "misplaced-key", "AllowsInsecureHTTPLoads."),
    (ats(#""New item": """#), "unknown-key", "'New item'"),
    (#"{"NSAppTransportSecurity~ipad": {}}"#, "device-variant", "not judged"),
    (ats(#""NSExceptionDomains": {"a.example": {}, "a.example": {}}"#), "duplicate-key", "2 times"),
    (#"{"NSAppTransportSecurity": 1, "NSAppTransportSecurity": {}}"#, "duplicate-key", "the last"),
    (
      exception(#""NSTemporaryExceptionRequiresForwardSecrecy": false"#), "legacy-key", "Write NSEx"
    ),
    (exception(#""NSRequiresCertificateTransparency": true"#), "obsolete-key", "Remove it"),
    (#"{"NSAppTransportSecurity": true}"#, "wrong-type", "Make it a dictionary"),
    (ats(#""NSExceptionDomains": ["a.example"]"#), "wrong-type", "is an array"),
    (ats(#""NSExceptionDomains": {"a.example": ""}"#), "wrong-type", "'a.example' is a string"),
    (ats(#""NSAllowsArbitraryLoads": "YES""#), "wrong-type", "ATS ignores. Write true."),
    (ats(#""NSAllowsLocalNetworking": 1"#), "wrong-type", "is a number"),
    ("{NSAppTransportSecurity = {NSAllowsArbitraryLoads = on;};}", "wrong-type", "YES or NO"),
    (exception(#""NSExceptionMinimumTLSVersion": 1.1"#), "wrong-type", "string TLSv1.1."),
    (exception(#""NSExceptionMinimumTLSVersion": "TLSv1""#), "bad-value", "string TLSv1.0."),
    (exception(#""NSExceptionMinimumTLSVersion": "TLSV1.3""#), "bad-value", "string TLSv1.3."),
    (ats(#""NSRequiresNIAPTLSPackageVersion": "fcp_v2.1""#), "bad-value", "string FCP_v2.1."),
    (ats(#""NSAllowsArbitraryLoads": "$(DEBUG)""#), "unexpanded-variable", "'$(DEBUG)'"),
    (exception(for: "${API_HOST}"), "unexpanded-variable", "'${API_HOST}'"),
    (exception(#""NSIncludesSubdomains": true"#, for: "10.0.0.1"), "subdomains-of-address", "CIDR"),
    (pinned(""), "malformed-pin", "without pins"),
    (
      pinned(#""NSPinnedLeafIdentities": ["\#(digest)"]"#), "malformed-pin", "array of dictionaries"
    ),
    (pinned(#""NSPinnedLeafIdentities": []"#), "malformed-pin", "refuses every connection"),
    (
      pinned(#""NSPinnedLeafIdentities": [1, {"SPKI-SHA256-BASE64": "\#(digest)"}]"#),
      "malformed-pin", "an item that the device ignores"
    ),
    (pinned(pin("sha256/" + digest)), "malformed-pin", "44 Base64 characters"),
    (pinned(pin(digest), for: "a.example."), "unmatchable-domain", "matches no host"),
    (pinned(pin(digest), for: "*.a.example"), "unmatchable-domain", "Write 'a.example'"),
  ])
  func eachMistakeGetsOneRemark(text: String, code: String, words: String) throws {
    let found = try remarks(text)
    #expect(found.map(\.code) == [code])
    #expect(found.allSatisfy { $0.rule == .policyProblem && $0.message.contains(words) })
  }

  @Test(arguments: [
    ("A.example", "has capitals", "'a.example'."), ("a.example:8080", "has a port", "'a.example'."),
    ("http://a.example/", "has a scheme", "'a.example'."),
    ("a.example/v1", "has a path", "'a.example'."), ("a.example ", "a space", "'a.example'."),
    ("*.a.example", "wildcard", "'a.example', and set NSIncludesSubdomains"),
    ("a\u{200B}.example", "invisible", "'a.example'."),
    ("a.exam\u{AD}ple", "invisible", "'a.example'."), ("[::1]", "brackets", "'::1'."),
    ("10.0.0.0/33", "no CIDR range", "'10.0.0.0'."), ("", "is empty", "one bare host"),
    ("a.example,b.example", "not one host", "one bare host"), ("*", "wildcard", "one bare host"),
  ])
  func domainsThatCannotMatch(key: String, cause: String, fix: String) throws {
    let found = try remarks(Self.exception(for: key))
    #expect(found.map(\.code) == ["unmatchable-domain"])
    #expect(found.allSatisfy { $0.message.contains(cause) && $0.message.contains("Write " + fix) })
  }

  @Test(arguments: [
    ("bücher.example", "probably needs its xn-- form"),
    ("a.example.", "URLs ends in a dot too. If it does not, write 'a.example'."),
  ])
  func domainsThatMayNotMatch(key: String, words: String) throws {
    let found = try remarks(Self.exception(for: key))
    #expect(found.map(\.code) == ["unmatchable-domain"])
    #expect(found.allSatisfy { $0.message.contains(words) })
  }

  @Test(arguments: [
    (exception(for: "203.0.113.9"), "ios16", "ios17", "unmatchable-domain"),
    (exception(for: "203.0.113.0/24"), "macos13", "macos14", "unmatchable-domain"),
    (pinned(pin(digest)), "ios13", "ios14", "too-new"),
    (ats(#""NSRequiresNIAPTLSPackageVersion": "none""#), "ios26.3", "ios26.4", "too-new"),
  ])
  func remarksFollowTheRelease(text: String, before: String, since: String, code: String) throws {
    #expect(try remarks(text, on: before).map(\.code) == [code])
    #expect(try remarks(text, on: since) == [])
  }

  @Test(arguments: [
    "NSAllowsLocalNetworking", "NSAllowsArbitraryLoadsForMedia",
    "NSAllowsArbitraryLoadsInWebContent",
  ])
  func aNarrowKeyCancelsTheBroadOneEvenAsNo(key: String) throws {
    let text = Self.ats(#""NSAllowsArbitraryLoads": true, "\#(key)": false"#)
    #expect(try remarks(text).map(\.code) == ["needs-justification", "cancelled-key"])
    #expect(try remarks(text).last?.message.contains(key) == true)
    #expect(try remarks(text, on: "ios9").map(\.code) == ["needs-justification", "too-new"])
  }

  @Test(arguments: [
    ats(#""NSAllowsArbitraryLoads": true"#), ats(#""NSAllowsArbitraryLoadsForMedia": true"#),
    ats(#""NSAllowsArbitraryLoadsInWebContent": true"#),
    exception(#""NSExceptionAllowsInsecureHTTPLoads": true"#),
    exception(#""NSExceptionMinimumTLSVersion": "TLSv1.1""#),
  ])
  func appReviewMayAsk(text: String) throws {
    #expect(try remarks(text).map(\.rule) == [.needsJustification])
  }

  @Test func aRemarkKnowsItsPlace() throws {
    let found = try remarks(
      xmlPlist(
        """
        <key>App Transport Security Settings</key><dict>
        <key>Exception Domains</key><dict><key>a.example</key><dict>
        <key>NSExceptionAllowsInsecureHTTPLoads</key><true/>
        <key>NSIncludesSubdomains</key><string>YES</string>
        </dict></dict></dict>
        """))
    #expect(found.map(\.line) == [4, 5, 7])
    #expect(found.map(\.domain) == [nil, nil, "a.example"])
    #expect(found.last?.keyPath.suffix(2) == ["a.example", "NSIncludesSubdomains"])
    #expect(found.last?.message.hasSuffix("Write <true/>.") == true)
  }
}
