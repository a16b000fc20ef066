import ATSCapFacts

/// How far a TCP connection has been closed, and where each side had got to.
struct TCPClosing {
  /// No window is this large, so no segment of a connection lies this far from its latest.
  private static let strayDistance = 1 << 24

  private var sentFIN: Interest = []
  private var wasReset = false
  /// Where each side's latest segment ended. After that side's FIN it no longer moves.
  private var latest = Sided<SequenceNumber?>(both: nil)

  var hasBegun: Bool { wasReset || !sentFIN.isEmpty }
  var isComplete: Bool { wasReset || sentFIN == .both }

  @inline(always)
  mutating func note(_ segment: TCPSegment, from side: Side) {
    // After the close, a bare ACK may be the next connection's.
    if !segment.isRST, !sentFIN.includes(side), !isComplete || segment.length > 0 || segment.isFIN {
      latest.update(side) { [end = segment.sequence + segment.length] in $0 = end }
    }
    if segment.isFIN { sentFIN.formUnion(Interest(side)) }
    if segment.isRST { wasReset = true }
  }

  /// Whether this data belongs to a later connection between the same ports, whose SYNs the capture
  /// lacks.
  @inline(always)
  func excludes(_ segment: TCPSegment, from side: Side) -> Bool {
    guard isComplete, segment.length > 0, !segment.isRST, let end = latest[side] else {
      return false
    }
    let distance = segment.sequence - end
    // The FIN takes one number itself.
    return distance < -Self.strayDistance
      || distance > (sentFIN.includes(side) ? 1 : Self.strayDistance)
  }
}
