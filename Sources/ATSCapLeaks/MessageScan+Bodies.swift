import ATSCapCompression
import ATSCapWire

/// Compression, and telling the formats of bodies apart.
extension MessageScan {
  /// Shorter stretches of text turn up in any binary data by chance.
  private static let shortestStringInBinary = 12

  /// `encodings` lists what was applied, first to last (RFC 9110, section 8.4).
  mutating func scan(encoded body: Reader, type: Reader, encodings: Reader) {
    guard !encodings.isEmpty else { return scan(content: body, type: type) }
    let comma = encodings.lastIndex(of: ",") ?? -1
    let name = encodings.dropFirst(comma + 1).trimmed()
    var ending = name.matches("identity") ? Codec.Output.Ending.complete : .corrupt
    let coding = ContentCoding(named: name, body: body)
    if let coding {
      ending = decompress(body, coding) {
        $0.scan(encoded: $1, type: type, encodings: encodings.prefix(comma))
      }
    }
    // Proxies store bodies decoded, under the header that they came with.
    let isPlain = body.startsLikeText
    if ending != .complete && !isPlain { findings.areIncomplete = true }
    if isPlain || coding == nil || ending == .corrupt { scan(content: body, type: type) }
  }

  mutating func scan(content: Reader, type: Reader = Reader()) {
    var text = content.hasPrefix("\u{FEFF}") ? content.dropFirst(3) : content
    text = text.trimmed()
    // The commonest first byte of protobuf is a line feed, and all that follows may be text.
    if role == .request && content.starts(with: "\n") && content.isProtobuf {
      scan(binary: content)
    } else if text.startsLikeJSON {
      descend(into: "json") { $0.scan(json: text) }
    } else if let coding = ContentCoding(sniffing: content), !content.startsLikeText {
      let ending = decompress(content, coding) { $0.scan(content: $1, type: type) }
      // The header of zlib is so short that other data has it by chance.
      if ending == .corrupt && coding == .zlib { return scan(binary: content) }
      if ending != .complete { findings.areIncomplete = true }
    } else if let boundary = Self.boundary(of: content, type: type) {
      descend(into: "multipart") { $0.scan(multipart: content, boundary: Reader(boundary)) }
    } else if !text.startsLikeText || content.hasPrefix("bplist0")
      || role == .request && type.containsMatch("proto") && content.isProtobuf
    {
      if let order = MediaType.utf16Order(of: content, type: type) { scan(utf16: content, order) }
      scan(binary: content)
    } else if role == .response && text.startsLikeHTML {
      // A page is mostly about others, so only known values count in it.
    } else if text.startsLikeForm || type.containsMatch("urlencoded") && !text.startsLikeXML {
      descend(into: "form") { $0.scan(form: text) }
    } else {
      scan(value: Run(text))
    }
  }

  mutating func scan(binary: Reader) {
    if binary.hasPrefix("bplist0") {
      descend(into: "plist") { $0.scan(binaryPlist: binary) }
    } else if role == .response {
      // With no keys to say whose data it holds, only known values count.
    } else if binary.isProtobuf {
      descend(into: "protobuf") { $0.scan(protobuf: binary) }
    } else if binary.isGRPC {
      descend(into: "gRPC") { $0.scan(grpc: binary) }
    } else {
      scanStrings(in: binary)
    }
  }

  /// Most binary formats keep their strings whole, so these are searched as text.
  mutating func scanStrings(in binary: Reader) {
    var rest = binary
    let start = findings.mark
    while !rest.isEmpty {
      let string = rest.take { $0 >= 0x20 && $0 < 0x7F }
      if string.count >= Self.shortestStringInBinary {
        let mark = findings.mark
        descend(into: nil) { $0.scan(value: Run(string)) }
        label(since: mark, among: start)
      }
      rest = rest.dropFirst()
    }
  }

  private mutating func scan(utf16 content: Reader, _ order: ByteOrder) {
    // Two bytes become at most three.
    var rest = content.prefix((Self.decodedLimit - decodedCount) / 3 * 2)
    if rest.count < content.count { findings.areIncomplete = true }
    var units: [UInt16] = []
    while let unit = try? rest.u16(order) { units.append(unit) }
    let text = Array(String(decoding: units, as: UTF16.self).utf8)
    search(decoded: Reader(text), as: "UTF-16") { $0.scan(content: $1) }
  }

  /// Searches as much as can be decoded, whatever the ending.
  private mutating func decompress(
    _ bytes: Reader, _ coding: ContentCoding, _ walk: (inout Self, Reader) -> Void
  ) -> Codec.Output.Ending {
    let output = coding.decode(bytes, limit: Self.decodedLimit - decodedCount)
    let decoded = output.bytes
    if output.ending == .overLimit { findings.areIncomplete = true }
    search(decoded: Reader(decoded), as: coding.name, walk)
    return output.ending
  }
}
