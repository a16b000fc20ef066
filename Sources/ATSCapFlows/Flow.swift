import ATSCapCaptureFile
import ATSCapFacts
import ATSCapWire

/// The state of one TCP connection or UDP conversation.
struct Flow {
  /// A SYN that the capture merely reordered comes within this many seconds of the first packet.
  private static let reorderingSeconds = 2

  let key: FlowKey
  private let start: Moment
  /// Whether the client is the key's lower endpoint.
  private var clientIsLower: Bool
  private var owner = OwnerID.unknown
  private var ownerRank: UInt8 = 0
  private var analyzer: (any FlowAnalyzer)?
  private var interest = Interest.both
  private var streams = Sided(client: TCPStream(), server: TCPStream())
  private var heard: Interest = []
  private(set) var closing = TCPClosing()
  private var reachedLimit = false
  /// An earlier flow between these ports was ended to make room, and this may be its rest.
  var followsEviction = false
  private var measured = (size: Size(), at: -1)
  private(set) var lastSeen: Clock

  /// How far a recording has got.
  struct Clock {
    var packets = 0
    var seconds = 0
  }

  /// Its memory, beyond what every flow takes.
  struct Size {
    var held = 0
    var state = 0
  }

  /// What ending it early would cost, from least to most.
  enum Worth: Comparable {
    /// UDP with no handshake in progress. If it goes on, it is counted again as other traffic.
    case restingDatagrams
    /// Nothing more can be learnt from it. If it goes on, it is counted again under its address.
    case spent
    /// It is between two messages. If it goes on, the rest is read as a second flow.
    case resting
    /// It holds state without which the rest could not be read.
    case live
  }

  init(key: FlowKey, clientIsLower: Bool, start: Moment, clock: Clock) {
    self.key = key
    self.clientIsLower = clientIsLower
    self.start = start
    lastSeen = clock
  }

  @inline(always) var hasPayload: Bool { analyzer != nil }
  @inline(always) var hasSYN: Bool { streams.client.syn != nil || streams.server.syn != nil }
  @inline(always) var isClosed: Bool { closing.isComplete }
  /// Nothing more can be learnt from it; it stays only to absorb its own packets.
  @inline(always) var isSpent: Bool { interest.isEmpty }

  @inline(always) var isLasting: Bool { hasPayload && !isClosed }

  /// What reassembly holds, and the analyzer has yet to see.
  @inline(always) private var waitingBytes: Int {
    streams.client.heldBytes + streams.server.heldBytes
  }

  @inline(always) var worth: Worth {
    if isSpent { return .spent }
    guard waitingBytes == 0, analyzer?.isAtRest ?? true else { return .live }
    return key.transport == .udp ? .restingDatagrams : .resting
  }

  /// Asks the analyzer only if the flow has moved since, so that idle flows cost next to nothing.
  mutating func measure() -> Size {
    if measured.at != lastSeen.packets {
      let held = waitingBytes + (analyzer?.heldBytes ?? 0)
      measured = (Size(held: held, state: analyzer?.stateBytes ?? 0), lastSeen.packets)
    }
    return measured.size
  }

  func side(fromLower: Bool) -> Side { fromLower == clientIsLower ? .client : .server }

  @inline(always)
  mutating func touch(from side: Side, owner: OwnerID, clock: Clock) {
    heard.formUnion(Interest(side))
    lastSeen = clock
    if owner.weight > 0 { consider(owner, from: side) }
  }

  /// Whether this SYN opens another connection between the same ports.
  @inline(always)
  mutating func isSuperseded(by syn: TCPSegment, from side: Side, clock: Clock) -> Bool {
    // In captures that were joined, the clock may also jump back.
    let isLate = abs(age(at: clock)) > Self.reorderingSeconds
    let (known, hasDelivered) = streams.read(side) { ($0.syn, $0.hasDelivered) }
    if let known {
      guard known != syn.sequence else {
        return isLate && !syn.isACK && hasPayload && (isClosed || streams[side.peer].hasDelivered)
      }
      return isClosed || (syn.isACK ? hasDelivered : hasPayload)
    }
    if let fits = streams.read(side, { $0.couldFollow(syn: syn.sequence) }) { return !fits }
    return !syn.isACK && (isClosed || isLate)
  }

  /// Ends this connection, and begins the next between the same ports.
  mutating func restart(
    clientIsLower: Bool? = nil, at moment: Moment, clock: Clock, consumer: any FlowConsumer
  ) {
    finish(at: clock, into: consumer)
    self = Flow(
      key: key, clientIsLower: clientIsLower ?? self.clientIsLower, start: moment, clock: clock)
  }

