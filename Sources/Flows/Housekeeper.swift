import Facts

/// Ends the flows that are over, and enforces the `FlowLimits`.
struct Housekeeper {
  /// A handshake or a request's head fits in this, so larger buffers are given up first.
  private static let smallBuffer = 1 << 16

  private let limits: FlowLimits
  private let consumer: any FlowConsumer
  private var sweepAt: Int
  private var previousSweep = 0
  /// How many more bytes may be taken in before the buffers could be over their limit.
  private var allowance: Int

  init(limits: FlowLimits, consumer: any FlowConsumer) {
    self.limits = limits
    self.consumer = consumer
    sweepAt = limits.sweepInterval
    allowance = limits.heldBytes
  }

  /// Called before each new flow.
  mutating func makeRoom(in table: inout FlowTable, at clock: Flow.Clock) {
    guard table.flows.count >= sweepAt else { return }
    var (lasting, state) = (0, 0)
    table.removeAll { flow in
      guard isOver(flow, at: clock) else {
        if flow.isLasting { (lasting, state) = (lasting + 1, state + flow.measure().state) }
        return false
      }
      flow.finish(at: clock, into: consumer)
      return true
    }
    evict(
      flows: lasting - limits.openFlows, bytes: state - limits.stateBytes, from: &table, at: clock)
    previousSweep = clock.packets
    sweepAt = table.flows.count + max(limits.sweepInterval, min(lasting, table.flows.count) / 8)
  }

  /// Called after each packet, with how many of its bytes may have been kept.
  @inline(always)
  mutating func account(for bytes: Int, in table: inout FlowTable, at clock: Flow.Clock) {
    guard bytes > 0 else { return }
    allowance &-= bytes &+ TCPStream.segmentOverhead
    if allowance < 0 { trimBuffers(in: &table, at: clock) }
  }

  @inline(always)
  private func isOver(_ flow: Flow, at clock: Flow.Clock) -> Bool {
    let isIdle = clock.seconds - flow.lastSeen.seconds > limits.idleSeconds
    // Dropping a lone SYN loses nothing: a connection is read just as well without it.
    guard flow.isLasting else { return isIdle || flow.lastSeen.packets < previousSweep }
    guard isIdle else { return false }
    // A push connection or a WebSocket may speak again after hours.
    return flow.isHalfClosed || flow.worth == .resting || flow.key.transport == .udp
  }

  /// Ends flows until this many, and this much state, are gone. Those of least worth go first, so
  /// that a flood of them never costs a handshake in progress.
  private func evict(flows: Int, bytes: Int, from table: inout FlowTable, at clock: Flow.Clock) {
    guard flows > 0 || bytes > 0 else { return }
    var ranked: [(worth: Flow.Worth, lastPacket: Int, index: Int, state: Int)] = []
    table.visitAll { index, flow in
      if flow.isLasting {
        ranked.append((flow.worth, flow.lastSeen.packets, index, flow.measure().state))
      }
    }
    var excess = (flows: flows, bytes: bytes)
    var isChosen = [Bool](repeating: false, count: table.flows.count)
    for (_, _, index, state) in ranked.sorted(by: <) {
      guard excess.flows > 0 || (excess.bytes > 0 && state > 0) else { continue }
      excess = (excess.flows - 1, excess.bytes - state)
      isChosen[index] = true
    }
    var choices = isChosen.makeIterator()
    table.removeAll { flow in
      guard choices.next() == true else { return false }
      flow.finish(at: clock, early: true, into: consumer)
      return true
    }
  }

  /// Large buffers are given up before small ones, and of each the longest quiet first.
  private mutating func trimBuffers(in table: inout FlowTable, at clock: Flow.Clock) {
    var holders: [(turn: Int, lastPacket: Int, index: Int, bytes: Int)] = []
    var state = 0
    table.visitAll { index, flow in
      let size = flow.measure()
      if flow.isLasting { state += size.state }
      guard size.held > 0 else { return }
      let turn = size.held > Self.smallBuffer ? 0 : 1
      holders.append((turn, flow.lastSeen.packets, index, size.held))
    }
    var total = holders.reduce(0) { $0 + $1.bytes }
    let target = limits.heldBytes / 4 * 3
    if total > target {
      for holder in holders.sorted(by: <) where total > target {
        total -= holder.bytes
        table.flows[holder.index].shed()
      }
    }
    allowance = limits.heldBytes - total
    // Flows may grow while no new one calls for a sweep.
    let before = table.flows.count
    evict(flows: 0, bytes: state - limits.stateBytes, from: &table, at: clock)
    sweepAt -= before - table.flows.count
  }
}
