import ATSCapWire

/// The sessions that Charles exports as text: `.chlsj` and `.chlsx`.
enum Charles {
  static func beginsJSON(text: Reader) -> Bool {
    text.hasPrefix("[") && text.dropFirst().trimmed().hasPrefix("{")
      && (text.containsMatch("\"actualport\"")
        || text.containsMatch("\"protocolversion\"") && text.containsMatch("\"scheme\""))
  }

  static func beginsXML(text: Reader) -> Bool {
    text.hasPrefix("<") && text.containsMatch("<charles-session")
  }

  static func readJSON(_ stream: any ByteStream, into tally: EntryTally) throws(LogError) {
    var json = JSONStream(stream)
    _ = try json.forEachItem { (json) throws(LogError) in
      tally.add(try json.entry()) { CharlesTransaction(json: $0).meaning }
    }
    try json.expectEnd()
  }

  static func readXML(_ stream: any ByteStream, into tally: EntryTally) throws(LogError) {
    try XMLStream { tally.add($0) { CharlesTransaction(xml: $0).meaning } }.read(stream)
  }
}
