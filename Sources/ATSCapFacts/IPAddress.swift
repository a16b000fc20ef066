#if canImport(Glibc)
  import Glibc
#else
  import Darwin
#endif

/// An IPv6 address, or an IPv4 address in its mapped form (RFC 4291, section 2.5.5.2).
@usableFromInline
package struct IPAddress: Hashable, Sendable, CustomStringConvertible {
  @usableFromInline package let high: UInt64
  @usableFromInline package let low: UInt64

  @inlinable package init(high: UInt64, low: UInt64) {
    self.high = high
    self.low = low
  }

  @inlinable package init(v4: UInt32) {
    self.init(high: 0, low: 0xFFFF << 32 | UInt64(v4))
  }

  /// Stands where an input, such as a proxy's log, records no address.
  package static var unspecified: IPAddress { IPAddress(v4: 0) }

  /// Dotted decimal, or IPv6 without brackets.
  package init?(_ text: String) {
    let bytes = text.utf8
    // Most host names end in a letter beyond `f`, which rules out an address without parsing.
    guard let last = bytes.last, last <= UInt8(ascii: "f"), bytes.count <= 45, !bytes.contains(0)
    else { return nil }
    if bytes.contains(UInt8(ascii: ":")) {
      var words: (UInt64, UInt64) = (0, 0)
      guard inet_pton(AF_INET6, text, &words) == 1 else { return nil }
      self.init(high: UInt64(bigEndian: words.0), low: UInt64(bigEndian: words.1))
    } else {
      var word: UInt32 = 0
      guard inet_pton(AF_INET, text, &word) == 1 else { return nil }
      self.init(v4: UInt32(bigEndian: word))
    }
  }

  @inlinable package var v4: UInt32? {
    high == 0 && low >> 32 == 0xFFFF ? UInt32(truncatingIfNeeded: low) : nil
  }

  package var bits: UInt128 { UInt128(high) << 64 | UInt128(low) }

  @usableFromInline package var description: String {
    if let v4 { return [24, 16, 8, 0].map { String(v4 >> $0 & 0xFF) }.joined(separator: ".") }
    var words = (high.bigEndian, low.bigEndian)
    var text = [CChar](repeating: 0, count: Int(INET6_ADDRSTRLEN))
    inet_ntop(AF_INET6, &words, &text, socklen_t(INET6_ADDRSTRLEN))
    return String(decoding: text.prefix { $0 != 0 }.map(UInt8.init(bitPattern:)), as: UTF8.self)
  }
}

/// A CIDR range, or one address.
package struct AddressRange: Hashable, Sendable {
  package let base: IPAddress
  /// The length within the 128 bits of IPv6, also for an IPv4 range.
  package let prefixLength: Int

  package init(_ address: IPAddress, prefixLength: Int = 128) {
    self.prefixLength = min(max(prefixLength, 0), 128)
    let bits = address.bits & (UInt128.max << (128 - self.prefixLength))
    base = IPAddress(high: UInt64(bits >> 64), low: UInt64(truncatingIfNeeded: bits))
  }

  /// `192.0.2.0/24`, `2001:db8::/32` or a bare address.
  package init?(_ text: String) {
    let parts = text.split(separator: "/", maxSplits: 1, omittingEmptySubsequences: false)
    guard let first = parts.first, let address = IPAddress(String(first)) else { return nil }
    let width = first.contains(":") ? 128 : 32
    guard let length = parts.count == 2 ? UInt8(parts[1]).map(Int.init) : width, length <= width
    else { return nil }
    self.init(address, prefixLength: length + 128 - width)
  }

  /// An IPv6 range holds no IPv4 address, not even `::/0`.
  package func contains(_ address: IPAddress) -> Bool {
    (base.v4 == nil) == (address.v4 == nil)
      && AddressRange(address, prefixLength: prefixLength).base == base
  }
}

@usableFromInline
package struct Endpoint: Hashable, Sendable, CustomStringConvertible {
  @usableFromInline package var address: IPAddress
  @usableFromInline package var port: UInt16

  @inlinable package init(address: IPAddress, port: UInt16) {
    self.address = address
    self.port = port
  }

  @usableFromInline package var description: String {
    address.v4 == nil ? "[\(address)]:\(port)" : "\(address):\(port)"
  }
}
