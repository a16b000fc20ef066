import ATSCapFacts

/// How far a TCP connection has been closed, and where each side had got to.
struct TCPClosing {
  /// No window is this large, so no segment of a connection lies this far from its latest.
  private static let strayDistance = 1 << 24

  private var sentFIN: Interest = []
  private var wasReset = false
  /// Where each side's latest segment ended. After that side's FIN it no longer moves.
  private(set) var latest = Sided<SequenceNumber?>(both: nil)

  /// All that came before both FINs was read, and the reading has ended.
  var isWhole = false

  var hasBegun: Bool { wasReset || !sentFIN.isEmpty }
  var hasBothFINs: Bool { sentFIN == .both }
  var isComplete: Bool { wasReset || hasBothFINs }

  @inline(always)
  mutating func note(_ segment: TCPSegment, from side: Side) {
    let isBareACK = segment.length == 0 && !segment.isFIN && !segment.isSYN
    // A bare ACK that comes after the close, or from far away, may be the next connection's.
    if !segment.isRST, !sentFIN.includes(side),
      !isBareACK || !(isComplete || isStray(segment.sequence, for: side))
    {
      latest.update(side) { [end = segment.sequence + segment.length] in $0 = end }
    }
    if segment.isFIN { sentFIN.formUnion(Interest(side)) }
    if segment.isRST { wasReset = true }
  }

  /// Whether this data belongs to a later connection between the same ports, whose SYNs the capture
  /// lacks.
  @inline(always)
  func excludes(_ segment: TCPSegment, from side: Side) -> Bool {
    guard segment.length > 0, !segment.isRST, !segment.isSYN, let end = end(of: side) else {
      return false
    }
    let distance = segment.sequence - end
    // The FIN takes one number itself.
    if isComplete, sentFIN.includes(side), distance + (isWhole ? segment.length : 0) > 1 {
      return true
    }
    guard isStray(segment.sequence, for: side) else { return false }
    // A long gap in the capture moves one side ahead. It moves neither back, nor both at once.
    return isComplete || distance < 0
      || (segment.isACK && isStray(segment.acknowledged, for: side.peer))
  }

  /// The subscript of `Sided` would cost two calls.
  @inline(always)
  private func end(of side: Side) -> SequenceNumber? {
    side == .client ? latest.client : latest.server
  }

  @inline(always)
  private func isStray(_ position: SequenceNumber, for side: Side) -> Bool {
    end(of: side).map { abs(position - $0) > Self.strayDistance } ?? false
  }
}
