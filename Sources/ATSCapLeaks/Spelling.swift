import ATSCapCryptography
import ATSCapFacts
import ATSCapWire

/// One way in which a known value can appear on the wire.
struct Spelling {
  /// Shorter spellings would turn up by chance, and are not searched for.
  static let minimumLength = 4
  /// Shorter spellings count only where no letter or digit touches them.
  static let unmistakableLength = 8
  /// The same for a value that is to be masked, where a chance match costs little.
  private static let maskedAnywhereLength = 6

  let kind: LeakKind
  /// The value as the tester gave it.
  let original: String
  let detail: String
  /// In lower case.
  let folded: [UInt8]
  let isWholeWordOnly: Bool

  func occurs(in bytes: Reader, at offset: Int) -> Bool {
    guard bytes.dropFirst(offset).starts(withFolded: Reader(folded)) else { return false }
    return !isWholeWordOnly
      || bytes[offset - 1]?.isASCIIAlphanumeric != true
        && bytes[offset + folded.count]?.isASCIIAlphanumeric != true
  }

  /// Whether `bytes` are its start, and not all of it.
  func starts(with bytes: Reader) -> Bool {
    bytes.count < folded.count && bytes.starts(withFolded: Reader(folded).prefix(bytes.count))
  }

  /// The spellings in which a value that was found is masked. Its digests are left out, because
  /// their shape has them masked.
  static func all(ofFound value: [UInt8]) -> [Spelling] {
    let forms =
      [value, value.filter { $0 != UInt8(ascii: "-") }, plusEncoded(value), percentEncoded(value)]
      + Base64.cores(of: value).filter { $0.count >= unmistakableLength }
    return forms.map {
      Spelling(
        kind: .credential, original: "", detail: "", folded: $0.map(\.asciiLowercased),
        isWholeWordOnly: $0.count < maskedAnywhereLength)
    }
  }

  static func all(of value: String, kind: LeakKind) -> [Spelling] {
    let given = Array(value.utf8)
    // A device that denies tracking has an IDFA of zeros, and so has every other such device.
    guard given.count >= minimumLength, !Reader(given).isAllZeros else { return [] }
    var spellings: [Spelling] = []
    func add(_ bytes: [UInt8], _ detail: String) {
      let folded = bytes.map(\.asciiLowercased)
      spellings.append(
        Spelling(
          kind: kind, original: value, detail: detail, folded: folded,
          isWholeWordOnly: folded.count < unmistakableLength))
    }
    func addEncodings(of bytes: [UInt8], _ detail: String) {
      for core in Base64.cores(of: bytes) where core.count >= unmistakableLength {
        add(core, detail)
      }
    }

    for form in forms(of: value, kind: kind) {
      add(form, "a known value")
      add(plusEncoded(form), "a known value")
      add(percentEncoded(form), "a known value")
      addEncodings(of: form, "base64 of a known value")
      for (digest, name) in [(Digest.md5, "MD5"), (.sha1, "SHA-1"), (.sha256, "SHA-256")] {
        let hash = digest.hash(Reader(form))
        add(Array(hash.hex.utf8), "\(name) of a known value")
        add(hash, "\(name) of a known value")
        addEncodings(of: hash, "\(name) of a known value")
      }
      // Binary formats carry a UUID as its 16 bytes.
      if form.count == 32, let bytes = Reader(form).hexDecoded() {
        add(bytes, "a known value")
        addEncodings(of: bytes, "base64 of a known value")
      }
    }
    return spellings
  }

  /// As given, in lower and upper case, and each of those without dashes.
  private static func forms(of value: String, kind: LeakKind) -> [[UInt8]] {
    var forms = [value, value.lowercased(), value.uppercased()].map { Array($0.utf8) }
    forms += forms.map { $0.filter { $0 != UInt8(ascii: "-") } }
    if kind == .phone {
      let digits = value.utf8.filter(\.isASCIIDigit)
      forms += [digits, [UInt8(ascii: "+")] + digits]
    }
    return forms.filter { $0.count >= minimumLength }.uniqued(by: \.self)
  }

  private static func plusEncoded(_ bytes: [UInt8]) -> [UInt8] {
    bytes.map { $0 == UInt8(ascii: " ") ? UInt8(ascii: "+") : $0 }
  }

  /// For pages and binary bodies, which are searched without being decoded.
  private static func percentEncoded(_ bytes: [UInt8]) -> [UInt8] {
    bytes.flatMap { byte in
      byte.isASCIIAlphanumeric || byte.isOne(of: "-._~") ? [byte] : Array("%\([byte].hex)".utf8)
    }
  }
}
