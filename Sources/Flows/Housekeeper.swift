import Facts

/// Ends the flows that are over, and enforces the `FlowLimits`.
struct Housekeeper {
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
    var lasting = 0
    table.removeAll { flow in
      // Dropping a lone SYN loses nothing: a connection is read just as well without it.
      let isOver = flow.isClosed || !flow.hasPayload
      let isIdle = clock.seconds - flow.lastSeen.seconds > limits.idleSeconds
      guard isIdle || (isOver && flow.lastSeen.packets < previousSweep) else {
        if !isOver { lasting += 1 }
        return false
      }
      flow.finish(at: clock, into: consumer)
      return true
    }
    if lasting > limits.openFlows { evict(lasting - limits.openFlows, from: &table, at: clock) }
    previousSweep = clock.packets
    sweepAt = table.flows.count + max(limits.sweepInterval, min(lasting, limits.openFlows) / 4)
  }

  /// Called after each packet, with how many of its bytes may have been kept.
  @inline(always)
  mutating func account(for bytes: Int, in table: inout FlowTable) {
    guard bytes > 0 else { return }
    allowance &-= bytes &+ TCPStream.segmentOverhead
    if allowance < 0 { trimBuffers(in: &table) }
  }

  /// Spent flows go first, so that a flood of them never costs a handshake in progress.
  private func evict(_ count: Int, from table: inout FlowTable, at clock: Flow.Clock) {
    func rank(_ flow: Flow) -> Int { flow.lastSeen.packets + (flow.isSpent ? 0 : clock.packets) }
    let ranks = table.flows.lazy.filter { $0.hasPayload && !$0.isClosed }.map(rank).sorted()
    guard let highest = ranks.prefix(count).last else { return }
    table.removeAll { flow in
      guard flow.hasPayload, !flow.isClosed, rank(flow) <= highest else { return false }
      flow.finish(at: clock, early: true, into: consumer)
      return true
    }
  }

  /// The flows that have been quiet for longest give up first.
  private mutating func trimBuffers(in table: inout FlowTable) {
    var holders: [(lastPacket: Int, index: Int, bytes: Int)] = []
    for index in table.flows.indices {
      let bytes = table.flows[index].measureHeldBytes()
      if bytes > 0 { holders.append((table.flows[index].lastSeen.packets, index, bytes)) }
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
  }
}
