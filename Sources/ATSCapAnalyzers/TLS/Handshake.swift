import ATSCapCompression
import ATSCapCryptography
import ATSCapFacts
import ATSCapWire

/// Turns the handshake messages of one TLS or QUIC connection into facts.
struct Handshake {
  enum MessageType: UInt8 {
    case clientHello = 1
    case serverHello = 2
    case encryptedExtensions = 8
    case certificate = 11
    case serverKeyExchange = 12
    case serverHelloDone = 14
    case clientKeyExchange = 16
    case finished = 20
    case certificateStatus = 22
    case keyUpdate = 24
    case compressedCertificate = 25
  }

  var facts = TLSFacts()
  private(set) var clientRandom: HelloRandom?
  /// Nil until the real ServerHello, which a HelloRetryRequest is not.
  private(set) var serverRandom: HelloRandom?
  /// The server sent a part of a full handshake, so the session is not resumed.
  private(set) var isFull = false
  private(set) var wasMalformed = false
  private(set) var encryptsThenMACs = false

  // These follow from `facts`, and are kept apart because every record asks for them.
  private(set) var isTLS13 = false
  private(set) var offeredTLS13 = false
  private(set) var hasWholeClientHello = false
  private(set) var hasServerHello = false
  private(set) var hasFailed = false

  /// Whether all that can be seen without keys was seen.
  var isComplete: Bool {
    hasWholeClientHello && facts.serverHello?.hasExtendedMasterSecret != nil
      && (isTLS13 || facts.wasResumed || facts.chain?.isWhole == true)
      && (facts.wasAccepted || hasFailed)
  }

  func hasHello(from side: Side) -> Bool {
    side == .client ? hasWholeClientHello : hasServerHello
  }

  /// Only the first handshake counts: the messages of a renegotiation are passed over.
  mutating func receive(
    _ type: UInt8, _ body: Reader, isWhole: Bool, from side: Side, at moment: Moment,
    chains: ChainReader
  ) {
    guard let type = MessageType(rawValue: type) else { return }
    do throws(WireError) {
      switch side {
      case .client: try receiveFromClient(type, body, isWhole: isWhole, at: moment)
      case .server: try receiveFromServer(type, body, isWhole: isWhole, at: moment, chains: chains)
      }
    } catch {
      if isWhole { wasMalformed = true }
    }
  }

  mutating func receive(alert: AlertDescription?, from side: Side, at moment: Moment) {
    facts.alert = facts.alert ?? Alert(moment: moment, sender: side, description: alert)
    hasFailed = true
    if side == .client { facts.wasAccepted = false }
  }

  mutating func noteAcceptance() {
    if facts.alert?.sender != .client { facts.wasAccepted = true }
  }

  private mutating func receiveFromClient(
    _ type: MessageType, _ body: Reader, isWhole: Bool, at moment: Moment
  ) throws(WireError) {
    if type == .finished || type == .clientKeyExchange { noteAcceptance() }
    guard type == .clientHello, !hasWholeClientHello else { return }
    var hello = try ClientHello(parsing: body, at: moment, random: &clientRandom)
    if isWhole, !hello.isWhole { wasMalformed = true }
    hello.isWhole = hello.isWhole && isWhole
    hasWholeClientHello = hello.isWhole
    offeredTLS13 =
      TLSVersion.highest(of: hello.versions, or: hello.legacyVersion).released == .tls13
    facts.clientHello = consume hello
  }

  private mutating func receiveFromServer(
    _ type: MessageType, _ body: Reader, isWhole: Bool, at moment: Moment, chains: ChainReader
  ) throws(WireError) {
    switch type {
    case .serverHello where serverRandom == nil:
      let (hello, extras) = try ServerHello.parse(body, isWhole: isWhole, at: moment)
      facts.serverHello = hello
      hasServerHello = true
      isTLS13 = hello.version.released == .tls13
      facts.wasResumed = extras.resumesSession
      encryptsThenMACs = extras.encryptsThenMACs
      facts.deliveredSCTs += extras.timestampCount
      if extras.random == .retryRequest {
        facts.wasRetried = true
      } else {
        serverRandom = extras.random
      }
    case .encryptedExtensions:
      try forEachExtension(in: body) { (type, content) throws(WireError) in
        guard type == .alpn else { return }
        facts.serverHello?.selectedProtocol = try ServerHello.selectedProtocol(in: content)
      }
    case .certificate where facts.chain == nil:
      try readCertificates(body, isWhole: isWhole, at: moment, chains: chains)
    case .compressedCertificate where facts.chain == nil && isWhole:
      let message = try Self.decompress(body)
      try readCertificates(Reader(message), isWhole: true, at: moment, chains: chains)
    case .certificateStatus where isWhole:
      facts.deliveredSCTs += chains.timestampCount(inOCSP: body.dropFirst(4))
    case .serverKeyExchange, .serverHelloDone: isFull = true
    case .serverHello, .certificate, .compressedCertificate, .certificateStatus, .clientHello,
      .clientKeyExchange, .finished, .keyUpdate:
      break
    }
  }

  /// RFC 5246, section 7.4.2, and RFC 8446, section 4.4.2.
  private mutating func readCertificates(
    _ body: Reader, isWhole: Bool, at moment: Moment, chains: ChainReader
  ) throws(WireError) {
    isFull = true
    var input = body
    if isTLS13 { _ = try input.vector8() }
    let length = try input.u24()
    guard !isWhole || length == input.count else { throw .invalid }
    facts.chainMoment = moment
    guard isTLS13 else {
      facts.chain = chains.chain(from: input, isWhole: isWhole)
      return
    }
    // TLS 1.3 puts extensions after each certificate; without them the list is as in TLS 1.2.
    var list: [UInt8] = []
    while case let entry = input, let der = try? input.vector24() {
      let isLeaf = list.isEmpty
      list.append(entry.prefix(3 + der.count))
      let extensions = input
      guard let content = try? input.vector16() else { break }
      if isLeaf { try readLeafExtensions(extensions.prefix(2 + content.count), chains: chains) }
    }
    facts.chain = chains.chain(from: Reader(list), isWhole: isWhole && input.isEmpty)
  }

  private mutating func readLeafExtensions(_ list: Reader, chains: ChainReader) throws(WireError) {
    try forEachExtension(in: list) { (type, content) throws(WireError) in
      if type == .certificateTimestamps { facts.deliveredSCTs += try timestampCount(in: content) }
      if type == .statusRequest {
        facts.deliveredSCTs += chains.timestampCount(inOCSP: content.dropFirst(4))
      }
    }
  }

  /// RFC 8879, section 4.
  private static func decompress(_ body: Reader) throws(WireError) -> [UInt8] {
    var input = body
    let codecs: [UInt16: Codec] = [1: .zlib, 2: .brotli, 3: .zstd]
    guard let codec = codecs[try input.u16()] else { throw .invalid }
    let length = try input.u24()
    let output = codec.decode(try input.vector24(), limit: MessageAssembler.messageLimit)
    guard output.ending == .complete, output.bytes.count == length else { throw .invalid }
    return output.bytes
  }
}
