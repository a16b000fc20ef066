import ATSCapDeviceLogs
import ATSCapFacts
import Foundation
import Testing

@Suite struct LogLayoutTests {
  private static let expected: [String: [String]] = [
    "xcode14-console.log": [
      "1 ShopDemo in.metrics.example cleartext",
      "9 ShopDemo expired.example.com certificate TemporalValidity",
    ],
    "xcode16-console.log": [
      "1 in.metrics.example cleartext", "6 video.example.com cleartext",
      "9 api.example.com certificate CAspkiSHA256",
    ],
    "xcodebuild-ci.log": [
      "5 ShopDemo in.metrics.example cleartext", "18 ShopDemo coupons.example.net version?",
    ],
    "simctl-compact.log": [
      "3 Daily News feeds.news.example cleartext", "20 ShopDemo in.metrics.example cleartext",
      "36 com.apple.WebKit.Networking pay.example.com certificate CAspkiSHA256",
      "37 ShopWidget widget.example.com cleartext", "45 ShopDemo coupons.example.net version?",
    ],
    "log-show-default.log": [
      "17 ShopDemo expired.example.com certificate TemporalValidity",
      "21 Daily News cdn.news.example certificate SSLHostname",
      "40 ShopDemo staging.example.com system-trust AnchorTrusted",
    ],
    "log-stream-syslog.log": [
      "3 ShopDemo legacy.example.com cleartext", "23 ShopDemo coupons.example.net handshake?",
    ],
    "log-show.json": [
      "26 ShopDemo in.metrics.example cleartext", "274 Daily News feeds.news.example cleartext",
      "553 ShopDemo api.example.com certificate LeafSPKISHA256",
    ],
    "idevicesyslog.log": [
      "9 Daily News feeds.news.example cleartext", "14 ShopDemo in.metrics.example cleartext",
      "26 ShopDemo hidden cleartext", "43 ShopDemo hidden certificate TemporalValidity",
    ],
    "pymobiledevice3.log": [
      "10 ShopDemo api.example.com certificate LeafSPKISHA256",
      "37 appstored hidden certificate TemporalValidity",
      "41 ShopDemo staging.example.com system-trust AnchorTrusted",
    ],
    "console-app-clean.txt": ["6 Daily News feeds.news.example cleartext"],
    "appium-server.log": [
      "4 ShopDemo in.metrics.example cleartext",
      "14 ShopDemoUITests-Runner mock.harness.example cleartext",
      "26 ShopDemo expired.example.com certificate TemporalValidity",
    ],
  ]

  @Test(arguments: expected.keys.sorted())
  func eachToolsLogGivesItsRefusalsHoweverItIsSavedOrSplit(_ name: String) throws {
    let text = try String(contentsOfFile: savedLog(name), encoding: .utf8)
    let log = try DeviceLog(Array(text.utf8))
    #expect(log.summary == Self.expected[name])
    #expect(log.gaps.isEmpty)
    let windows = text.replacingOccurrences(of: "\n", with: "\r\n")
    #expect(try DeviceLog(Array(("\u{FEFF}" + windows).utf8), inPiecesOf: 7) == log)
  }

