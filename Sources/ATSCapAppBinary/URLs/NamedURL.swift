import ATSCapFacts
import ATSCapWire
import CATSCapPsl

/// A URL as code spells it, perhaps with parts to be filled in.
struct NamedURL {
  /// The rest of a longer URL is dropped.
  private static let lengthLimit = 1024

  /// With a `*` for each placeholder.
  let host: HostName
  let isCleartext: Bool
  /// With `{}` for each `%@`, which masking would take for a user name or an email address.
  let text: String
  /// Without the query, and in lower case.
  let path: String

  init?(startOf source: Reader) {
    var rest = source.prefix(Self.lengthLimit)
    guard rest.startsMatching("http") || rest.startsMatching("ws") else { return nil }
    let scheme = rest.take(while: \.isASCIILetter)
    isCleartext = scheme.matches("http") || scheme.matches("ws")
    guard isCleartext || scheme.matches("https") || scheme.matches("wss") else { return nil }
    var bytes: [UInt8] = []
    while let byte = try? rest.u8(), byte > 0x20, !byte.isQuote, !byte.isOne(of: "<>") {
      guard byte == UInt8(ascii: "\\") else {
        bytes.append(byte)
        continue
      }
      // JSON may escape a slash. Any other escape is a quote or a line end, and ends the URL.
      guard rest.hasPrefix("/") else { break }
    }
    var url = Reader(bytes)
    guard url.take(upTo: 3).matches("://"),
      let host = HostName(template: url.take { !$0.isOne(of: "/?#") })
    else { return nil }
    self.host = host
    path = url.take { !$0.isOne(of: "?#") }.text.asciiLowercased
    text = scheme.text + Reader(bytes).text.replacing("%@", with: "{}")
  }
}

extension HostName {
  /// Endings that are in use on private networks, or kept for tests (RFC 2606).
  private static let privateSuffixes: Set = [
    "local", "internal", "intranet", "lan", "corp", "home", "test", "example",
  ]

  /// A whole string such as `api.example.com`, perhaps with a port or a path.
  init?(bareAtStartOf text: Reader) {
    var rest = text.prefix(256)
    let name = rest.take { $0.isNameByte && !$0.isASCIIUppercase }
    guard name.firstIndex(of: UInt8(ascii: ".")) != nil,
      rest[0].map({ $0.isQuote || $0.isOne(of: "/:\\") }) ?? true
    else { return nil }
    self.init(plausible: name)
  }

  /// From a URL's authority, in which `%@`, `%1$s`, `{0}`, `${name}` and `$(NAME)` are placeholders.
  fileprivate init?(template: Reader) {
    let star = UInt8(ascii: "*")
    guard template.firstIndex(of: star) == nil else { return nil }
    var rest = template
    var plain: [UInt8] = []
    while let byte = try? rest.u8() {
      switch Unicode.Scalar(byte) {
      case "%":
        _ = rest.take { $0.isASCIIDigit || $0.isOne(of: "$lz") }
        rest = rest.dropFirst()
        plain.append(star)
      case "$" where rest.hasPrefix("{") || rest.hasPrefix("("), "{":
        _ = rest.take { !$0.isOne(of: "})") }
        _ = rest.take { $0.isOne(of: "})") }
        plain.append(star)
      case "@": plain = []
      default: plain.append(byte)
      }
    }
    // A placeholder at the very end stands for a port or a path.
    while plain.last == star { plain.removeLast() }
    var authority = Reader(plain)
    if authority.hasPrefix("[") {
      guard let address = IPAddress(authority.take(until: UInt8(ascii: "]")).dropFirst().text)
      else { return nil }
      self.init(address)
    } else {
      self.init(plausible: authority.take(until: UInt8(ascii: ":")))
    }
  }

  /// An address, or a dotted name with a known ending and no placeholder in its last two labels.
  private init?(plausible name: Reader) {
    guard name.allSatisfy({ $0.isNameByte || $0 == UInt8(ascii: "*") }) else { return nil }
    self.init(name.text)
    guard address == nil else { return }
    let labels = description.utf8.split(
      separator: UInt8(ascii: "."), omittingEmptySubsequences: false)
    guard labels.count >= 2, !labels.contains(where: \.isEmpty),
      !labels.suffix(2).joined().contains(UInt8(ascii: "*")),
      let last = labels.last.map({ String(decoding: $0, as: UTF8.self) })
    else { return nil }
    // The list has countries such as `za` only as the end of a longer suffix.
    let ending = labels.suffix(2).map { String(decoding: $0, as: UTF8.self) }.joined(separator: ".")
    guard Self.privateSuffixes.contains(last) || Self.isListed(last) || Self.isListed(ending) else {
      return nil
    }
  }

  private static func isListed(_ suffix: String) -> Bool {
    psl_is_public_suffix2(psl_builtin(), suffix, PSL_TYPE_ICANN | PSL_TYPE_NO_STAR_RULE) != 0
  }
}

extension UInt8 {
  fileprivate var isNameByte: Bool {
    isASCIILetter || isASCIIDigit || self == 0x2D || self == 0x2E || self == 0x5F
  }
}
