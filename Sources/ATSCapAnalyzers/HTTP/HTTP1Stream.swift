import ATSCapFacts
import ATSCapFlows
import ATSCapWire

/// HTTP/1.0 and 1.1 (RFC 9112), up to the point where a connection becomes a tunnel.
final class HTTP1Stream: StreamParser {
  /// Servers refuse heads a quarter of this size.
  static let headLimit = 1 << 18
  /// Requests that wait for their responses. All do, in a capture of one direction.
  private static let pipelineLimit = 256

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
    var head: [UInt8] = []
    var search = StartLineSearch()
    var message: HTTPMessage
    var exchange: HTTPLog.Exchange?
    var moment = Moment(frame: 0)
    var hasSpoken = false

    var heldBytes: Int { head.count + search.line.count + message.heldBytes }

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
      case .body(let framing): readBody(&input, framing, in: &lanes[side])
      case .searching: search(&input, in: &lanes[side])
      case .switching(let kind): settle(kind, by: input)
      case .switched: return forward(input, from: side, at: moment)
      }
    }
    return .both
  }

  func skip(missing count: Int?, from side: Side) -> Interest {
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
    case .head, .searching: break
    }
    if count != nil { layer.record.gaps.insert(.missingBytes) }
    cut(&lanes[side])
    // Responses were lost, so those that follow can no longer be counted off against requests.
    let isLoss = count != nil || lanes[side].hasSpoken
    if side == .server, isLoss, waiting.count > 1 { waiting.removeFirst(waiting.count - 1) }
    return .both
  }

  func shed() {
    successor?.shed()
    for side in [Side.client, .server] {
      if lanes[side].message.heldBytes > 0 { lanes[side].message.loseRestOfBody() }
      if lanes[side].head.count + lanes[side].search.line.count > 0 { cut(&lanes[side]) }
    }
  }

  func finish() {
    cut(&lanes.client)
    cut(&lanes.server)
    successor?.finish()
  }

  // MARK: Messages

  private func readHead(_ input: inout Reader, in lane: inout Lane) {
    if lane.head.isEmpty {
      while input[0] == 0x0D || input[0] == 0x0A { input = input.dropFirst() }
      // Most heads come whole, and are then read in one pass.
      lane.message.begin(at: lane.moment)
      if let head = HTTP1Head(parsing: input.prefix(Self.headLimit), into: &lane.message),
        let length = head.length
      {
        input = input.dropFirst(length)
        return begin(head, in: &lane)
      }
      if let length = HTTP1Head.length(in: input.prefix(Self.headLimit)) {
        return begin(&input, headLength: length, in: &lane)
      }
    }
    let held = lane.head.count
    lane.head.append(input.prefix(Self.headLimit - held))
    if let length = HTTP1Head.length(in: Reader(lane.head), from: max(0, held - 2)) {
      input = input.dropFirst(length - held)
      let head = lane.head
      lane.head = []
      var whole = Reader(head).prefix(length)
      begin(&whole, headLength: length, in: &lane)
      while !whole.isEmpty, case .searching = lane.stage { search(&whole, in: &lane) }
      if !whole.isEmpty { readHead(&whole, in: &lane) }
    } else {
      input = input.dropFirst(lane.head.count - held)
      guard lane.head.count >= Self.headLimit else { return }
      layer.record.gaps.insert(.limitReached)
      cut(&lane)
    }
  }

  /// Consumes the head, unless it is none: then a message may begin somewhere inside it.
  private func begin(_ input: inout Reader, headLength: Int, in lane: inout Lane) {
    lane.message.begin(at: lane.moment)
    guard let head = HTTP1Head(parsing: input.prefix(headLength), into: &lane.message) else {
      layer.record.gaps.insert(.malformed)
      lane.stage = .searching
      // The search must not find this very line again.
      input = input.dropFirst()
      return
    }
    input = input.dropFirst(headLength)
    begin(head, in: &lane)
  }

  @inline(always)
  private func begin(_ head: HTTP1Head, in lane: inout Lane) {
    lane.message.sender == .client
      ? begin(request: head, in: &lane) : begin(response: head, in: &lane)
  }

  private func begin(request head: HTTP1Head, in lane: inout Lane) {
    if waiting.count >= Self.pipelineLimit { waiting.removeFirst(Self.pipelineLimit / 2) }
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
    let request = waiting.isEmpty ? nil : waiting.removeFirst()
    let answersCONNECT = request.map { $0.exchange == nil } ?? head.grantsTunnel
    if !answersCONNECT {
      lane.exchange = layer.record.http.add(
        response: lane.message, to: request?.exchange, isEncrypted: layer.isEncrypted)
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
      while !input.isEmpty, !framing.isFinished {
        let piece = try framing.next(from: &input)
        lane.message.append(body: piece, isAll: framing.isFinished && lane.message.heldBytes == 0)
      }
      advance(to: framing, in: &lane)
    } catch {
      layer.record.gaps.insert(.malformed)
      cut(&lane)
    }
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
    let partial = lane.head.isEmpty ? lane.search.line : lane.head
    (lane.head, lane.search) = ([], StartLineSearch())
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

  private func search(_ input: inout Reader, in lane: inout Lane) {
    guard let sender = lane.search.find(in: &input) else { return }
    if sender == lane.message.sender { (lane.head, lane.stage) = (lane.search.line, .head) }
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
    case .tunnel, .upgrade(.other, _): successor = layer.makeInnerParser()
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
