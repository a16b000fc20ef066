import Compression
import Wire

/// Compression, and telling the formats of bodies apart.
extension MessageScan {
  /// Shorter stretches of text turn up in any binary data by chance.
  private static let shortestStringInBinary = 12

  /// `encodings` lists what was applied, first to last (RFC 9110, section 8.4).
  mutating func scan(encoded body: Reader, type: Reader, encodings: Reader) {
    guard !encodings.isEmpty else { return scan(content: body, type: type) }
    let comma = encodings.lastIndex(of: ",") ?? -1
    let name = encodings.dropFirst(comma + 1).trimmed()
    let wasDecoded = ContentCoding(named: name, body: body).map { coding in
      decompress(body, coding, isDeclared: true) {
        $0.scan(encoded: $1, type: type, encodings: encodings.prefix(comma))
      }
    }
    if wasDecoded == true { return }
    // Proxies store bodies decoded under the header that they came with.
    let isReadable = body.startsLikeText || body.startsLikeGzip || name.matches("identity")
    if !isReadable { findings.areIncomplete = true }
    scan(content: body, type: type)
  }

  mutating func scan(content: Reader, type: Reader = Reader()) {
    var text = content.hasPrefix("\u{FEFF}") ? content.dropFirst(3) : content
    text = text.trimmed()
    if text.startsLikeJSON {
      descend(into: "json") { $0.scan(json: text) }
    } else if let coding = ContentCoding(sniffing: content),
      decompress(content, coding, isDeclared: false, { $0.scan(content: $1, type: type) })
    {
      return
    } else if let boundary = Self.boundary(of: content, type: type) {
      descend(into: "multipart") { $0.scan(multipart: content, boundary: Reader(boundary)) }
    } else if !text.startsLikeText {
      scan(binary: content)
    } else if role == .response && text.startsLikeHTML {
      // A page is mostly about others, so only known values count in it.
    } else if text.startsLikeForm || type.containsMatch("urlencoded") && !text.startsLikeXML {
      descend(into: "form") { $0.scan(form: text) }
    } else {
      scan(value: Run(text))
    }
    findKnownValues(in: content)
  }

  /// Formats such as protobuf keep their strings whole, so these are searched as text.
  mutating func scan(binary: Reader) {
    guard role == .request else { return }
    var rest = binary
    while !rest.isEmpty {
      let string = rest.take { $0 >= 0x20 && $0 < 0x7F }
      if string.count >= Self.shortestStringInBinary {
        descend(into: nil) { $0.scan(value: Run(string)) }
      }
      rest = rest.dropFirst()
    }
  }

  /// False if the bytes turn out not to be compressed in this way.
  private mutating func decompress(
    _ bytes: Reader, _ coding: ContentCoding, isDeclared: Bool,
    _ search: (inout Self, Reader) -> Void
  ) -> Bool {
    let output = coding.decode(bytes, limit: Self.decompressedLimit - decompressedCount)
    decompressedCount += output.bytes.count
    // Only gzip has a header that other data does not have by chance.
    let isCertain = coding == .gzip && bytes.startsLikeGzip
    let isPlausible = isDeclared && !bytes.startsLikeText && !output.bytes.isEmpty
    guard
      isCertain || isPlausible || output.ending == .overLimit
        || output.ending == .complete && !output.bytes.isEmpty
    else { return output.ending == .complete && !bytes.startsLikeJSON }
    if output.ending != .complete { findings.areIncomplete = true }
    let decoded = output.bytes
    descend(into: coding.name) { search(&$0, Reader(decoded)) }
    return true
  }
}
