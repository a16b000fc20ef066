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
  /// These two are set for a response, before its body.
  var isEncrypted = false
  var answersPlaylistRequest = false
  /// The stream ended before the body did.
  var endedEarly = false
  private(set) var isPlaylist = false
  private(set) var playlistLinks: [WebURL] = []
  private(set) var lostPlaylist = false
  /// Some of the body was too long, or is missing from the capture.
  private(set) var lostBody = false
  /// The bytes of all the `Part`s, up to `textLength`. It only grows, and is written over.
  private var text: [UInt8] = []
  private var textLength = 0
  private var parts = Parts()
  private var body: [UInt8] = []
  private var bodyUse = BodyUse.undecided
  private var signs = StyleSigns()
  private let headers = HeaderTable()

  private enum BodyUse {
    case undecided
    case search
    /// It is not searched for leaks, and is kept only while it may be a playlist.
    case playlist
    case none
  }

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

  var style: RequestStyle { signs.style }
  var hasNoUseForBody: Bool { bodyUse == .none }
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
    (bodyUse, endedEarly, signs) = (.undecided, false, StyleSigns())
    if isPlaylist { (isPlaylist, playlistLinks, lostPlaylist) = (false, [], false) }
    answersPlaylistRequest = false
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

  /// `value` may have space around it.
  @inline(always) @discardableResult
  mutating func add(field name: Reader, value untrimmed: Reader) -> HeaderName {
    let header = headers[name]
    if header == .routine, !scan.seeksKnownValues { return header }
    let value = untrimmed.trimmed()
    scan.scan(field: header, name: name, value: value)
    switch header {
    case .host where parts.host.count == 0:
      parts.host = keep(value)
      if scan.address(to: value) { searchTargetAgain() }
    case .userAgent: parts.userAgent = keep(value)
    case .contentType: parts.contentType = keep(value)
    case .contentEncoding: parts.contentEncoding = keep(value)
    case .location: parts.location = keep(value)
    default: if sender == .client { signs.note(header, name: name, value: value) }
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
    guard bodyUse != .none, !piece.isEmpty else { return }
    if bodyUse == .undecided { decideUse(firstByte: piece[0]) }
    guard bodyUse != .none else { return }
    let room = MessageScan.bodyLimit - body.count
    if piece.count > room { endedEarly = true }
    if isAll { read(piece.prefix(room)) } else { body.append(piece.prefix(room)) }
    if piece.count > room { loseRestOfBody() }
    if bodyUse == .playlist, !isPlaylist, body.count >= Playlist.signatureLength {
      isPlaylist = Playlist.hasSignature(Reader(body))
      if !isPlaylist { (body, bodyUse) = ([], .none) }
    }
  }

  /// Reads the body so far. What follows a hole in it cannot be decoded.
  mutating func loseRestOfBody() {
    if bodyUse == .undecided { decideUse(firstByte: nil) }
    if bodyUse == .search { lostBody = true }
    endedEarly = true
    endBody()
    if isPlaylist { lostPlaylist = true }
    bodyUse = .none
  }

  mutating func endBody() {
    guard !body.isEmpty else { return }
    let whole = body
    body = []
    read(Reader(whole))
  }

  @inline(never)
  private mutating func searchTargetAgain() {
    let bytes = [UInt8](target)
    scan.scan(target: Reader(bytes))
  }

  private var mayBePlaylist: Bool { (200..<300).contains(status) }

  private mutating func decideUse(firstByte: UInt8?) {
    let isSearched = scan.wantsBody(ofType: contentType)
    // A radio station may answer a request for `listen.pls` with the music itself.
    let isNamedSo =
      answersPlaylistRequest && !contentType.startsMatching("audio/")
      && !contentType.startsMatching("video/")
    isPlaylist = mayBePlaylist && (isNamedSo || (!isSearched && Playlist.isMediaType(contentType)))
    let isKept = isPlaylist || (mayBePlaylist && Playlist.signatureMayBegin(with: firstByte))
    bodyUse = isSearched ? .search : isKept ? .playlist : .none
  }

  private mutating func read(_ bytes: Reader) {
    let (text, type, coding) = (text, parts.contentType, parts.contentEncoding)
    let encoding = Reader(text).dropFirst(coding.offset).prefix(coding.count)
    if bodyUse == .search {
      scan.scan(
        body: bytes, contentType: Reader(text).dropFirst(type.offset).prefix(type.count),
        contentEncoding: encoding)
    }
    guard isPlaylist || (mayBePlaylist && Playlist.hasSignature(bytes)) else { return }
    let playlist = Playlist(
      body: bytes, encoding: encoding, isWhole: !endedEarly, isEncrypted: isEncrypted)
    (isPlaylist, playlistLinks) = (true, playlist.links)
    if !playlist.isWhole { lostPlaylist = true }
  }

  private mutating func keep(_ bytes: Reader) -> Part {
    let part = Part(offset: textLength, count: bytes.count)
    textLength += bytes.count
    text.overwrite(from: part.offset, with: bytes)
    return part
  }
}
