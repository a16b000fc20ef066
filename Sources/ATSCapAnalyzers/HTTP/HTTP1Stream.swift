import ATSCapFacts
import ATSCapFlows
import ATSCapWire

/// HTTP/1.0 and 1.1 (RFC 9112), up to the point where a connection becomes a tunnel.
final class HTTP1Stream: StreamParser {
  /// Requests that wait for their responses. All do, in a capture of one direction.
  static let pipelineLimit = 256

  private let layer: Layer
  #if UNCHECKED_EXCLUSIVITY
    @exclusivity(unchecked)
  #endif
  private var lanes: Sided<Lane>
  #if UNCHECKED_EXCLUSIVITY
    @exclusivity(unchecked)
  #endif
  private var waiting: [Request] = []
  /// Takes over after a CONNECT or an upgrade.
  private var successor: (any StreamParser)?
  /// How many of the next responses answer requests that `waiting` had no room for.
  private var forgotten = 0

  private struct Lane {
    enum Stage {
      case head
      case body(BodyFraming)
      case searching
      /// The client asked to switch protocols, and its next bytes will show whether it did.
      case switching(Switch)
      case switched
    }

    var stage = Stage.head
    /// Also for trailers.
    var head = HeadBuffer()
    var search = StartLineSearch()
    var message: HTTPMessage
    var exchange: HTTPLog.Exchange?
    var moment = Moment(frame: 0)
    var hasSpoken = false

    var heldBytes: Int { head.bytes.count + search.line.count + message.heldBytes }

    var isBetweenMessages: Bool {
      switch stage {
      case .head, .searching: heldBytes == 0
      case .body, .switching, .switched: false
      }
    }
  }

  private enum Switch {
    case tunnel
    case upgrade(HTTP1Head.Upgrade, HTTPLog.Exchange)
  }

  private struct Request {
    /// Nil for a CONNECT.
    var exchange: HTTPLog.Exchange?
    var isHEAD = false
  }

  init(_ layer: Layer) {
    self.layer = layer
    let scanner = layer.record.toolkit.scanner
    lanes = Sided(
      client: Lane(message: HTTPMessage(from: .client, scanner: scanner)),
      server: Lane(message: HTTPMessage(from: .server, scanner: scanner)))
  }

  var heldBytes: Int {
    lanes.client.heldBytes + lanes.server.heldBytes + (successor?.heldBytes ?? 0)
  }

  var stateBytes: Int {
    lanes.client.message.stateBytes + lanes.server.message.stateBytes + (successor?.stateBytes ?? 0)
  }

  var isAtRest: Bool {
    waiting.isEmpty && lanes.client.isBetweenMessages && lanes.server.isBetweenMessages
  }

  func receive(_ bytes: Reader, from side: Side, at moment: Moment) -> Interest {
    var input = bytes
    lanes.update(side) { ($0.moment, $0.hasSpoken) = (moment, true) }
    while !input.isEmpty {
      switch lanes.read(side, { $0.stage }) {
      case .head: readHead(&input, in: &lanes[side])
      case .body(.untilNextMessage): readUnframedBody(&input, in: &lanes[side])
      // A client that asks again does not take the end of the connection for that of the body.
      case .body(.untilClose) where !waiting.isEmpty: readUnframedBody(&input, in: &lanes[side])
      case .body(.trailer): readTrailers(&input, in: &lanes[side])
      case .body(let framing): readBody(&input, framing, in: &lanes[side])
      case .searching: search(&input, in: &lanes[side])
      case .switching(let kind): settle(kind, by: input)
      case .switched: return forward(input, from: side, at: moment)
      }
    }
    return .both
  }

  func skip(missing count: Int?, from side: Side) -> Interest {
    var mayHideMessage = true
    switch lanes[side].stage {
    case .switching(let kind):
      switchProtocols(kind)
      lanes[side].stage = .switched
      return skip(missing: count, from: side)
    case .switched: return widened(successor?.skip(missing: count, from: side) ?? [])
    case .body(var framing):
      lanes[side].message.loseRestOfBody()
      if let count, framing.skip(count) {
        advance(to: framing, in: &lanes[side])
        return .both
      }
      // With no request waiting, the gap cannot have swallowed another response.
      mayHideMessage = side == .client || !waiting.isEmpty || !lanes.client.hasSpoken
    case .head, .searching: break
    }
    if count != nil, mayHideMessage { layer.record.gaps.insert(.missingBytes) }
    cut(&lanes[side])
    // Responses were lost, so those that follow can no longer be counted off against requests.
    let isLoss = count != nil || lanes[side].hasSpoken
    if side == .server, isLoss, waiting.count > 1 {
      waiting.removeFirst(waiting.count - 1)
      forgotten = 0
    }
    return .both
  }

