import ATSCapFacts
import ATSCapWire

/// The 32 random bytes of a hello. The client's names the connection in a key log.
struct HelloRandom: Hashable {
  /// SHA-256 of "HelloRetryRequest" (RFC 8446, section 4.1.3).
  static let retryRequest = HelloRandom(
    words: [
      0xCF21_AD74_E59A_6111, 0xBE1D_8C02_1E65_B891, 0xC2A2_1116_7ABB_8C5E, 0x079E_09E2_C8A8_339C,
    ])

  let words: SIMD4<UInt64>

  init(words: SIMD4<UInt64>) {
    self.words = words
  }

  init(parsing input: inout Reader) throws(WireError) {
    words = SIMD4(try input.u64(), try input.u64(), try input.u64(), try input.u64())
  }

  var bytes: [UInt8] { words.indices.flatMap { words[$0].bigEndianBytes } }
}

extension FixedWidthInteger {
  var bigEndianBytes: [UInt8] { withUnsafeBytes(of: bigEndian) { Array($0) } }
}

extension ClientHello {
  /// RFC 8446, section 4.1.2. What was read before a cut or a fault is kept.
  @inline(always)
  init(parsing body: Reader, at moment: Moment, random: inout HelloRandom?) throws(WireError) {
    var input = body
    let version = try TLSVersion(parsing: &input)
    random = try HelloRandom(parsing: &input)
    self.init(moment: moment, legacyVersion: version)
    self.random = random?.words ?? .zero
    readLists(input)
  }

  @inline(never)
  private mutating func readLists(_ bytes: Reader) {
    var input = bytes
    do {
      _ = try input.vector8()
      suites = numbers(in: try input.vector16(), as: CipherSuite.init(rawValue:))
      _ = try input.vector8()
      extensions.reserveCapacity(24)
      try forEachExtension(in: input) { (type, content) throws(WireError) in try read(type, content)
      }
    } catch {
      isWhole = false
    }
  }

  /// RFC 5246, appendix E.2. `body` follows the message type.
  init(parsingSSL2 body: Reader, at moment: Moment) throws(WireError) {
    var input = body
    self.init(moment: moment, legacyVersion: TLSVersion(rawValue: try input.u16()))
    let length = Int(try input.u16())
    try input.skip(4)
    var kinds = try input.take(length)
    while let kind = try? kinds.u24() {
      if let number = UInt16(exactly: kind) { suites.append(CipherSuite(rawValue: number)) }
    }
  }

  private mutating func read(_ type: TLSExtension, _ content: Reader) throws(WireError) {
    extensions.append(type)
    var input = content
    switch type {
    case .serverName:
      var list = try input.vector16()
      if try list.u8() == 0, case let name = try list.vector16(), !name.isEmpty {
        serverName = serverName ?? name.text
      }
    case .alpn:
      var list = try input.vector16()
      while !list.isEmpty {
        let name = try list.vector8()
        if protocols.isEmpty, let first = name[0], let last = name[name.count - 1] {
          firstProtocolEnds = SIMD2(first, last)
        }
        protocols.append(name.text)
      }
    case .supportedVersions:
      versions = numbers(in: try input.vector8(), as: TLSVersion.init(rawValue:))
    case .compressCertificate: certificateCompression = numbers(in: try input.vector8()) { $0 }
    case .signatureAlgorithms: signatureSchemes = numbers(in: try input.vector16()) { $0 }
    default: break
    }
  }
}

extension ServerHello {
  struct Extras {
    var random: HelloRandom
    var resumesSession = false
    var encryptsThenMACs = false
    var timestampCount = 0
  }

  /// RFC 8446, section 4.1.3. What was read before a cut or a fault is kept.
  static func parse(
    _ body: Reader, isWhole: Bool, at moment: Moment
  ) throws(WireError) -> (ServerHello, Extras) {
    var input = body
    let version = try TLSVersion(parsing: &input)
    var extras = Extras(random: try HelloRandom(parsing: &input))
    // Drafts of TLS 1.3 before the 22nd had no session ID and no compression method.
    if !version.isDraft { _ = try input.vector8() }
    let suite = CipherSuite(rawValue: try input.u16())
    var hello = ServerHello(moment: moment, version: version, suite: suite)
    var sawMasterSecret = false
    let outcome: Void? = try? forEachExtension(in: input.dropFirst(version.isDraft ? 0 : 1)) {
      (type, content) throws(WireError) in
      var value = content
      switch type {
      case .supportedVersions: hello.version = TLSVersion(rawValue: try value.u16())
      case .extendedMasterSecret: sawMasterSecret = true
      case .encryptThenMAC: extras.encryptsThenMACs = true
      case .preSharedKey: extras.resumesSession = true
      case .alpn: hello.selectedProtocol = try selectedProtocol(in: value)
      case .certificateTimestamps: extras.timestampCount = try timestampCount(in: value)
      default: break
      }
    }
    let sawAll = isWhole && outcome != nil
    if sawAll || sawMasterSecret { hello.hasExtendedMasterSecret = sawMasterSecret }
    if !sawAll, suite.isForTLS13, hello.version == .tls12 { hello.version = .tls13 }
    return (hello, extras)
  }

  static func selectedProtocol(in content: Reader) throws(WireError) -> String {
    var list = content.dropFirst(2)
    return try list.vector8().text
  }
}

extension TLSVersion {
  /// Throws for a number that is no TLS version, so that encrypted bytes are not taken for a hello.
  fileprivate init(parsing input: inout Reader) throws(WireError) {
    self.init(rawValue: try input.u16())
    guard (0x0300...0x0304).contains(rawValue) || isDraft else { throw .invalid }
  }
}

/// Visits a length-prefixed list of extensions, which old hellos leave out, as far as it goes.
func forEachExtension(
  in bytes: Reader, _ visit: (TLSExtension, Reader) throws(WireError) -> Void
) throws(WireError) {
  guard !bytes.isEmpty else { return }
  var input = bytes
  let length = Int(try input.u16())
  var list = input.prefix(length)
  while !list.isEmpty {
    let type = TLSExtension(rawValue: try list.u16())
    try visit(type, try list.vector16())
  }
  guard length <= input.count else { throw .truncated }
}

/// RFC 6962, section 3.3.
func timestampCount(in content: Reader) throws(WireError) -> Int {
  var list = content.dropFirst(2)
  var count = 0
  while !list.isEmpty {
    _ = try list.vector16()
    count += 1
  }
  return count
}

@inline(always)
private func numbers<Value>(in list: Reader, as make: (UInt16) -> Value) -> [Value] {
  Array(unsafeUninitializedCapacity: list.count / 2) { values, count in
    while let number = try? list.field(UInt16.self, at: 2 * count) {
      values.initializeElement(at: count, to: make(number))
      count += 1
    }
  }
}

extension ServerHello {
  /// `body` follows the message type. The cipher is known here only if the server lists just one.
  init(parsingSSL2 body: Reader, at moment: Moment) {
    var input = body.dropFirst(4)
    var kind: Int?
    if let certificateLength = try? input.u16(), (try? input.u16()) == 3 {
      input = input.dropFirst(2 + Int(certificateLength))
      kind = (try? input.u24()).map { Int($0) }
    }
    self.init(moment: moment, version: TLSVersion(rawValue: 2), suite: CipherSuite(ssl2Kind: kind))
  }
}
