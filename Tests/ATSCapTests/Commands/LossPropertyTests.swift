import ATSCapFacts
import ATSCapFindings
import Foundation
import Testing

/// When any one file, entry or body of a failing run is made unreadable, the run still fails, or its
/// report names what was lost.
struct LossPropertyTests {
  private static let secret = "user=ada&password=walnut-Kite-88"

  private enum Loss: CaseIterable {
    case nothing, pointer, emptied, cut, noURL, noRequest, omittedBody, mangledBody, numericBody
    case cutCapture, mangledCapturedBody, captureHeader
  }

  private func entry(host: String, body: String, loss: Loss) -> String {
    let text =
      switch loss {
      case .omittedBody: ""
      case .mangledBody: #", "encoding": "base64", "text": "?!?""#
      case .numericBody: #", "text": 7"#
      default: #", "text": "\#(body)""#
      }
    let url = loss == .noURL ? "" : #""url": "http://\#(host)/login", "#
    let request =
      #"{\#(url)"method": "POST", "bodySize": \#(body.count), "postData": {"mimeType": "application/x-www-form-urlencoded"\#(text)}}"#
    return #"{"request": \#(loss == .noRequest ? "null" : request)}"#
  }

  private func har(_ entries: [String], loss: Loss, using random: inout SeededRandom) -> String {
    let whole = #"{"log": {"entries": [\#(entries.joined(separator: ","))]}}"#
    return switch loss {
    case .pointer: "version https://git-lfs.github.com/spec/v1\n"
    case .emptied: ""
    case .cut: String(whole.prefix(Int.random(in: 1..<whole.count - 3, using: &random)))
    default: whole
    }
  }

  /// Its one request holds an e-mail address in a gzipped body.
  private func capture(loss: Loss, using random: inout SeededRandom) throws -> [UInt8] {
    var bytes = Array(
      try Data(contentsOf: URL(fileURLWithPath: lab("leak-email-gzip-chunked.pcap"))))
    let body = try #require(bytes.firstRange(of: [0x1F, 0x8B, 0x08])).lowerBound
    switch loss {
    case .cutCapture: bytes.removeSubrange(Int.random(in: body - 20..<body + 10, using: &random)...)
    case .mangledCapturedBody: bytes[body + Int.random(in: 0..<3, using: &random)] ^= 0xFF
    default: bytes[Int.random(in: 0..<4, using: &random)] ^= 0xFF
    }
    return bytes
  }

  @Test(arguments: 0..<4)
  func theOnlyViolationIsNeverLostInSilence(seed: Int) throws {
    var random = SeededRandom(seed: seed)
    for loss in Loss.allCases {
      let scratch = try Scratch()
      let isInCapture = [.cutCapture, .mangledCapturedBody, .captureHeader].contains(loss)
      let (file, place) = (
        Int.random(in: 0..<3, using: &random), Int.random(in: 0..<4, using: &random)
      )
      for number in 0..<3 {
        let isGuilty = number == file && !isInCapture
        let entries = (0..<4).map {
          isGuilty && $0 == place
            ? entry(host: "login.example", body: Self.secret, loss: loss)
            : entry(host: "h\($0).example", body: "page=1", loss: .nothing)
        }
        _ = try scratch.write(
          "\(number).har", har(entries, loss: isGuilty ? loss : .nothing, using: &random))
      }
      if isInCapture {
        try Data(capture(loss: loss, using: &random)).write(
          to: URL(fileURLWithPath: scratch.path + "/run.pcap"))
      }
      let report = try analyze(scratch.path, "--app", lab("arbitrary.plist"), "--all")
      let lost = report.findings.filter { $0.rule == .notFullyRead }
      let isNamed = lost.contains { finding in
        isInCapture
          ? finding.message.contains("run.pcap")
          : finding.host == "login.example" || finding.message.contains("\(file).har")
      }
      #expect(report.outcome == .fail || isNamed, "\(loss)")
      #expect(loss != .nothing || (report.outcome == .fail && lost.isEmpty))
    }
  }
}
