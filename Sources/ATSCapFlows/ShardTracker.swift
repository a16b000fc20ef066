import ATSCapCaptureFile
import ATSCapFacts
import ATSCapWire

/// Follows the flows of one shard: finds each packet's flow, or opens it.
struct ShardTracker {
  /// What the headers say of a TCP segment or a UDP datagram.
  struct Envelope {
    let source: Endpoint
    let destination: Endpoint
    let owner: OwnerID
    let moment: Moment
    let clock: Flow.Clock
  }

  private let consumer: any FlowConsumer
  private var table = FlowTable()
  private var keeper: Housekeeper

  init(_ shard: Shard, consumer: any FlowConsumer, limits: FlowLimits) {
    self.consumer = consumer
    keeper = Housekeeper(limits: limits.divided(by: shard.count), shard: shard, consumer: consumer)
  }

  @inline(always)
  mutating func receive(_ segment: TCPSegment, in envelope: Envelope) {
    let (moment, clock) = (envelope.moment, envelope.clock)
    let (index, fromLower) = findFlow(.tcp, of: envelope)
    if segment.isSYN { receive(syn: segment, in: envelope, at: index, fromLower: fromLower) }
    let used = update(&table.flows[index]) { flow in
      let side = flow.side(fromLower: fromLower)
      if flow.closing.excludes(segment, from: side) {
        flow.restart(at: moment, clock: clock, consumer: consumer)
      }
      flow.touch(from: side, owner: envelope.owner, clock: clock)
      return flow.receive(segment, from: side, at: moment, consumer: consumer)
    }
    if segment.isFIN || segment.isRST { keeper.noteClosing(of: &table.flows[index]) }
    keeper.account(for: used, in: &table, at: clock)
  }

  @inline(always)
  mutating func receive(datagram: Reader, in envelope: Envelope) {
    let (index, fromLower) = findFlow(.udp, of: envelope)
    let used = update(&table.flows[index]) { flow in
      let side = flow.side(fromLower: fromLower)
      flow.touch(from: side, owner: envelope.owner, clock: envelope.clock)
      return flow.receive(datagram: datagram, from: side, at: envelope.moment, consumer: consumer)
    }
    keeper.account(for: used, in: &table, at: envelope.clock)
  }

  /// Ends the flows that are still open.
  mutating func finish(at clock: Flow.Clock) {
    table.removeAll { [consumer] flow in
      flow.finish(at: clock, into: consumer)
      return true
    }
  }

  /// Opens the flow if it is new.
  @inline(always)
  private mutating func findFlow(_ transport: Transport, of envelope: Envelope)
    -> (index: Int, fromLower: Bool)
  {
    let (source, destination) = (envelope.source, envelope.destination)
    let fromLower = FlowKey.isOrdered(source, destination)
    let key = FlowKey(
      transport, lower: fromLower ? source : destination, upper: fromLower ? destination : source)
    let index =
      table.index(of: key)
      ?? open(key, fromLower: fromLower, at: envelope.moment, clock: envelope.clock)
    return (index, fromLower)
  }

  private mutating func receive(
    syn: TCPSegment, in envelope: Envelope, at index: Int, fromLower: Bool
  ) {
    let (moment, clock) = (envelope.moment, envelope.clock)
    update(&table.flows[index]) { [consumer] flow in
      if flow.isSuperseded(by: syn, from: flow.side(fromLower: fromLower), clock: clock) {
        flow.restart(clientIsLower: fromLower, at: moment, clock: clock, consumer: consumer)
      }
      flow.learnRoles(from: syn, fromLower: fromLower)
    }
  }

  private mutating func open(
    _ key: FlowKey, fromLower: Bool, at moment: Moment, clock: Flow.Clock
  ) -> Int {
    keeper.makeRoom(in: &table, at: clock)
    // Until a SYN or the content says otherwise, port 443 serves, or else the lower port. UDP
    // between two high ports has nothing to go by but who spoke first.
    let (lower, upper) = (key.lower.port, key.upper.port)
    let isUnclear = lower == upper || (key.transport == .udp && min(lower, upper) >= 1024)
    let clientIsLower = isUnclear ? fromLower : upper == 443 || (lower != 443 && upper < lower)
    let index = table.append(
      Flow(key: key, clientIsLower: clientIsLower, start: moment, clock: clock))
    if keeper.hasEvicted(key) { table.flows[index].followsEviction = true }
    return index
  }
}

/// Changes a flow in several steps, with one array access for all of them.
@inline(always)
private func update<Outcome>(_ flow: inout Flow, _ body: (inout Flow) -> Outcome) -> Outcome {
  body(&flow)
}
