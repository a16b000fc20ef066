import ATSCapCompression
import ATSCapFacts
import ATSCapWire

/// The `http://` URLs in an M3U, HLS (RFC 8216) or PLS playlist, which a player goes on to load.
struct Playlist {
  /// Room for a byte order mark and either signature.
  static let signatureLength = 16
  static let inflatedLimit = 8 << 20
  /// Longer URLs are cut, which leaves their host.
  private static let urlLimit = 2048
  private static let variableLimit = 64

  /// The first to each host, up to one more than a connection keeps.
  private(set) var links: [WebURL] = []
  private(set) var isWhole: Bool
  /// Whether it came over TLS, and so what a link without a scheme means.
  private let isEncrypted: Bool
  private var hosts: Set<HostName> = []
  private var variables: [[UInt8]: [UInt8]] = [:]

  init(body: Reader, encoding: Reader, isWhole: Bool, isEncrypted: Bool) {
    self.isWhole = isWhole
    self.isEncrypted = isEncrypted
    // Proxies store bodies decoded, under the header that they came with.
    guard !Self.hasSignature(body), !body.startsMatching("http"),
      let coding = ContentCoding(named: encoding, body: body) ?? ContentCoding(sniffing: body)
    else {
      read(body)
      return
    }
    let output = coding.decode(body, limit: Self.inflatedLimit)
    let text = output.bytes
    self.isWhole = isWhole && output.ending == .complete
    read(Reader(text))
  }

  /// Servers often give a playlist the type of any text or download.
  static func hasSignature(_ body: Reader) -> Bool {
    let text = withoutMark(body)
    return text.hasPrefix("#EXTM3U") || text.startsMatching("[playlist]")
  }

  @inline(always) static func signatureMayBegin(with byte: UInt8?) -> Bool {
    byte == UInt8(ascii: "#") || byte == UInt8(ascii: "[") || byte == 0xEF
  }

  static func isMediaType(_ type: Reader) -> Bool {
    let subtype = type.dropFirst((type.firstIndex(of: UInt8(ascii: "/")) ?? 0) + 1)
    return subtype.startsMatching("vnd.apple.mpegurl") || subtype.startsMatching("x-mpegurl")
      || subtype.startsMatching("mpegurl") || subtype.startsMatching("x-scpls")
      || subtype.startsMatching("scpls")
  }

  @inline(always) static func isFileName(inTarget target: Reader) -> Bool {
    let end = target.firstIndex(of: UInt8(ascii: "?")) ?? target.count
    let last = target.prefix(end).dropFirst(end &- 5)
    return last.matches(".m3u8") || last.dropFirst().matches(".m3u")
      || last.dropFirst().matches(".pls")
  }

  @_lifetime(copy text)
  private static func withoutMark(_ text: Reader) -> Reader {
    text.dropFirst(text.hasPrefix("\u{FEFF}") ? 3 : 0)
  }

  private mutating func read(_ text: Reader) {
    var rest = Self.withoutMark(text)
    while !rest.isEmpty, links.count <= HTTPLog.linkLimit {
      let line = rest.take { $0 != 0x0A && $0 != 0x0D }.trimmed()
      // A cut may have left half of a host's name in the last line.
      guard (try? rest.u8()) != nil || isWhole else { return }
      if line.hasPrefix("#EXT-X-") {
        read(tag: line)
      } else if line.startsMatching("file"), let equals = line.firstIndex(of: UInt8(ascii: "=")) {
        add(line.dropFirst(equals + 1).trimmed())
      } else if !line.hasPrefix("#") {
        add(line)
      }
    }
  }

  /// Keys, renditions and the like are named in quoted attributes (section 4.2).
  private mutating func read(tag: Reader) {
    var rest = tag
    let isDefinition = rest.take(until: UInt8(ascii: ":")).matches("#ext-x-define")
    var definition: (name: [UInt8]?, value: [UInt8]?)
    while !rest.isEmpty {
      let name = rest.take(until: UInt8(ascii: "=")).trimmed()
      let isQuoted = rest.hasPrefix("\"")
      if isQuoted { rest = rest.dropFirst() }
      let value = rest.take(until: UInt8(ascii: isQuoted ? "\"" : ","))
      if isQuoted { _ = rest.take(until: UInt8(ascii: ",")) }
      if name.dropFirst(name.count - 3).matches("uri") || name.matches("x-asset-list") {
        add(value)
      } else if isDefinition, name.matches("name") {
        definition.name = [UInt8](value)
      } else if isDefinition, name.matches("value") {
        definition.value = [UInt8](value.prefix(Self.urlLimit))
      }
    }
    guard let name = definition.name, variables.count < Self.variableLimit else { return }
    variables[name] = definition.value
  }

  private mutating func add(_ reference: Reader) {
    let text = variables.isEmpty ? [UInt8](reference.prefix(Self.urlLimit + 1)) : expand(reference)
    guard let url = WebURL(cleartext: Reader(text), seenUnderTLS: isEncrypted),
      // A variable that another playlist defines.
      !url.authority.host.description.contains("{"), hosts.insert(url.authority.host).inserted
    else { return }
    links.append(url)
  }

  /// Replaces each `{$name}` with what an `EXT-X-DEFINE` tag gave it.
  private func expand(_ reference: Reader) -> [UInt8] {
    var rest = reference
    var text: [UInt8] = []
    while text.count <= Self.urlLimit, let start = rest.firstIndex(of: Reader(literal: "{$")) {
      text.append(rest.take(upTo: start))
      rest = rest.dropFirst(2)
      text += variables[[UInt8](rest.take(until: UInt8(ascii: "}")))] ?? Array("{}".utf8)
    }
    text.append(rest.prefix(Self.urlLimit + 1))
    return text
  }
}

extension WebURL {
  /// Nil unless a client that follows `reference` is sent to some host in cleartext.
  init?(cleartext reference: Reader, seenUnderTLS: Bool) {
    let lacksScheme = !seenUnderTLS && reference.hasPrefix("//")
    guard lacksScheme || reference.startsMatching("http:") else { return nil }
    self.init((lacksScheme ? "http:" : "") + reference.text(cutAt: HTTPLog.textLimit))
  }
}
