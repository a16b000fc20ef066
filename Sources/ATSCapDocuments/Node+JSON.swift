package import ATSCapFacts
import ATSCapWire

extension Node {
  /// Reads one JSON value. `name` stands for the file in errors.
  package init(json: [UInt8], name: String) throws(InputError) {
    let text = json.narrowed
    var scanner = TextScanner(Reader(text))
    scanner.dropGuideMarkup()
    do {
      self = try scanner.jsonDocument()
    } catch {
      throw error.naming(name)
    }
  }

  /// Reads JSON values that follow one another, as in NDJSON. The limits apply to each alone.
  package static func forEach(
    inJSONSequence json: [UInt8], name: String, _ body: (Node) throws(InputError) -> Void
  ) throws(InputError) {
    let text = json.narrowed
    var scanner = TextScanner(Reader(text))
    scanner.dropGuideMarkup()
    while true {
      let value: Node
      do {
        try scanner.skipSpaceAndComments()
        if scanner.isAtEnd { return }
        scanner.budget = Budget()
        value = try scanner.jsonValue(depth: 1)
      } catch {
        throw error.naming(name)
      }
      try body(value)
    }
  }
}
