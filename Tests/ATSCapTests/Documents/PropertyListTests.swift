import ATSCapDocuments
import ATSCapFiles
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
    let scratch = try Scratch()
    let path = try scratch.write("Info.plist", bytes)
    let saved = try text(ofFile: path, kind: "a list", limit: DocumentLimit.size)
    #expect(try PropertyList(bytes: saved, name: "a").root.normalized == Self.expected)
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

  /// None is well-formed XML, and Apple's reader takes them all.
  @Test(
    arguments: [
      "\n" + xmlPlist("<key>a</key><true/>"), xmlPlist("\n<!-- a -- b ---><key>a</key><true/>"),
      xmlPlist("<key>b</key><string>\u{1B}</string>\n<key>a</key><true/>"),
      "<?xml version='1.0' encoding='UTF-16'?>\n\n<plist version=“1.0”\n>\n<dict><key>a</key><true/></dict></plist>",
      "<!DOCTYPE plist [\n<!ENTITY unused 'x'>\n]>\n<plist>\n<dict><key>a</key><true/></dict></plist>",
    ], [true, false])
  func untidyXMLIsRead(text: String, isInBuild: Bool) throws {
    var expansion = 0
    let list = try PropertyList(
      bytes: Array(text.utf8), name: "a", isInBuild: isInBuild, expansion: &expansion)
    #expect(list.root.entry("a") == Node.Entry(key: "a", value: .boolean(true), line: 5))
  }

  @Test(arguments: ["'x'", "SYSTEM 'FILE'"])
  func declaredEntitiesAreNeverExpanded(definition: String) throws {
    let scratch = try Scratch()
    let entity = definition.replacing("FILE", with: try scratch.write("entity", "x"))
    let dtd = try scratch.write("dtd", "<!ENTITY e 'x'>")
    for doctype in ["[<!ENTITY e \(entity)>]", "SYSTEM '\(dtd)'"] {
      let text = "<!DOCTYPE plist \(doctype)><plist><array><string>&e;</string></array></plist>"
      #expect(refusal { try PropertyList(source: text) }.contains("undefined entity"))
    }
  }

  @Test(arguments: ["ISO-8859-1": [0xE9], "UTF-8": [0xC3, 0xA9] as [UInt8]])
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
    (xmlPlist("<true/>"), "line 4: expected <key> or </dict>, found the tag 'true'"),
    (xmlPlist("<key>a</key><bool>1</bool>"), "found the tag 'bool'"),
    (xmlPlist("<key>a</key><true>"), "line 5: expected </true>"),
    (xmlPlist("<key>a</key><string>R&D</string>"), "line 4: not well-formed"),
    (xmlPlist("<key>a</key><string>&nbsp;</string>"), "line 4: undefined entity"),
    (xmlPlist("<key>a</key><true/>,"), "line 4: expected a tag, found ','"),
    ("\n<key>a</key>\n<dict>", "line 3: expected </dict>"),
    ("<plist/>", "the file ends where"), ("<plist><dict/><dict/></plist>", "expected </plist>"),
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
