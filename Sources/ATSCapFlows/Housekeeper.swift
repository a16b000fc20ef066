import ATSCapFacts

/// Ends the flows that are over, and enforces the `FlowLimits`.
struct Housekeeper {
  /// A handshake or a request's head fits in this, so larger buffers are given up first.
  private static let smallBuffer = 1 << 16
  /// Beyond this many remembered flows, one that might lose something warns at once.
  private static let evictedLimit = 16_384

  private let limits: FlowLimits
  private let shard: Shard
  private let consumer: any FlowConsumer
  private var sweepAt: Int
  private var previousSweep = 0
  /// How many more bytes may be taken in before the buffers could be over their limit.
  private var allowance: Int
  /// The state of the flows that have closed since the last sweep.
  private var closedState = 0
  /// Flows that were ended to make room, without a warning. Most never send again; one that does is
  /// then marked as having reached a limit.
  private var evicted: Set<FlowKey> = []

  init(limits: FlowLimits, shard: Shard, consumer: any FlowConsumer) {
    self.shard = shard
    self.limits = limits
    self.consumer = consumer
    sweepAt = limits.sweepInterval
    allowance = limits.heldBytes
  }

  /// Called before each new flow.
  mutating func makeRoom(in table: inout FlowTable, at clock: Flow.Clock) {
    guard table.flows.count >= sweepAt || closedState > limits.stateBytes / 4 else { return }
    var (lasting, state) = (0, 0)
    table.removeAll { flow in
      guard isOver(&flow, at: clock) else {
        if flow.isLasting { (lasting, state) = (lasting + 1, state + flow.measure().state) }
        return false
      }
      flow.finish(at: clock, into: consumer)
      return true
    }
    evict(
      flows: lasting - limits.openFlows, bytes: state - limits.stateBytes, from: &table, at: clock)
    (previousSweep, closedState) = (clock.packets, 0)
    sweepAt = table.flows.count + max(limits.sweepInterval, min(lasting, table.flows.count) / 8)
  }

  /// Called after each packet, with how many of its bytes may have been kept.
  @inline(always)
  mutating func account(for bytes: Int, in table: inout FlowTable, at clock: Flow.Clock) {
    guard bytes > 0 else { return }
    allowance &-= bytes &+ TCPStream.segmentOverhead
    if allowance < 0 { trimBuffers(in: &table, at: clock) }
  }

  mutating func noteClosing(of flow: inout Flow) {
    guard flow.isClosed else { return }
    flow.finishAnalyzerIfWhole()
    closedState += flow.measure().state
  }

  func hasEvicted(_ key: FlowKey) -> Bool { evicted.contains(key) }

  @inline(always)
  private func isIdle(since lastSeen: Flow.Clock, at clock: Flow.Clock) -> Bool {
    clock.seconds - lastSeen.seconds > limits.idleSeconds
  }

  /// `flow` is `inout` only to spare a copy.
  @inline(always)
  private func isOver(_ flow: inout Flow, at clock: Flow.Clock) -> Bool {
    let isIdle = isIdle(since: flow.lastSeen, at: clock)
    // Dropping a lone SYN loses nothing: a connection is read just as well without it.
    guard flow.isLasting else { return isIdle || flow.lastSeen.packets < previousSweep }
    guard isIdle else { return false }
    switch flow.worth {
    case .restingDatagrams, .resting: return true
    // TCP is kept, since a push connection or a WebSocket may go on after hours. A QUIC handshake
    // does not.
    case .spent, .live: return flow.key.transport == .udp
    }
  }

  /// Ends flows until this many, and this much state, are gone. Those of least worth go first, so
  /// that a flood of them never costs a handshake in progress.
  private mutating func evict(
    flows: Int, bytes: Int, from table: inout FlowTable, at clock: Flow.Clock
  ) {
    guard flows > 0 || bytes > 0 else { return }
    shard.noteLimitReached()
    var ranked: [(worth: Flow.Worth, lastPacket: Int, index: Int, state: Int)] = []
    table.visitAll { index, flow in
      if flow.isLasting {
        ranked.append((flow.worth, flow.lastSeen.packets, index, flow.measure().state))
      }
    }
    var excess = (flows: flows, bytes: bytes)
    var chosen: [Int] = []
    for (_, _, index, state) in ranked.sorted(by: <) {
      guard excess.flows > 0 || (excess.bytes > 0 && state > 0) else { continue }
      excess = (excess.flows - 1, excess.bytes - state)
      chosen.append(index)
    }
    evict(chosen, from: &table, at: clock)
  }

  private mutating func evict(_ chosen: [Int], from table: inout FlowTable, at clock: Flow.Clock) {
    guard !chosen.isEmpty else { return }
    for index in chosen {
      let isLoss = noteEviction(of: table.flows[index], at: clock)
      table.flows[index].finish(at: clock, early: isLoss, into: consumer)
    }
    table.remove(at: chosen)
    sweepAt -= chosen.count
  }

  /// Returns whether the flow must say now that it reached a limit.
  @inline(always)
  private mutating func noteEviction(of flow: Flow, at clock: Flow.Clock) -> Bool {
    let worth = flow.worth
    guard worth == .spent || isIdle(since: flow.lastSeen, at: clock), flow.key.transport == .tcp,
      evicted.count < Self.evictedLimit
    else { return worth > .spent }
    evicted.insert(flow.key)
    return false
  }

  /// Frees buffers in this order: those of idle flows, large ones, small ones. Within each group,
  /// the flow that has been quiet longest goes first.
  private mutating func trimBuffers(in table: inout FlowTable, at clock: Flow.Clock) {
    var holders: [(turn: Turn, lastPacket: Int, index: Int, bytes: Int)] = []
    table.visitAll { index, flow in
      let bytes = flow.measure().held
      guard bytes > 0 else { return }
      let turn: Turn =
        isIdle(since: flow.lastSeen, at: clock) ? .idle : bytes > Self.smallBuffer ? .large : .small
      holders.append((turn, flow.lastSeen.packets, index, bytes))
    }
    var total = holders.reduce(0) { $0 + $1.bytes }
    let target = limits.heldBytes / 4 * 3
    if total > target {
      shard.noteLimitReached()
      holders.sort(by: <)
    }
    var idle: [Int] = []
    for holder in holders where total > target {
      total -= holder.bytes
      if holder.turn == .idle {
        idle.append(holder.index)
      } else {
        table.flows[holder.index].shed()
      }
    }
    allowance = limits.heldBytes - total
    evict(idle, from: &table, at: clock)
    // The state of open flows can grow without any new flow to trigger a sweep, so check it here
    // too.
    var state = 0
    table.visitAll { _, flow in
      if flow.isLasting { state += flow.measure().state }
    }
    evict(flows: 0, bytes: state - limits.stateBytes, from: &table, at: clock)
  }

  private enum Turn: Comparable {
    case idle, large, small
  }
}