  func shed() {
    successor?.shed()
    for side in [Side.client, .server] {
      if lanes[side].message.heldBytes > 0 { lanes[side].message.loseRestOfBody() }
      if lanes[side].head.bytes.count + lanes[side].search.line.count > 0 { cut(&lanes[side]) }
    }
  }

  func finish() {
    finish(&lanes.client)
    finish(&lanes.server)
    successor?.finish()
  }

  // MARK: Messages

  private func readHead(_ input: inout Reader, in lane: inout Lane) {
    if lane.head.bytes.isEmpty {
      while input[0] == 0x0D || input[0] == 0x0A { input = input.dropFirst() }
      // Most heads come whole, and are then read in one pass.
      lane.message.begin(at: lane.moment)
      if let head = HTTP1Head(parsing: input.prefix(HeadBuffer.limit), into: &lane.message),
        let length = head.length
      {
        input = input.dropFirst(length)
        return begin(head, in: &lane)
      }
    }
    if lane.head.gather(from: &input) { readGatheredHead(in: &lane) }
  }

  private func readGatheredHead(in lane: inout Lane) {
    let bytes = takeHead(of: &lane)
    lane.message.begin(at: lane.moment)
    if let head = HTTP1Head(parsing: Reader(bytes), into: &lane.message) {
      begin(head, in: &lane)
      if head.length == nil { cut(&lane) }
      return
    }
    layer.record.gaps.insert(.malformed)
    lane.stage = .searching
    // A message may begin inside it. The search must not find this very line again.
    var rest = Reader(bytes).dropFirst()
    while !rest.isEmpty, case .searching = lane.stage { search(&rest, in: &lane) }
    if !rest.isEmpty { readHead(&rest, in: &lane) }
  }

  private func takeHead(of lane: inout Lane) -> [UInt8] {
    if lane.head.wasCut { layer.record.gaps.insert(.limitReached) }
    defer { lane.head.reset() }
    return lane.head.bytes
  }

  @inline(always)
  private func begin(_ head: HTTP1Head, in lane: inout Lane) {
    lane.message.sender == .client
      ? begin(request: head, in: &lane) : begin(response: head, in: &lane)
  }

  private func begin(request head: HTTP1Head, in lane: inout Lane) {
    if waiting.count >= Self.pipelineLimit {
      waiting.removeFirst(Self.pipelineLimit / 2)
      forgotten += Self.pipelineLimit / 2
    }
    guard !lane.message.method.matches("connect") else {
      layer.record.http.list(lane.message, .http1, layer.isEncrypted)
      layer.record.tunnelTarget = Authority(lane.message.target.prefix(1024).text)
      waiting.append(Request())
      lane.stage = .switching(.tunnel)
      return
    }
    let exchange = layer.record.http.add(
      request: lane.message, version: .http1, isEncrypted: layer.isEncrypted)
    waiting.append(Request(exchange: exchange, isHEAD: lane.message.method.matches("head")))
    lane.exchange = exchange
    advance(to: head.framing ?? .finished, in: &lane)
    if let upgrade = head.upgrade, case .head = lane.stage {
      lane.stage = .switching(.upgrade(upgrade, exchange))
    }
  }

  private func begin(response head: HTTP1Head, in lane: inout Lane) {
    let status = lane.message.status
    if (100..<200).contains(status), status != 101 { return }
    let request = waiting.isEmpty || forgotten > 0 ? nil : waiting.removeFirst()
    if forgotten > 0 {
      forgotten -= 1
      layer.record.http.noteForgottenRequest()
    }
    let answersCONNECT = request.map { $0.exchange == nil } ?? head.grantsTunnel
    if !answersCONNECT {
      lane.exchange = layer.record.http.add(
        response: &lane.message, to: request?.exchange, isEncrypted: layer.isEncrypted)
    }
    let exchange = lane.exchange
    let isEmpty = status == 101 || status == 204 || status == 304 || request?.isHEAD == true
    let opensTunnel = answersCONNECT && (200..<300).contains(status)
    advance(to: isEmpty || opensTunnel ? .finished : head.framing ?? .untilClose, in: &lane)
    if opensTunnel {
      switchProtocols(.tunnel)
      lane.stage = .switched
    } else if status == 101, let exchange {
      switchProtocols(.upgrade(head.upgrade ?? .other, exchange))
      lane.stage = .switched
    }
  }

  private func readBody(_ input: inout Reader, _ start: BodyFraming, in lane: inout Lane) {
    var framing = start
    do {
      while !input.isEmpty, !framing.isFinished, !framing.isAtTrailer {
        let piece = try framing.next(from: &input)
        lane.message.append(body: piece, isAll: framing.isFinished && lane.message.heldBytes == 0)
      }
      advance(to: framing, in: &lane)
    } catch {
      layer.record.gaps.insert(.malformed)
      cut(&lane)
    }
  }

