import ATSCapFacts
import ATSCapProxyLogs
import Testing

@Suite struct CharlesTests {
  private static let secret = "email=jo@mailbox.org"

  private func item(_ rest: String = "") -> String {
    #"{\#(rest) "method": "POST", "scheme": "http", "host": "a.example", "path": "/", "#
      + #""request": {"sizes": {"body": 20}}}"#
  }

  private func readXML(doctype: String = "", attributes: String = "", _ content: String) throws
    -> LogReading
  {
    let start = #"<transaction method="POST" protocol="http" host="a.example" \#(attributes)>"#
    let text = "\(doctype)<charles-session>\(start)\(content)</transaction></charles-session>"
    return try LogReading(text.utf8, as: .charlesXML)
  }

  @Test func aBodyIsFoundBeforeOrAfterItsTransaction() throws {
    let files = [
      "a/0-req.dat": Self.secret, "b/0-meta.json": item(), "b/1-meta.json": item(),
      "c/1-req.txt": Self.secret, "d/1-req-enc.txt": "compressed", "__MACOSX/._0-meta.json": "",
    ]
    let log = try LogReading(zipArchive(files), as: .charlesArchive)
    #expect(log.leaks == [.email, .email] && log.flowGaps.isEmpty && log.gaps.isEmpty)
  }

  @Test(arguments: [(15, true), (17, false)])
  func aBodyIsAwaitedUpToTheLimit(mebibytes: Int, isFound: Bool) throws {
    var files = ["a/0-meta.json": item(), "c/0-req.dat": Self.secret]
    for number in 1...mebibytes {
      files["b/\(number)-res.dat"] = String(repeating: "x", count: 1 << 20)
    }
    let log = try LogReading(zipArchive(files), as: .charlesArchive)
    #expect(log.leaks == (isFound ? [.email] : []))
    #expect(log.flowGaps == (isFound ? [] : [.unreadBody]))
  }

  @Test(arguments: ["1-meta.json", "1-req.dat", "run.har"])
  func aFileThatMakesNoTransactionIsAGap(name: String) throws {
    let log = try LogReading(zipArchive(["0-meta.json": item(), name: "{"]), as: .charlesArchive)
    #expect(log.hosts == ["a.example"] && log.gaps.map(\.count) == [1])
  }

  @Test func aWebSocketsMessagesAreUnread() throws {
    let text = #"[{"scheme": "ws", "host": "a.example", "response": {"status": 101}}]"#
    #expect(try LogReading(text.utf8, as: .charlesJSON).flowGaps == [.unreadBody])
  }

  @Test(arguments: [
    "<body>email=jo&#64;mailbox.org</body>",
    #"<body encoding="base64">ZW1haWw9am9A\#nbWFpbGJveC5vcmc=</body>"#,
  ])
  func bodiesInXML(body: String) throws {
    #expect(try readXML(#"<request body="20">\#(body)</request>"#).leaks == [.email])
  }

  @Test(arguments: [
    #"<!DOCTYPE charles-session [<!ENTITY a "b">]>"#, #"<!DOCTYPE charles-session SYSTEM "a.dtd">"#,
  ])
  func noEntityIsExpandedOrDropped(doctype: String) {
    #expect(throws: InputError.self) { try readXML(doctype: doctype, "<request>&a;</request>") }
  }

  @Test(arguments: [(30, true), (31, false)])
  func nestingLimit(levels: Int, isRead: Bool) {
    let nested = String(repeating: "<a>", count: levels) + String(repeating: "</a>", count: levels)
    #expect(((try? readXML(nested)) != nil) == isRead)
  }

  @Test(arguments: [(3, true), (5, false)])
  func tagLimit(mebibytes: Int, isRead: Bool) {
    let note = #"note="\#(String(repeating: "x", count: mebibytes << 20))""#
    #expect(((try? readXML(attributes: note, "")) != nil) == isRead)
  }
}
