package import ATSCapCaptureFile
public import ATSCapFacts
package import ATSCapWire

/// Reads the payload of one flow: TCP bytes in order, or UDP datagrams.
///
/// Sides are the tracker's best guess. Without a SYN, the content may show that they are swapped.
package protocol FlowAnalyzer: AnyObject {
  /// The bytes are lent for this call only.
  func receive(_ bytes: Reader, from side: Side, at moment: Moment) -> Interest
  /// Announces bytes that the capture lacks. `count` is nil for those sent before it began.
  func skip(missing count: Int?, from side: Side) -> Interest
  /// How much memory unfinished messages take.
  var heldBytes: Int { get }
  /// Gives that memory up, having learnt what can be learnt from it.
  func shed()
  /// Roughly how much more it keeps, and can give up only with the flow.
  var stateBytes: Int { get }
  /// Whether a new analyzer would learn as much from what follows. One that holds keys, a
  /// compression table or a tunnel's destination is never at rest.
  var isAtRest: Bool { get }
  /// Both sides have closed, and all that they sent has come. The consumer is told at the next sweep.
  func endCleanly()
}

extension FlowAnalyzer {
  package var stateBytes: Int { 0 }
  package var isAtRest: Bool { false }
  package func endCleanly() {}
}

/// The sides from which more can still be learnt.
@usableFromInline
package struct Interest: OptionSet, Sendable {
  @usableFromInline package let rawValue: UInt8

  @inlinable package init(rawValue: UInt8) {
    self.rawValue = rawValue
  }

  @inlinable package init(_ side: Side) {
    rawValue = if case .client = side { 1 } else { 2 }
  }

  @inlinable package init(client: Bool, server: Bool) {
    rawValue = (client ? 1 : 0) | (server ? 2 : 0)
  }

  @inlinable package static var both: Self { Self(rawValue: 3) }

  @inlinable package func includes(_ side: Side) -> Bool { rawValue & Interest(side).rawValue != 0 }
}

/// What the tracker knows of a flow, without reading its payload.
package struct FlowOutline {
  package var transport: Transport
  package var client: Endpoint
  package var server: Endpoint
  package var start: Moment
  package var owner: OwnerID
  /// Whether any packet came from the server.
  package var heardServer: Bool
  package var wasOpened: Bool
  package var wasClosed: Bool
  /// For how long the recording went on after the flow began.
  package var secondsObserved: Int
  /// Bytes were given up, or the flow was ended early, to keep memory in bounds.
  package var reachedLimit: Bool
}

package protocol FlowConsumer: AnyObject {
  /// Called at a flow's first payload.
  func makeAnalyzer(for flow: FlowOutline) -> any FlowAnalyzer
  /// Called once for each flow. `analyzer` is nil if it never had payload.
  func finish(_ flow: FlowOutline, analyzer: (any FlowAnalyzer)?)
}