  /// Returns how many bytes it passed on or kept. `consumer` is lazy, to spare each packet a retain.
  @inline(always)
  mutating func receive(
    _ segment: TCPSegment, from side: Side, at moment: Moment,
    consumer: @autoclosure () -> any FlowConsumer
  ) -> Int {
    closing.note(segment, from: side)
    if segment.isSYN { streams[side].open(syn: segment.sequence) }
    // What a reset carries is a diagnostic, not part of the stream.
    guard !segment.isRST, segment.length > 0, interest.includes(side) else { return 0 }
    if analyzer == nil { analyzer = consumer().makeAnalyzer(for: outline(at: lastSeen)) }
    // A reply means that the other side's first bytes have all been seen, so its stream can begin.
    if streams.read(side.peer, { $0.isUnsettled }) {
      withStream(side.peer) { $0.settle(into: &$1) }
    }
    withStream(side) { $0.receive(segment, at: moment, into: &$1) }
    return segment.payload.count
  }

  @inline(always)
  mutating func receive(
    datagram: Reader, from side: Side, at moment: Moment,
    consumer: @autoclosure () -> any FlowConsumer
  ) -> Int {
    guard !datagram.isEmpty, interest.includes(side) else { return 0 }
    if analyzer == nil { analyzer = consumer().makeAnalyzer(for: outline(at: lastSeen)) }
    interest.formIntersection(analyzer?.receive(datagram, from: side, at: moment) ?? [])
    return datagram.count
  }

  /// A SYN tells who the client is, and corrects the guess made from an earlier packet without
  /// data.
  mutating func learnRoles(from syn: TCPSegment, fromLower: Bool) {
    if !hasPayload, !hasSYN { clientIsLower = fromLower != syn.isACK }
  }

  /// Once both FINs and all before them have come, the analyzer can be freed while its memory is
  /// still in the processor's cache.
  @inline(always)
  mutating func finishAnalyzerIfWhole() {
    guard closing.hasBothFINs, waitingBytes == 0,
      let client = closing.latest.client, streams.client.hasDelivered(upTo: client),
      let server = closing.latest.server, streams.server.hasDelivered(upTo: server)
    else { return }
    closing.isWhole = true
    analyzer?.endCleanly()
  }

  /// Gives up its buffers to keep memory in bounds.
  mutating func shed() {
    measured.at = -1
    reachedLimit = true
    flush()
    if !isSpent { analyzer?.shed() }
  }

  mutating func finish(at clock: Clock, early: Bool = false, into consumer: any FlowConsumer) {
    if early || (followsEviction && !hasSYN) { reachedLimit = true }
    flush()
    announceLostEnd(of: .client, at: clock, consumer: consumer)
    announceLostEnd(of: .server, at: clock, consumer: consumer)
    // A stray ACK or reset is no flow.
    if hasPayload || hasSYN { consumer.finish(outline(at: clock), analyzer: analyzer) }
  }

  /// No later data reveals the loss of a side's last bytes, but its next ACK or FIN does.
  private mutating func announceLostEnd(of side: Side, at clock: Clock, consumer: any FlowConsumer)
  {
    guard interest.includes(side), let end = closing.latest[side],
      let count = streams.read(side, { $0.missingBytes(before: end) })
    else { return }
    if analyzer == nil { analyzer = consumer.makeAnalyzer(for: outline(at: clock)) }
    interest.formIntersection(analyzer?.skip(missing: count, from: side) ?? [])
  }

  /// On loopback both ends have a process, and the client's outranks the server's.
  private mutating func consider(_ new: OwnerID, from side: Side) {
    let isFarEnd = side == .server && key.lower.address == key.upper.address
    let rank = isFarEnd ? new.weight : new.weight + OwnerID.greatestWeight
    if rank > ownerRank { (owner, ownerRank) = (new, rank) }
  }

  private mutating func flush() {
    guard waitingBytes > 0 else { return }
    withStream(.client) { $0.flush(into: &$1) }
    withStream(.server) { $0.flush(into: &$1) }
  }

  @inline(always)
  private mutating func withStream(
    _ side: Side, _ body: (inout TCPStream, inout TCPStream.Outlet) -> Void
  ) {
    // Moving the analyzer out and back spares each packet a retain.
    guard let lent = analyzer.take() else { return }
    var outlet = TCPStream.Outlet(analyzer: consume lent, side: side, interest: interest)
    streams.update(side) { body(&$0, &outlet) }
    let remaining = outlet.interest
    analyzer = (consume outlet).analyzer
    guard remaining != interest else { return }
    interest = remaining
    if !interest.includes(.client) { streams.client.discard() }
    if !interest.includes(.server) { streams.server.discard() }
  }

  @inline(always) private func age(at clock: Clock) -> Int {
    start.time.map { clock.seconds - $0.seconds } ?? 0
  }

  @inline(always) private func outline(at clock: Clock) -> FlowOutline {
    FlowOutline(
      transport: key.transport, client: clientIsLower ? key.lower : key.upper,
      server: clientIsLower ? key.upper : key.lower, start: start, owner: owner,
      heardServer: heard.includes(.server), wasOpened: hasSYN, wasClosed: closing.hasBegun,
      secondsObserved: age(at: clock),
      reachedLimit: reachedLimit || streams.client.reachedLimit || streams.server.reachedLimit)
  }
}
