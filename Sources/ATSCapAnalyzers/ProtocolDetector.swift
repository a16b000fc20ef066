import ATSCapFacts
import ATSCapFlows
import ATSCapWire

/// Tells a stream's protocol from its content, on any port, and then hands over to its parser.
final class ProtocolDetector: StreamParser {
  /// How far into a stream caught in the middle it looks for something it knows.
  private static let searchLimit = 4 << 20

  let layer: Layer
  /// The tracker took the server for the client.
  #if UNCHECKED_EXCLUSIVITY
    @exclusivity(unchecked)
  #endif
  private(set) var isSwapped = false
  #if UNCHECKED_EXCLUSIVITY
    @exclusivity(unchecked)
  #endif
  private var parser: (any StreamParser)?
  #if UNCHECKED_EXCLUSIVITY
    @exclusivity(unchecked)
  #endif
  private var lanes = Sided(client: Lane(), server: Lane())
  private var isFinished = false
  /// Bytes went missing while it searched a stream that it had caught in the middle.
  private var missedBytes = false
  private let mayBeDNS: Bool
  /// Who has sent bytes since an upgrade, while there was no parser to take them.
  private var unreadSenders: Interest = []

  private struct Lane {
    enum Stage {
      case opening, searching, foreign
    }

    var stage = Stage.opening
    /// Whether bytes before `opening` are missing, so that it may not be a message's start.
    var isAdrift = false
    /// The recording began inside something that this side was sending.
    var beganMidway = false
    var opening: [UInt8] = []
    var moment = Moment(frame: 0)
    var http = StartLineSearch()
    var tls = RecordSearch()
    var searched = 0

    var heldBytes: Int { opening.count + http.line.count }
  }

  init(_ layer: Layer, mayBeDNS: Bool = false) {
    self.layer = layer
    self.mayBeDNS = mayBeDNS
  }

  var heldBytes: Int {
    parser?.heldBytes ?? lanes.client.heldBytes + lanes.server.heldBytes
  }

  var stateBytes: Int {
    (parser?.stateBytes ?? 0) + (layer.isOutermost ? layer.record.http.stateBytes : 0)
  }

  var isAtRest: Bool { parser?.isAtRest ?? (heldBytes == 0) }

  func receive(_ bytes: Reader, from side: Side, at moment: Moment) -> Interest {
    // Moving the parser out and back spares each segment a retain.
    if let lent = parser.take() {
      let interest = lent.receive(bytes, from: role(of: side), at: moment)
      parser = consume lent
      // Its flow lingers for long, and by then its memory would have left the processor's cache.
      if interest.isEmpty, layer.isOutermost { finish() }
      return outward(interest)
    }
    guard !isFinished else { return [] }
    lanes.update(side) { $0.moment = moment }
    if layer.followsUpgrade { unreadSenders.formUnion(Interest(side)) }
    switch lanes.read(side, { $0.stage }) {
    case .foreign: return undecidedInterest
    case .searching: return search(bytes, from: side)
    case .opening:
      if lanes.read(side, { $0.opening.isEmpty }) { return recognise(bytes, from: side) }
      var opening = takeOpening(of: side)
      opening.append(bytes)
      // Only the end of a line can settle a long opening.
      if opening.count > 1024, opening.count < HeadBuffer.limit, opening.first ?? 0 < 0x80,
        bytes.firstIndex(of: 0x0A) == nil
      {
        lanes[side].opening = opening
        return undecidedInterest
      }
      return recognise(Reader(opening), from: side)
    }
  }

  func skip(missing count: Int?, from side: Side) -> Interest {
    guard !isFinished else { return [] }
    if parser == nil { adoptCutRequest(from: side) }
    if let parser { return outward(parser.skip(missing: count, from: role(of: side))) }
    if lanes[side].stage != .foreign {
      if count != nil, !lanes[side].isAdrift, !mayBeDNS { layer.record.gaps.insert(.missingBytes) }
      missedBytes = missedBytes || count != nil
      lanes[side] = Lane(isAdrift: true, searched: lanes[side].searched)
    }
    return undecidedInterest
  }

  func shed() {
    if let parser { return parser.shed() }
    for side in [Side.client, .server] { _ = skip(missing: nil, from: side) }
  }

  func endCleanly() {
    layer.record.endedCleanly = true
    finish()
  }

  func finish() {
    guard !isFinished else { return }
    if parser == nil { adoptCutRequest(from: .client) }
    if parser == nil { adoptCutRequest(from: .server) }
    if parser == nil, layer.followsUpgrade { noteUnknownProtocol() }
    parser?.finish()
    (parser, isFinished) = (nil, true)
  }

