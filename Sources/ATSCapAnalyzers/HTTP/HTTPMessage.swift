import ATSCapFacts
import ATSCapLeaks
import ATSCapWire

/// The parts of a request or response that matter here, whichever version of HTTP carried it.
///
/// One value serves message after message, so that a busy connection allocates nothing.
struct HTTPMessage {
  /// A media type with its boundary is far shorter.
  private static let keptFieldLimit = 512

  let sender: Side
  var moment = Moment(frame: 0)
  var status = 0
  var scan: MessageScan
  /// Some of the body was too long, or is missing from the capture.
  private(set) var lostBody = false
  /// The bytes of all the `Part`s, up to `textLength`. It only grows, and is written over.
  private var text: [UInt8] = []
  private var textLength = 0
  private var parts = Parts()
  private var body: [UInt8] = []
  /// Nil until the body begins.
  private(set) var wantsBody: Bool?

  struct Part {
    fileprivate var offset = 0
    fileprivate(set) var count = 0
  }

  struct Parts {
    var method = Part()
    var target = Part()
    var host = Part()
    var userAgent = Part()
    var contentType = Part()
    var contentEncoding = Part()
    var location = Part()
  }

  init(from sender: Side, scanner: LeakScanner) {
    self.sender = sender
    scan = MessageScan(scanner, role: sender == .client ? .request : .response)
  }

  var heldBytes: Int { body.count }
  @inline(always) var stateBytes: Int { text.count + scan.spareBytes }

  @inline(always) @_lifetime(borrow self)
  private func bytes(of part: Part) -> Reader {
    _overrideLifetime(Reader(text).dropFirst(part.offset).prefix(part.count), borrowing: self)
  }

  var method: Reader {
    @inline(always) @_lifetime(borrow self) get { bytes(of: parts.method) }
  }
  var target: Reader {
    @inline(always) @_lifetime(borrow self) get { bytes(of: parts.target) }
  }
  var host: Reader {
    @inline(always) @_lifetime(borrow self) get { bytes(of: parts.host) }
  }
  var userAgent: Reader {
    @inline(always) @_lifetime(borrow self) get { bytes(of: parts.userAgent) }
  }
  var contentType: Reader {
    @inline(always) @_lifetime(borrow self) get { bytes(of: parts.contentType) }
  }
  var location: Reader {
    @inline(always) @_lifetime(borrow self) get { bytes(of: parts.location) }
  }

  /// An OCSP message, a revocation list or an issuer's certificate.
  @inline(always) var carriesCertificateData: Bool {
    Self.isCertificateData(contentType)
  }

  private static func isCertificateData(_ type: Reader) -> Bool {
    let subtype = type.dropFirst(Reader(literal: "application/").count)
    return subtype.startsMatching("ocsp-") || subtype.startsMatching("pkix-c")
      || subtype.startsMatching("x-x509-ca-cert") || subtype.startsMatching("x-pkcs7-crl")
  }

  mutating func begin(at moment: Moment) {
    self.moment = moment
    status = 0
    lostBody = false
    wantsBody = nil
    parts = Parts()
    textLength = 0
    scan.reset()
  }

  mutating func set(method: Reader) {
    parts.method = keep(method)
  }

  mutating func set(target: Reader) {
    parts.target = keep(target)
    scan.scan(target: target)
  }

  @inline(always) @discardableResult
  mutating func add(field name: Reader, value: Reader) -> HeaderName {
    let header = HeaderName(name)
    scan.scan(field: header, name: name, value: value)
    switch header {
    case .host where parts.host.count == 0:
      parts.host = keep(value)
      if scan.address(to: value) { searchTargetAgain() }
    case .userAgent: parts.userAgent = keep(value)
    case .contentType: parts.contentType = keep(value)
    case .contentEncoding: parts.contentEncoding = keep(value)
    case .location: parts.location = keep(value)
    default: break
    }
    return header
  }

  /// Keeps of the head only what the body's search needs, for a message that may stay open long.
  mutating func forgetHead() {
    let (old, all) = (text, parts)
    (text, textLength, parts) = ([], 0, Parts())
    for path in [\Parts.method, \.contentType, \.contentEncoding] {
      let part = all[keyPath: path]
      parts[keyPath: path] = keep(
        Reader(old).dropFirst(part.offset).prefix(min(part.count, Self.keptFieldLimit)))
    }
  }

  /// `isAll` spares a copy when the whole body comes at once.
  mutating func append(body piece: Reader, isAll: Bool = false) {
    if wantsBody == nil { wantsBody = scan.wantsBody(ofType: contentType) }
    guard wantsBody == true, !piece.isEmpty else { return }
    let room = MessageScan.bodyLimit - body.count
    if isAll { search(piece.prefix(room)) } else { body.append(piece.prefix(room)) }
    if piece.count > room { loseRestOfBody() }
  }

  /// Searches the body so far. What follows a hole in it cannot be decoded.
  mutating func loseRestOfBody() {
    if wantsBody ?? scan.wantsBody(ofType: contentType) { lostBody = true }
    endBody()
    wantsBody = false
  }

  mutating func endBody() {
    guard !body.isEmpty else { return }
    let whole = body
    body = []
    search(Reader(whole))
  }

  @inline(never)
  private mutating func searchTargetAgain() {
    let bytes = [UInt8](target)
    scan.scan(target: Reader(bytes))
  }

  private mutating func search(_ bytes: Reader) {
    let (text, type, encoding) = (text, parts.contentType, parts.contentEncoding)
    scan.scan(
      body: bytes, contentType: Reader(text).dropFirst(type.offset).prefix(type.count),
      contentEncoding: Reader(text).dropFirst(encoding.offset).prefix(encoding.count))
  }

  private mutating func keep(_ bytes: Reader) -> Part {
    let part = Part(offset: textLength, count: bytes.count)
    textLength += bytes.count
    text.overwrite(from: part.offset, with: bytes)
    return part
  }
}
