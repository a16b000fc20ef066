import ATSCapFacts
import ATSCapWire

/// Picks URLs and hosts out of a file's strings.
///
/// A URL counts only where code could use it as it stands: at the start of a literal, or after a
/// quote that opens a value. One in the middle of a sentence is advice to a reader.
struct URLSieve {
  static let endpointLimit = 10_000
  static let nameLimit = 100_000
  /// Examples kept for each host.
  private static let urlLimit = 3

  private(set) var cleartextURLs: [HostName: [String]] = [:]
  private(set) var names: Set<HostName> = []
  /// Whether a host was dropped at a limit.
  private(set) var isFull = false

  /// One string, whose ends are known.
  mutating func add(literal: Reader) {
    guard literal.firstIndex(of: UInt8(ascii: ".")) != nil || literal.contains("://[") else {
      return
    }
    examine(literal.trimmed(), after: nil)
    add(source: literal)
  }

  mutating func add(literal: String) {
    let bytes = Array(literal.utf8)
    add(literal: Reader(bytes))
  }

  /// Little-endian strings with a NUL between them.
  mutating func add(utf16Literals bytes: Reader) {
    var rest = bytes
    while rest.count >= 2 {
      var units: [UInt16] = []
      while let unit = try? rest.u16(.little), unit != 0 { units.append(unit) }
      add(literal: String(decoding: units, as: UTF16.self))
    }
  }

  /// JavaScript, JSON or HTML, in which strings are quoted.
  mutating func add(source text: Reader) {
    var offset = 0
    while let byte = text[offset] {
      if byte.isQuote { examine(text.dropFirst(offset + 1), after: text.prefix(offset)) }
      offset += 1
    }
  }

  /// Binary data with C strings among it.
  mutating func add(data: Reader, trustsQuotes: Bool) {
    var end = 0
    while let step = data.dropFirst(end).firstIndex(of: UInt8(ascii: ".")) {
      var start = end + step
      end = start
      while data[start - 1]?.isPrintable == true { start -= 1 }
      while data[end]?.isPrintable == true { end += 1 }
      let text = data.prefix(end).dropFirst(start)
      // In a certificate, a URL follows the tag 0x86 and its length (RFC 5280, section 4.2.1.6).
      if data[end] ?? 0 == 0, data[start - 2] != 0x86 || data[start - 1] == 0 {
        examine(text, after: nil)
      }
      if trustsQuotes { add(source: text) }
    }
  }

  /// `lead` is the text before the opening quote, if there is one.
  private mutating func examine(_ text: Reader, after lead: Reader?) {
    if let url = NamedURL(startOf: text) {
      if let lead, !lead.opensValue { return }
      add(name: url.host)
      if url.isCleartext, url.couldBeEndpoint { add(endpoint: url) }
    } else if let host = HostName(bareAtStartOf: text) {
      add(name: host)
    }
  }

  private mutating func add(name: HostName) {
    guard names.count < Self.nameLimit || names.contains(name) else {
      isFull = true
      return
    }
    names.insert(name)
  }

  private mutating func add(endpoint url: NamedURL) {
    let known = cleartextURLs[url.host] ?? []
    guard cleartextURLs.count < Self.endpointLimit || !known.isEmpty else {
      isFull = true
      return
    }
    cleartextURLs[url.host] = Array(Set(known + [url.text]).sorted().prefix(Self.urlLimit))
  }
}

extension UInt8 {
  var isQuote: Bool { self == 0x22 || self == 0x27 || self == 0x60 }
  fileprivate var isPrintable: Bool { self &- 0x20 < 0x5F }
}
