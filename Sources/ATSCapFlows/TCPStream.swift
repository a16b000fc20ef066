import ATSCapFacts
import ATSCapWire

/// Reassembles one direction of a TCP connection.
///
/// Bytes in order pass through uncopied. The rest wait until their gap fills, a limit is reached
/// or the flow ends: an ACK beyond a gap proves nothing, since captures reorder packets too.
struct TCPStream {
  /// As large as the receive window of an iPhone, so that a retransmission is waited for.
  static let byteLimit = 4 << 20
  static let segmentLimit = 4096
  /// What holding a segment costs besides its bytes, so that tiny ones count too.
  static let segmentOverhead = 112
  /// Without a SYN, how many segments are compared to find which comes first.
  private static let openingSegments = 32
  /// How far from its SYN a stream's first bytes may lie before that SYN is doubted.
  private static let plausibleDistance = 1 << 22

  /// The sequence number of this side's SYN.
  private(set) var syn: SequenceNumber?
  /// The first byte not yet delivered; nil until the stream's beginning is settled.
  private var next: SequenceNumber?
  /// Where a stream without a SYN was taken to begin.
  private var assumedStart: SequenceNumber?
  private(set) var hasDelivered = false
  /// In order of sequence.
  private var held: [Held] = []
  private(set) var heldBytes = 0
  /// A limit made it stop waiting for a gap.
  private(set) var reachedLimit = false

  private struct Held {
    var start: SequenceNumber
    var bytes: [UInt8]
    var missing: Int
    var moment: Moment
  }

  /// Where bytes go, and whether they are still wanted.
  struct Outlet {
    let analyzer: any FlowAnalyzer
    let side: Side
    var interest: Interest

    var isOpen: Bool { interest.includes(side) }
  }

  var isUnsettled: Bool { next == nil && !held.isEmpty }

  /// Whether the bytes seen so far could follow this SYN; nil if there are none to go by.
  @inline(always)
  func couldFollow(syn sequence: SequenceNumber) -> Bool? {
    (assumedStart ?? held.first?.start).map { (0...Self.plausibleDistance).contains($0 - sequence) }
  }

  /// A server may answer with several SYN-ACKs; the last before any data counts.
  mutating func open(syn sequence: SequenceNumber) {
    guard !hasDelivered else { return }
    syn = sequence
    next = sequence + 1
  }

  @inline(always)
  mutating func receive(_ segment: TCPSegment, at moment: Moment, into outlet: inout Outlet) {
    let start = segment.sequence + (segment.isSYN ? 1 : 0)
    guard let next, start - next <= 0, hasDelivered || start == next else {
      return hold(segment, start: start, at: moment, into: &outlet)
    }
    deliver(segment.payload, missing: segment.missing, start: start, at: moment, into: &outlet)
    if !held.isEmpty { drain(into: &outlet) }
  }

  /// Takes the lowest bytes seen as the beginning of a stream whose SYN is not in the capture.
  mutating func settle(into outlet: inout Outlet) {
    guard next == nil, let first = held.first else { return }
    next = first.start
    assumedStart = first.start
    outlet.interest.formIntersection(outlet.analyzer.skip(missing: nil, from: outlet.side))
    drain(into: &outlet)
  }

  /// Stops waiting: delivers all that is held, and announces the gaps.
  mutating func flush(into outlet: inout Outlet) {
    settle(into: &outlet)
    drain(into: &outlet, jumpingGaps: true)
  }

  @inline(always)
  func hasDelivered(upTo end: SequenceNumber) -> Bool { next == end }

  /// How many bytes were sent before `end` and never captured, once all that is held is delivered.
  /// A single one is no loss, since a FIN takes a number too.
  func missingBytes(before end: SequenceNumber) -> Int? {
    next.map { end - $0 }.flatMap { $0 > 1 ? $0 : nil }
  }

  mutating func discard() {
    held = []
    heldBytes = 0
  }

  private mutating func hold(
    _ segment: TCPSegment, start: SequenceNumber, at moment: Moment, into outlet: inout Outlet
  ) {
    if let next, !hasDelivered, abs(start - next) > Self.plausibleDistance, held.isEmpty {
      self.next = nil
    }
    let index = held.lastIndex { start - $0.start >= 0 }.map { $0 + 1 } ?? 0
    let isRepeat =
      index > 0 && held[index - 1].start == start
      && held[index - 1].bytes.count >= segment.payload.count
    if !isRepeat {
      let bytes = [UInt8](segment.payload)
      held.insert(
        Held(start: start, bytes: bytes, missing: segment.missing, moment: moment), at: index)
      heldBytes += bytes.count + Self.segmentOverhead
    }
    if heldBytes > Self.byteLimit || held.count > Self.segmentLimit {
      reachedLimit = true
      flush(into: &outlet)
    } else if next == nil {
      if held.count >= Self.openingSegments { settle(into: &outlet) }
    } else {
      drain(into: &outlet)
    }
  }

  private mutating func drain(into outlet: inout Outlet, jumpingGaps: Bool = false) {
    var used = 0
    while used < held.count, outlet.isOpen, let position = next {
      let piece = held[used]
      let gap = piece.start - position
      if gap > 0 {
        guard jumpingGaps else { break }
        next = piece.start
        outlet.interest.formIntersection(outlet.analyzer.skip(missing: gap, from: outlet.side))
      }
      let bytes = piece.bytes
      deliver(
        Reader(bytes), missing: piece.missing, start: piece.start, at: piece.moment, into: &outlet)
      heldBytes -= bytes.count + Self.segmentOverhead
      used += 1
    }
    if outlet.isOpen, used < held.count { held.removeFirst(used) } else { discard() }
  }

  /// `start` is not beyond `next`. Where segments overlap, the bytes delivered first stand.
  @inline(always)
  private mutating func deliver(
    _ bytes: Reader, missing: Int, start: SequenceNumber, at moment: Moment,
    into outlet: inout Outlet
  ) {
    let seen = (next ?? start) - start
    let length = bytes.count &+ missing
    guard seen < length else { return }
    next = start + length
    hasDelivered = true
    let fresh = bytes.dropFirst(seen)
    if !fresh.isEmpty {
      outlet.interest.formIntersection(
        outlet.analyzer.receive(fresh, from: outlet.side, at: moment))
    }
    if missing > 0 {
      let lost = length - max(seen, bytes.count)
      outlet.interest.formIntersection(outlet.analyzer.skip(missing: lost, from: outlet.side))
    }
  }
}
