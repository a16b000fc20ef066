import ATSCapDocuments
import Foundation
import Testing

struct PropertyListTests {
  static let xml = xmlPlist(
    """
    <key>name</key><string>Caf&#xE9; &amp; <![CDATA[<b>]]>😀</string>
    <!-- <key>old</key><true/> -->
    <key>flags</key><array><true/><false></false><integer>1</integer><real>1.5</real></array>
    <key>empty</key><dict />
    """)
  static let expected = Node.dictionary([
    .init(key: "empty", value: .dictionary([])),
    .init(key: "flags", value: .array([.boolean(true), .boolean(false), .integer(1), .real(1.5)])),
    .init(key: "name", value: .string("Café & <b>😀")),
  ])

  @Test(arguments: [String.Encoding.utf8, .utf16LittleEndian, .utf16BigEndian], ["", "\u{FEFF}"])
  func everyEncodingReadsAlike(encoding: String.Encoding, mark: String) throws {
    let bytes = try #require((mark + Self.xml).data(using: encoding))
    #expect(try PropertyList(bytes: Array(bytes), name: "a").root.normalized == Self.expected)
    #expect(utf8Text(Array(bytes)) == Array(Self.xml.utf8))
  }

  @Test(arguments: ["\n", "\r\n", "\r"])
  func keysKnowTheirLines(lineEnd: String) throws {
    let text = ("\n" + Self.xml).replacingOccurrences(of: "\n", with: lineEnd)
    #expect(try PropertyList(source: text).root.entries?.map(\.line) == [5, 7, 8])
  }

