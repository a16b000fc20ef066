import Testing

@testable import ATSCapReporting

struct JSONWriterTests {
  private struct Nested: Encodable {
    enum Key: CodingKey {
      case inner, list, after, silent
    }

    struct Silent: Encodable {
      func encode(to encoder: any Encoder) {}
    }

    func encode(to encoder: any Encoder) throws {
      var outer = encoder.container(keyedBy: Key.self)
      var inner = outer.nestedContainer(keyedBy: Key.self, forKey: .inner)
      var list = inner.nestedUnkeyedContainer(forKey: .list)
      try list.encode(UInt16(1))
      try list.encode("a\n\"b\"")
      try outer.encode([Int](), forKey: .after)
      var again = encoder.container(keyedBy: Key.self)
      try again.encode(Silent(), forKey: .silent)
    }
  }

  @Test func aContainerEndsWhenItsParentGoesOn() {
    let expected = #"""
      {
        "inner": {
          "list": [1, "a\u000a\"b\""]
        },
        "after": [],
        "silent": null
      }
      """#
    #expect(prettyJSON(Nested()) == expected)
  }

  @Test(arguments: [0, 3]) func scalarsShareALineOfUpToEightyColumns(indentation: Int) {
    let margin = String(repeating: "  ", count: indentation)
    let word = String(repeating: "a", count: 80 - margin.count - #"["", "b"]"#.count)
    #expect(prettyJSON([word, "b"], indentation: indentation) == #"["\#(word)", "b"]"#)
    #expect(
      prettyJSON([word, "bc"], indentation: indentation)
        == "[\n\(margin)  \"\(word)\",\n\(margin)  \"bc\"\n\(margin)]")
  }
}