  private func recognise(_ bytes: Reader, from side: Side) -> Interest {
    switch Opening(bytes) {
    case .undecided:
      lanes[side].opening = [UInt8](bytes)
      return undecidedInterest
    // TLS inside TLS is a proxy's tunnel, and it is the origin that ATS judges.
    case .tls(let role): return adopt(TLSStream(layer), with: bytes, from: side, as: role)
    case .http1(let role): return adopt(HTTP1Stream(layer), with: bytes, from: side, as: role)
    case .http2: return adopt(HTTP2Stream(layer), with: bytes, from: side, as: .client)
    case .socks where side == .client && !mayBeDNS && (!lanes[side].isAdrift || bytes.count < 11):
      return adopt(SOCKSStream(layer), with: bytes, from: side, as: .client)
    case .socks, .foreign:
      if mayBeDNS { return adopt(DNSStream(layer), with: bytes, from: side, as: nil) }
      if lanes[side].isAdrift || Opening.isPrelude(bytes, from: side) {
        lanes.update(side) {
          ($0.stage, $0.beganMidway, $0.isAdrift) = (.searching, $0.isAdrift, true)
        }
        return search(bytes, from: side)
      }
      // An HTTP/2 server speaks without waiting for the client's preface.
      if side == .server, bytes[0] == 0, bytes.count < 1024 {
        lanes[side].opening = [UInt8](bytes)
      } else {
        lanes[side].stage = .foreign
      }
      return undecidedInterest
    }
  }

  private func search(_ bytes: Reader, from side: Side) -> Interest {
    if let offset = lanes[side].tls.find(in: bytes) {
      let rest = bytes.dropFirst(offset)
      let role: Side? = if case .tls(let role) = Opening(rest) { role } else { nil }
      return adopt(TLSStream(layer), with: rest, from: side, as: role, afterGap: true)
    }
    var rest = bytes
    if let role = lanes[side].http.find(in: &rest) {
      var message = lanes[side].http.line
      message.append(rest)
      return adopt(HTTP1Stream(layer), with: Reader(message), from: side, as: role)
    }
    lanes[side].searched += bytes.count
    if lanes[side].searched > Self.searchLimit {
      lanes[side] = Lane(stage: .foreign, isAdrift: true)
    }
    return undecidedInterest
  }

  /// A snap length may cut a request before its first line ends.
  private func adoptCutRequest(from side: Side) {
    let cut = lanes[side].stage == .searching ? lanes[side].http.line : lanes[side].opening
    guard StartLine.isCutRequest(Reader(cut)) else { return }
    _ = adopt(HTTP1Stream(layer), with: Reader(cut), from: side, as: .client)
  }

  private func adopt(
    _ chosen: any StreamParser, with bytes: Reader, from side: Side, as sender: Side?,
    afterGap: Bool = false
  ) -> Interest {
    parser = chosen
    isSwapped = layer.isOutermost && sender == side.peer
    let moment = lanes.read(side) { $0.moment }
    let skippedUpload = lanes.read(role(of: .client)) { $0.beganMidway }
    var other = Lane()
    lanes.update(side.peer) { swap(&$0, &other) }
    lanes.update(side) { $0 = Lane() }
    if missedBytes || skippedUpload || other.stage == .foreign, chosen is HTTP1Stream {
      noteLoss(besides: other)
    }
    if afterGap { _ = chosen.skip(missing: nil, from: role(of: side)) }
    if other.isAdrift || other.stage == .foreign {
      _ = chosen.skip(missing: nil, from: role(of: side.peer))
    }
    let interest = chosen.receive(bytes, from: role(of: side), at: moment)
    let waiting = other.stage == .searching ? other.http.line : other.opening
    guard !waiting.isEmpty else { return outward(interest) }
    return outward(chosen.receive(Reader(waiting), from: role(of: side.peer), at: other.moment))
  }

  /// The stream has turned out to be HTTP, so what was passed over may have held messages.
  @inline(always)
  private func noteLoss(besides other: Lane) {
    let gap: Gap =
      missedBytes || other.stage != .foreign
      ? .missingBytes : other.isAdrift ? .limitReached : .malformed
    layer.record.gaps.insert(gap)
  }

  /// What follows an upgrade belongs to the request that asked for it, as a body does.
  private func noteUnknownProtocol() {
    for side in [Side.client, .server] where unreadSenders.includes(side) {
      layer.record.http.noteUnreadBody(from: side, isEncrypted: layer.isEncrypted)
    }
  }

  private func takeOpening(of side: Side) -> [UInt8] {
    defer { lanes[side].opening = [] }
    return lanes[side].opening
  }

  /// A client that opens with something else may switch to TLS later, as mail clients do, but
  /// that is no URL load.
  private var undecidedInterest: Interest {
    if lanes.client.stage == .foreign, !lanes.client.isAdrift { return [] }
    return Interest(client: lanes.client.stage != .foreign, server: lanes.server.stage != .foreign)
  }

  private func role(of side: Side) -> Side { isSwapped ? side.peer : side }

  private func outward(_ interest: Interest) -> Interest {
    guard isSwapped else { return interest }
    return Interest(client: interest.includes(.server), server: interest.includes(.client))
  }
}