  private func readUnframedBody(_ input: inout Reader, in lane: inout Lane) {
    let start = input
    search(&input, in: &lane)
    lane.message.append(body: start.prefix(start.count - input.count))
    if case .head = lane.stage { close(&lane) }
  }

  private func readTrailers(_ input: inout Reader, in lane: inout Lane) {
    if lane.head.bytes.isEmpty, input.hasPrefix("\r\n") {
      input = input.dropFirst(2)
    } else {
      guard lane.head.gather(from: &input) else { return }
      addTrailers(in: &lane)
    }
    advance(to: .finished, in: &lane)
  }

  private func addTrailers(in lane: inout Lane) {
    let trailers = takeHead(of: &lane)
    lane.message.endBody()
    HTTP1Head.read(trailers: Reader(trailers), into: &lane.message)
  }

  private func advance(to framing: BodyFraming, in lane: inout Lane) {
    lane.stage = framing.isFinished ? .head : .body(framing)
    if framing.isFinished { close(&lane) }
  }

  private func close(_ lane: inout Lane) {
    guard let exchange = lane.exchange.take() else { return lane.message.endBody() }
    layer.record.http.close(&lane.message, of: exchange)
  }

  /// Keeps what there is of the current message, and looks for the next.
  private func cut(_ lane: inout Lane) {
    if case .body(let framing) = lane.stage {
      lane.message.endedEarly = framing.expectsMore
      // Apps cancel downloads all the time, so only the rest of an upload counts as lost.
      if framing.expectsMore, lane.message.sender == .client, !layer.record.endedCleanly {
        lane.message.loseRestOfBody()
      }
      if framing.isAtTrailer { addTrailers(in: &lane) }
    }
    close(&lane)
    let partial = lane.head.bytes.isEmpty ? lane.search.line : takeHead(of: &lane)
    lane.search = StartLineSearch()
    if !partial.isEmpty {
      lane.message.begin(at: lane.moment)
      if let head = HTTP1Head(parsing: Reader(partial), into: &lane.message) {
        begin(head, in: &lane)
      }
    }
    close(&lane)
    switch lane.stage {
    case .head, .body: lane.stage = .searching
    case .searching, .switching, .switched: break
    }
  }

  private func finish(_ lane: inout Lane) {
    // Bytes that follow the last message and begin no other, as a body without a length does.
    if case .head = lane.stage, !lane.head.bytes.isEmpty {
      let rest = lane.head.bytes
      if !StartLine.mayBegin(Reader(rest)) { layer.record.gaps.insert(.malformed) }
    }
    cut(&lane)
  }

  private func search(_ input: inout Reader, in lane: inout Lane) {
    guard let sender = lane.search.find(in: &input) else { return }
    if sender == lane.message.sender {
      let line = lane.search.line
      lane.head.reset(to: Reader(line))
      lane.stage = .head
    }
    lane.search = StartLineSearch()
  }

  // MARK: Switching protocols

  /// The server's answer decides. Without one in the capture, the client's next bytes do.
  private func settle(_ kind: Switch, by next: Reader) {
    let wasRefused = waiting.isEmpty && successor == nil
    let goesOn =
      !waiting.isEmpty && successor == nil
      && StartLine.sender(of: next.prefix(next.firstIndex(of: 0x0A) ?? 0)) == .client
    if wasRefused || goesOn {
      lanes.client.stage = .head
    } else {
      switchProtocols(kind)
      lanes.client.stage = .switched
    }
  }

  private func switchProtocols(_ kind: Switch) {
    guard successor == nil else { return }
    switch kind {
    case .upgrade(.webSocket, let exchange): successor = WebSocketStream(layer, exchange: exchange)
    case .upgrade(.http2, let exchange): successor = HTTP2Stream(layer, upgrading: exchange)
    case .upgrade(.other, _): successor = layer.makeInnerParser(upgraded: true)
    case .tunnel: successor = layer.makeInnerParser()
    }
  }

  private func forward(_ bytes: Reader, from side: Side, at moment: Moment) -> Interest {
    // An upgrade request with a body leaves the client's lane reading heads.
    if case .head = lanes.client.stage { lanes.client.stage = .switched }
    return widened(successor?.receive(bytes, from: side, at: moment) ?? [])
  }

  /// The successor speaks only for the sides that have reached it.
  private func widened(_ interest: Interest) -> Interest {
    if case .switched = lanes.server.stage { interest } else { interest.union(Interest(.server)) }
  }
}
