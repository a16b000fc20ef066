import ATSCapFacts
import Foundation
import Testing

struct SavedTextTests {
  /// Each reader of text, with a file whose content shows in the report.
  @Test(arguments: [String.Encoding.utf8, .utf16LittleEndian, .utf16BigEndian], ["", "\u{FEFF}"])
  func everyInputReadsAlikeInEveryEncoding(encoding: String.Encoding, mark: String) throws {
    let scratch = try Scratch()
    let (capture, roots) = (lab("tls13-expired.pcap"), lab("root.pem"))
    let texts = [
      "--app": #"{"NSAppTransportSecurity": {"NSAllowsArbitraryLoads": true}}"#,
      "--config": #"{"waivers": [{"rule": "blocked", "host": "*", "reason": "QA"}]}"#,
      "--keylog": try String(contentsOfFile: lab("tls13-expired.keylog"), encoding: .utf8),
      "--trust": try String(contentsOfFile: roots, encoding: .utf8),
      "--privacy-report": #"{"domain": "a.example", "bundleID": "com.example.shop"}"#,
      "--baseline": Tool("analyze", capture, "--format", "json").output,
    ]
    for (option, text) in texts {
      let runs = try [Data(text.utf8), #require((mark + text).data(using: encoding))].map {
        Tool("analyze", capture, "--format", "json", option, try scratch.write("input", $0))
      }
      #expect(runs[1].errors == "" && runs[1].output == runs[0].output, "\(option)")
    }
  }

  @Test func aMarkKeepsLettersBeyondASCII() throws {
    let scratch = try Scratch()
    let text = #"{"waivers": [{"rule": "blocked", "host": "*", "reason": "Café 商店"}]}"#
    let path = try scratch.write("atscap.json", #require(text.data(using: .utf16)))
    let run = Tool("analyze", lab("http-get.pcap"), "--config", path, "--format", "json")
    #expect(run.output.contains("Café 商店"))
  }

  @Test func daysAreReadAndWritten() {
    #expect(Timestamp(day: "2028-02-29")?.iso8601 == "2028-02-29T00:00:00Z")
    #expect(Timestamp(year: 2020, month: 9, day: 1).seconds == 1_598_918_400)
    #expect(Timestamp(seconds: .max).iso8601 == "9999-12-31T23:59:59Z")
    for text in ["2027-02-29", "2027-2-1", "2027-02-01T00", "99999999999999999999-01-01"] {
      #expect(Timestamp(day: text) == nil)
    }
  }
}