  @Test(arguments: [
    ("2015-09-21 10:21:07.003 Shop[4211:367961] ", "Shop"),
    ("[10:21:07]: ▸ 2023-03-09 10:21:07.003735-0800 My Shop[4211:367961] ", "My Shop"),
    ("test\tRun\t2025-03-03T10:21:07.01Z 2025-03-03 10:21:07.010709+0000 Shop[1:2] ", "Shop"),
    ("2025-03-03 10:21:07 2025-03-03 10:21:07.010709+0000 Shop[1:2] ", "Shop"),
    ("2017-03-09 10:21:07.009088-0800 0x19046    Error       0x0      4211   Shop: (CF) ", "Shop"),
    ("[ +4 ms] [DEVICE LOG] 2019-11-11 10:50:39.643307+0100  localhost My Shop[6]: ", "My Shop"),
    ("Jul  1 21:40:07 Annas-iPhone My Shop(CFNetwork)[897] <Notice>: ", "My Shop"),
    (#"Jul 11 21:40:07 iPhone Caf\M-C\M-)(CFNetwork)[897] <Notice>: "#, "Café"),
    ("Jul 11 21:40:07.020657 Shop (Beta)[897] <Notice>: ", "Shop (Beta)"),
    ("\u{1B}[1;37mJul 11 21:40:07.020657 \u{1B}[0;36mShop\u{1B}[m(CF)[897] <Error>: ", "Shop"),
    ("Jul\u{A0} 1 21:40:07.020657\u{A0}Shop[897] <Notice>: ", "Shop"),
    ("2025-03-09 10:21:07 Shop{}[4211] <ERROR>: ", "Shop"),
    ("par défaut\t10:21:07.012202 +0100\tMy Shop\t", "My Shop"),
    ("error    10:21:07.012202+0900    My Shop    ", "My Shop"),
    ("10:21:07:022 [iOSLog] [IOS_SYSLOG_ROW ] Jul  1 21:40:07 iPhone Shop[8] <Error>: ", "Shop"),
  ])
  func aPrefixNamesItsProcess(_ prefix: String, _ process: String) throws {
    let log = try DeviceLog(lines: prefix + Said.blocked("a.example"))
    #expect(log.summary == ["1 \(process) a.example cleartext"])
    #expect(log.processes == [process])
  }

  @Test func xcodeNamesTheProcessAfterTheMessage() throws {
    let log = try DeviceLog(
      lines: Said.blocked("a.example"),
      "Type: Error | Timestamp: 2025-03-09 10:21:07 | Process: My Widget | Library: CF | TID: 0x1f",
      Said.blocked("b.example"), "Type: Error | Timestamp: 2025-03-09 10:21:08 | TID: 0x1f")
    #expect(log.summary == ["1 My Widget a.example cleartext", "3 b.example cleartext"])
  }

  @Test func aLineWithoutAPrefixIsTheLastProcesssExceptUnderXcode() throws {
    let error = Said.error(-1022, "http://a.example/")
    let device = try DeviceLog(lines: "Jul 11 21:40:07.020657 News[8] <Notice>: Failed:", error)
    #expect(device.summary == ["2 News a.example cleartext"])
    let build = try DeviceLog(lines: "2025-03-03 10:21:07.010 xcodebuild[1:2] Testing", error)
    #expect(build.summary == ["2 a.example cleartext"])
  }

  @Test func whatToolsSayThemselvesIsNotTheApps() throws {
    let log = try DeviceLog(
      lines:
        "Filtering the log data using \"composedMessage CONTAINS \"ATS failed system trust\"\"",
      "[Appium] Welcome to Appium v2", "[WDA] " + Said.error(-1022, "http://a.example/"))
    #expect(log.refusals.isEmpty)
  }

  @Test func everyKindOfJSONRecordIsRead() throws {
    let message = Said.finished(1, -1022, #"http:\/\/a.example\/\"}"#)
    let lines = try DeviceLog(
      lines: #"Filtering the log data using "process IN {"Shop"}""#,
      #"{"processImagePath":"\/a\/Caf\u00e9.app\/Caf\u00e9","eventMessage":"\#(message)"}"#,
      #"{"count":1,"finished":1}"#)
    #expect(lines.summary == ["2 Café a.example cleartext"])
    let python = try DeviceLog(
      lines: #"{"pid": 4, "filename": "/a/Shop", "message": "\#(message)"}"#)
    #expect(python.summary == ["1 Shop a.example cleartext"])
    let rows = ["Shop", "News"].map {
      #"{"level":"ALL","message":"Jul  1 21:40:07 iPhone \#($0)[8] <Error>: \#(Said.blocked(nil))"}"#
    }
    let appium = try DeviceLog(lines: "[\(rows.joined(separator: ","))]")
    #expect(appium.summary == ["1 Shop hidden cleartext", "1 News hidden cleartext"])
  }

  @Test func aRecordCutShortIsCountedAndCostsNoOther() throws {
    let whole = #"{"eventMessage":"\#(Said.blocked("a.example"))"}"#
    let log = try DeviceLog(lines: #"{"eventMessage":"cut"#, whole, #"{"pid":4,"#, whole, "{")
    #expect(log.summary == ["2 a.example cleartext ×2"])
    #expect(log.gaps.map(\.count) == [3])
  }

  @Test(arguments: [0, 1])
  func aLineOrRecordBeyondTheLimitIsCounted(_ excess: Int) throws {
    let said = Said.blocked("a.example")
    for (start, end) in [("", ""), (#"{"eventMessage":""#, #""}"#)] {
      let padding = String(
        repeating: "x", count: LogReader.lineLimit + excess - (start + end).count)
      let log = try DeviceLog(lines: start + padding + end, start + said + end)
      #expect(log.gaps.compactMap(\.count).total == excess)
      #expect(log.summary == ["2 a.example cleartext"])
    }
  }

  @Test(arguments: [
    ("\n", "is empty"), ("\n\r\r\nrest", "a capture"),
    (#"{"log": {"entries": [{"text": "ATS failed system trust"}]}}"#, "a capture"),
    ("<?xml version=\"1.0\"?><plist>", "a property list"),
    (#"{"schemaVersion":1}"#, "atscap report"),
    ("CLIENT_RANDOM 00 11", "a key log"), ("{\\rtf1\\ansi", "rich text"), ("\u{7F}ELF\0", "binary"),
  ])
  func anotherKindOfFileIsNamed(_ content: String, _ kind: String) {
    let error = #expect(throws: InputError.self) { try DeviceLog(lines: content) }
    #expect(error?.cause.contains(kind) == true)
  }
}
