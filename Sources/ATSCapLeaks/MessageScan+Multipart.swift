import ATSCapWire

/// RFC 2046, section 5.1, and RFC 7578.
extension MessageScan {
  /// The RFC allows 70 characters, after two dashes. The limit also keeps the search linear.
  private static let delimiterLimit = 128

  /// The line that separates the parts, taken from the body where the type does not give it.
  static func boundary(of body: Reader, type: Reader) -> [UInt8]? {
    if type.startsMatching("multipart/") {
      let declared = MediaType.parameter("boundary", of: type)
      if 1...delimiterLimit ~= declared.count { return Array("--".utf8) + [UInt8](declared) }
    }
    guard body.hasPrefix("--") else { return nil }
    var rest = body
    let line = rest.take(until: UInt8(ascii: "\n")).trimmed()
    return line.count <= delimiterLimit && rest.startsMatching("content-") ? [UInt8](line) : nil
  }

  mutating func scan(multipart: Reader, boundary: Reader) {
    var rest = multipart
    let start = findings.mark
    // What comes before the first boundary is all there is, if the type names the wrong one.
    let preamble = rest.take(upTo: rest.firstIndex(of: boundary) ?? rest.count)
    scan(content: preamble)
    while !rest.isEmpty {
      _ = rest.take(until: UInt8(ascii: "\n"))
      scan(part: rest.take(upTo: rest.firstIndex(of: boundary) ?? rest.count), among: start)
    }
  }

  private mutating func scan(part: Reader, among start: Findings.Mark) {
    var content = part
    var name = part.prefix(0)
    var type = name
    var encodings = name
    while !content.isEmpty {
      var value = content.take(until: UInt8(ascii: "\n")).trimmed()
      if value.isEmpty { break }
      let header = value.take(until: UInt8(ascii: ":"))
      if header.matches("content-disposition") { name = MediaType.parameter("name", of: value) }
      if header.matches("content-type") { type = value.trimmed() }
      if header.matches("content-encoding") { encodings = value.trimmed() }
    }
    let mark = findings.mark
    let meaning = scan(key: Run(name))
    if meaning.isSensitive && content.startsLikeText {
      scan(value: Run(content.trimmed()), under: meaning)
    } else if wantsBody(ofType: type) {
      scan(encoded: content, type: type, encodings: encodings)
    }
    findKnownValues(in: content, since: mark)
    label(since: mark, key: name, among: start)
  }
}
