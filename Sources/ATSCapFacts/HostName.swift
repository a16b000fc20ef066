/// The host of a URL: a name in lower case, or an address in its usual spelling. No port.
package struct HostName: Hashable, Comparable, Sendable, CustomStringConvertible {
  /// Twice what DNS allows. Anything longer is no name, and is cut to keep reports legible.
  private static let lengthLimit = 512

  package let description: String
  package let address: IPAddress?

  package init(_ address: IPAddress) {
    description = address.description
    self.address = address
  }

  package init(_ text: String) {
    if let address = IPAddress(text) {
      self.init(address)
    } else {
      self.init(name: text)
    }
  }

  private init(name: String) {
    let fits = name.utf8.count <= Self.lengthLimit
    let kept = fits ? name : String(decoding: name.utf8.prefix(Self.lengthLimit), as: UTF8.self)
    description = kept.asciiLowercased
    address = nil
  }

  /// Whether this is `domain` or lies under it, by whole labels. A trailing dot is ignored.
  package func isWithin(_ domain: String) -> Bool {
    guard address == nil else { return description == domain }
    let name = withoutTrailingDot
    return name == domain || name.hasSuffix("." + domain)
  }

  package var withoutTrailingDot: String {
    description.hasSuffix(".") ? String(description.dropLast()) : description
  }

  /// `a.b.example`, `b.example`, `example`: the name, then each parent. Empty for an address.
  package var lineage: [String] {
    guard address == nil else { return [] }
    let bytes = description.utf8
    let starts = bytes.indices.filter { bytes[$0] == UInt8(ascii: ".") }.map(bytes.index(after:))
    return [description] + starts.map { String(decoding: bytes[$0...], as: UTF8.self) }
  }

  package static func == (left: Self, right: Self) -> Bool {
    left.description == right.description
  }

  package static func < (left: Self, right: Self) -> Bool {
    left.description < right.description
  }

  package func hash(into hasher: inout Hasher) {
    hasher.combine(description)
  }
}
