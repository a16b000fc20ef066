import ATSCapFacts
import ATSCapWire

/// What the first bytes of a stream show it to be.
enum Opening {
  case undecided
  case foreign
  /// With the sender's role, where the bytes give it away.
  case tls(Side?)
  case http1(Side)
  case http2
  case socks

  /// Beyond this many line ends, waiting for a first line would take quadratic time.
  private static let blankLimit = 64

  init(_ bytes: Reader) {
    guard let first = bytes[0] else {
      self = .undecided
      return
    }
    switch first {
    case 20...23: self = Self.tlsRecord(bytes)
    case 0x80...: self = Self.ssl2Hello(bytes)
    case 4, 5: self = Self.socksGreeting(bytes)
    default: self = Self.text(bytes)
    }
  }

  /// Whether `bytes`, though no message that is read here, are of a kind that one may follow: a
  /// faulty request, a load balancer's PROXY header, or the reply to a SOCKS request that was missed.
  static func isPrelude(_ bytes: Reader, from side: Side) -> Bool {
    switch side {
    case .client:
      StartLine.isCutRequest(bytes) || bytes.hasPrefix("PROXY TCP") || bytes.hasPrefix("\r\n\r\n")
    case .server: (bytes[0] == 5 && (bytes[1] ?? 0) <= 2) || (bytes[0] == 0 && bytes[1] == 0x5A)
    }
  }

  private static func tlsRecord(_ bytes: Reader) -> Opening {
    guard bytes.count >= 6 else { return (bytes[1] ?? 3) == 3 ? .undecided : .foreign }
    guard let header = RecordHeader(bytes) else { return .foreign }
    // A server may warn that it does not know the name, and then say hello all the same.
    if header.type == .alert, header.length == 2, bytes[5] == 1 {
      return bytes.count < 13 ? .undecided : .tls(bytes[7] == 22 && bytes[12] == 2 ? .server : nil)
    }
    // An encrypted Finished begins with any byte; a hello's length begins with zero.
    guard header.type == .handshake, header.length < 4 || (bytes[6] ?? 0) == 0 else {
      return .tls(nil)
    }
    return .tls(bytes[5] == 1 ? .client : bytes[5] == 2 ? .server : nil)
  }

  /// RFC 5246, appendix E.2. Waits for the whole hello, which has no record layer to gather it.
  private static func ssl2Hello(_ bytes: Reader) -> Opening {
    var input = bytes
    guard (bytes[2] ?? 1) == 1 else { return .foreign }
    guard let header = try? input.u16(), (try? input.skip(1)) != nil,
      let version = try? input.u16(), let suites = try? input.u16(),
      let session = try? input.u16(), let challenge = try? input.u16()
    else { return .undecided }
    let length = Int(header & 0x7FFF)
    guard version == 2 || (0x0300...0x0303).contains(version),
      length == 9 + Int(suites) + Int(session) + Int(challenge)
    else { return .foreign }
    return bytes.count < length + 2 ? .undecided : .tls(.client)
  }

  /// SOCKS 4's CONNECT, or the list of methods that opens SOCKS 5.
  private static func socksGreeting(_ bytes: Reader) -> Opening {
    guard let second = bytes[1] else { return .undecided }
    return (bytes[0] == 4 ? second == 1 : (1...8).contains(second)) ? .socks : .foreign
  }

  private static func text(_ bytes: Reader) -> Opening {
    var rest = bytes
    // RFC 9112, section 2.2: empty lines may come before a request.
    while rest[0] == 0x0D || rest[0] == 0x0A { rest = rest.dropFirst() }
    guard bytes.count - rest.count <= blankLimit else { return .foreign }
    guard let end = rest.firstIndex(of: 0x0A) else {
      guard bytes.count < HeadBuffer.limit else {
        return StartLine.isCutRequest(rest) ? .http1(.client) : .foreign
      }
      return StartLine.mayBegin(rest) ? .undecided : .foreign
    }
    let line = rest.prefix(end)
    if line.hasPrefix("PRI * HTTP/2.0") { return .http2 }
    return StartLine.sender(of: line).map { .http1($0) } ?? .foreign
  }
}