  @Test func jsonReadsLikeXML() throws {
    let list = try PropertyList(
      source:
        #"{"name": "Caf\u00e9 & <b>\ud83d\ude00", "flags": [true, false, 1, 1.5], "empty": {}}"#)
    #expect(list.format == .json)
    #expect(list.root.normalized == Self.expected)
  }

  @Test func openStepHasOnlyStrings() throws {
    let list = try PropertyList(
      source: #"""
        // !$*UTF8*$!
        { on = YES; /* why */ "a.b" = (1, "\U00e9\n\101\"",); blob = <0fbd 77>; }
        """#)
    #expect(list.format == .openStep)
    #expect(
      list.root
        == .dictionary([
          .init(key: "on", value: .string("YES"), line: 2),
          .init(key: "a.b", value: .array([.string("1"), .string("é\nA\"")]), line: 2),
          .init(key: "blob", value: .other("data"), line: 2),
        ]))
  }

  @Test(arguments: [
    "<key>a</key><dict><key>b</key><string>c</string></dict>",
    "<dict><key>a</key><dict><key>b</key><string>c</string></dict></dict>",
    "<key>a</key>\n\u{A0}\u{A0}<dict><key>b</key><string>c</string></dict>\n</dict>\n</plist>",
    #""a": {"b": "c"},"#,
    "a = { b = c; };",
    "...\n<key>a</key><dict><key>b</key><string>c</string></dict>\n  ...\n",
    "```\n…\n\"a\": {\"b\": \"c\"},\r\n…\n```",
    "```xml\r\n<key>a</key><dict><key>b</key><string>c</string></dict>\r\n```\r\n",
  ])
  func fragmentsReadAsTheirDictionary(text: String) throws {
    #expect(try PropertyList(source: text).root["a"]?["b"] == .string("c"))
  }

  @Test(arguments: ["ISO-8859-1": [0xE9], "latin1": [0xE9], "UTF-8": [0xC3, 0xA9] as [UInt8]])
  func declaredEncodingIsFollowed(encoding: String, letter: [UInt8]) throws {
    let start = "<?xml version='1.0' encoding='\(encoding)'?><dict><key>a</key><string>"
    let bytes = Array(start.utf8) + letter + Array("</string></dict>".utf8)
    #expect(try PropertyList(bytes: bytes, name: "a").root["a"] == .string("é"))
  }

  @Test(arguments: [
    xmlPlist("<key>a</key><string>1</string><key>a</key><string>2</string>"),
    #"{"a": "1", "a": "2"}"#, "{a = 1; a = 2;}",
  ])
  func repeatedKeysAreKeptAndTheLastCounts(text: String) throws {
    let root = try PropertyList(source: text).root
    #expect(root.entries?.count == 2)
    #expect(root["a"] == .string("2"))
  }

  @Test(arguments: [
    (xmlPlist("<key>a</key>"), "line 4: the key 'a' has no value"),
    (xmlPlist("<key>a</key><key>b</key><true/>"), "line 4: the key 'a' has no value"),
    (xmlPlist("<true/>"), "line 4: expected <key> or </dict>, found '<true/>'"),
    (xmlPlist("<key>a</key><bool>1</bool>"), "found the tag 'bool'"),
    (xmlPlist("<key>a</key><true>"), "line 5: expected </true>"),
    (xmlPlist("<key>a</key><string>R&D</string>"), "line 4: an '&' starts no known entity"),
    (xmlPlist("<key>a</key><integer>one</integer>"), "'one' is not a number"),
    (xmlPlist("<!-- open"), "line 4: what starts here is never closed"),
    (xmlPlist("#if DEBUG"), "yet to be preprocessed"),
    (xmlPlist("") + "<key>late</key><true/>", "line 6: expected the end of the file"),
    ("<plist><dict><key>pay.examp", "the file ends where </key> should be"),
    ("<!DOCTYPE html><html></html>", "not a property list"),
    ("{\n\"a\": 1\n\"b\": 2}", "line 3: expected ',' or '}'"),
    ("{\na = 1;\nb = 2 }", "line 3: expected ';'"),
    ("{\n  \"a\" => 1\n}", "plutil -p"),
    ("Just some notes.", "not a property list"),
    (" \n", "blank"),
  ])
  func errorsSayWhereAndWhy(text: String, message: String) {
    #expect(refusal { try PropertyList(source: text) }.contains(message))
  }

  @Test(arguments: [("<array>", "</array>"), ("[", "]"), ("(", ")")])
  func depthIsLimited(open: String, close: String) {
    func read(depth: Int) -> String {
      let text = String(repeating: open, count: depth) + String(repeating: close, count: depth)
      return refusal { try PropertyList(source: text) }
    }
    #expect(read(depth: DocumentLimit.depth) == "")
    #expect(read(depth: DocumentLimit.depth + 1).contains("nested more than 128 deep"))
  }

  @Test(arguments: [(0, ""), (1, "more than 500000 values")])
  func valuesAreLimited(excess: Int, message: String) {
    let items = String(repeating: "1,", count: DocumentLimit.values - 1 + excess)
    let result = refusal { try Node(json: Array("[\(items)]".utf8), name: "a") }
    #expect(excess == 0 ? result.isEmpty : result.contains(message))
  }

  @Test func sizeIsLimited() throws {
    let list = try PropertyListSerialization.data(
      fromPropertyList: ["a": 1], format: .binary, options: 0)
    let padding = [UInt8](repeating: 0, count: DocumentLimit.size - list.count)
    let bytes = Array(list.dropLast(32)) + padding + list.suffix(32)
    #expect(try PropertyList(bytes: bytes, name: "a").root["a"] == .integer(1))
    #expect(refusal { try PropertyList(bytes: bytes + [0], name: "a") }.contains("16 MiB"))
  }

  @Test func everyTruncationIsRefused() {
    let bytes = Array(Self.xml.utf8.dropLast())
    for length in bytes.indices {
      #expect(refusal { try PropertyList(bytes: Array(bytes.prefix(length)), name: "a") } != "")
    }
  }

  @Test(arguments: 0..<4)
  func damageGivesAValueOrOneLine(seed: Int) throws {
    var random = SeededRandom(seed: seed)
    let samples = [
      Array(Self.xml.utf8), Array(#"{"a": ["\u00e9\n", -1.5e3, null], "b": {}}"#.utf8),
      Array(#"{a = ("\U00e9\101", <00>); /* c */ b = {};}"#.utf8),
      try BinaryPropertyListTests.sample(),
    ]
    for _ in 0..<1000 {
      var bytes = samples[seed]
      for _ in 0..<3 {
        bytes[Int.random(in: bytes.indices, using: &random)] = .random(in: 0...255, using: &random)
      }
      #expect(!refusal { try PropertyList(bytes: bytes, name: "a") }.utf8.contains { $0 < 0x20 })
    }
  }
}
