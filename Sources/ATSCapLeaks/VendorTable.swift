import ATSCapFacts
import ATSCapWire

/// Finds the fields of the vendor behind a `Host` header, without making a string.
struct VendorTable {
  /// The most that DNS allows, and a port.
  private static let hostLimit = 260

  let hasher = FoldHash()
  /// By the hash of the domain.
  private var vendors: [UInt64: (domain: [UInt8], fields: VendorFields)] = [:]

  /// A bit for each length that a domain has, which spares most lookups.
  private var lengths: UInt64 = 0

  init(_ fields: [String: [VendorField]]) {
    for (name, fields) in fields {
      let domain = Array(name.utf8)
      vendors[hasher.hash(host: Reader(domain))] = (domain, VendorFields(fields))
      lengths |= 1 &<< UInt64(domain.count)
    }
  }

  /// By whole labels, the longest suffix first.
  func fields(of host: Reader) -> VendorFields? {
    var rest = host.prefix(Self.hostLimit)
    rest = rest.take(until: UInt8(ascii: ":"))
    if rest.suffix(1).starts(with: ".") { rest = rest.prefix(rest.count - 1) }
    guard rest.allSatisfy({ !$0.isASCIIUppercase }) else {
      let lowercase = [UInt8](rest).map(\.asciiLowercased)
      return fields(of: Reader(lowercase))
    }
    while let dot = rest.firstIndex(of: UInt8(ascii: ".")) {
      if lengths &>> UInt64(rest.count) & 1 != 0, let vendor = vendors[hasher.hash(host: rest)],
        Reader(vendor.domain).equals(rest)
      {
        return vendor.fields
      }
      rest = rest.dropFirst(dot + 1)
    }
    return nil
  }
}

/// One vendor's fields, ready to be matched.
final class VendorFields: Sendable {
  struct Field {
    /// In lower case, with a dot before each key.
    let path: [UInt8]
    let isAtAnyDepth: Bool
    let content: VendorField.Content
    let prefix: [UInt8]

    func matches(_ trail: Reader) -> Bool {
      Reader(path).equals(isAtAnyDepth ? trail.suffix(path.count) : trail)
    }
  }

  let all: [Field]

  init(_ fields: [VendorField]) {
    all = fields.map { field in
      let isAtAnyDepth = field.path.hasPrefix("*.")
      let path = isAtAnyDepth ? String(field.path.dropFirst()) : "." + field.path
      return Field(
        path: path.utf8.map(\.asciiLowercased), isAtAnyDepth: isAtAnyDepth, content: field.content,
        prefix: Array(field.prefix.utf8))
    }
  }
}

extension FoldHash {
  /// It runs for every request, so it takes whole words, of which the last may overlap.
  @inline(always)
  func hash(host: Reader) -> UInt64 {
    guard let last = try? host.load(UInt64.self, at: host.count &- 8) else {
      return hash(host)
    }
    var (state, offset) = (UInt64(host.count), 0)
    while let word = try? host.load(UInt64.self, at: offset) {
      state = mix(word, last, into: state)
      offset &+= 8
    }
    return state
  }
}
