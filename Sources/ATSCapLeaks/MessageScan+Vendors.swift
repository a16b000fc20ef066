import ATSCapFacts
package import ATSCapWire

/// The keys around the value at hand. They are followed only in requests to a vendor with fields.
struct KeyTrail {
  /// Room for any key that a vendor's field names.
  private static let keyLimit = 64

  let fields: VendorFields
  /// As in `VendorFields.Field.path`.
  private var path: [UInt8] = []
  private var keys: [(depth: Int, start: Int)] = []

  init(_ fields: VendorFields) {
    self.fields = fields
  }

  var matches: [VendorFields.Field] { fields.all.filter { $0.matches(Reader(path)) } }

  /// Forgets the keys at `depth` and deeper.
  mutating func leave(depth: Int) {
    while let last = keys.last, last.depth >= depth {
      path.removeLast(path.count - last.start)
      keys.removeLast()
    }
  }

  mutating func enter(_ key: Reader, depth: Int) {
    leave(depth: depth)
    keys.append((depth, path.count))
    path.append(UInt8(ascii: "."))
    var rest = key.prefix(Self.keyLimit)
    while let byte = try? rest.u8() { path.append(byte.asciiLowercased) }
  }
}

/// The fields whose meaning only their vendor knows.
extension MessageScan {
  /// Names the host of a request. True if its vendor reads the target differently than it was read,
  /// in which case what was found there is dropped, and the caller must give the target again.
  @inline(always)
  package mutating func address(to host: Reader) -> Bool {
    let hash = scanner.vendors.hasher.hash(host: host)
    return hash != hostHash && readdress(to: host, hash: hash)
  }

  @inline(never)
  private mutating func readdress(to host: Reader, hash: UInt64) -> Bool {
    hostHash = hash
    let fields = role == .request ? scanner.vendors.fields(of: host) : nil
    guard fields !== trail?.fields else { return false }
    trail = fields.map(KeyTrail.init)
    findings.removeAll(before: endOfTarget)
    return true
  }

  /// Nil unless the recipient's fields name the key.
  @inline(never)
  mutating func vendorMeaning(of key: Reader) -> Meaning? {
    let depth = depth
    trail?.enter(key, depth: depth)
    guard let matches = trail?.matches, !matches.isEmpty else { return nil }
    return matches.allSatisfy { $0.content == .harmless && $0.prefix.isEmpty }
      ? .harmless : .vendorField
  }

  mutating func judge(vendorValue: Reader) {
    for field in trail?.matches ?? [] {
      var value = vendorValue
      guard value.take(upTo: field.prefix.count).equals(Reader(field.prefix)) else { continue }
      value = value.take { $0 >= 0x20 }
      switch field.content {
      case .data(let kind) where !value.isPlaceholder:
        // An id may be hexadecimal of its own, and so is not called hashed.
        let isPersonal = [.email, .phone, .name, .birthDate].contains(kind)
        addIdentifier(value, kind, detail: isPersonal && value.isDigest ? Self.hashed : nil)
      case .latitude: judge(value, as: .latitude)
      case .longitude: judge(value, as: .longitude)
      case .position: judge(value, as: .position)
      case .data, .harmless: break
      }
    }
  }
}
