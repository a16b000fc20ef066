package import ATSCapCaptureFile
package import ATSCapFacts
import ATSCapWire

/// Turns the packets of one recording into flows.
package struct FlowTracker {
  /// Packets that led to no flow, and might have.
  package struct Losses: Equatable, Sendable {
    package var malformed = 0
    package var encryptedWiFi = 0
    /// In tunnels such as GRE, IP in IP and ESP, which are not opened.
    package var tunnelled = 0
    /// Of packets that never became whole.
    package var fragments = 0
    /// By link type.
    package var unknownLinks: [UInt16: Int] = [:]

    package init() {}
  }

  /// Which file of the recording is being read.
  package var part: Int32 = 0

  private let consumer: any FlowConsumer
  private let filter: PacketFilter?
  private let devices: [AddressRange]
  private let shard: Shard
  private var table = FlowTable()
  private var keeper: Housekeeper
  private var fragments = FragmentTable()
  private var clock = Flow.Clock()
  private var losses = Losses()

  /// With `devices`, only packets to or from those addresses count.
  package init(
    consumer: any FlowConsumer, filter: PacketFilter? = nil, devices: [AddressRange] = [],
    limits: FlowLimits = FlowLimits(), shard: Shard = .whole
  ) {
    self.consumer = consumer
    self.filter = filter
    self.devices = devices
    self.shard = shard
    keeper = Housekeeper(limits: limits.divided(by: shard.count), shard: shard, consumer: consumer)
  }

  package mutating func receive(_ packet: Packet) {
    clock.packets &+= 1
    if let time = packet.time { clock.seconds = time.seconds }
    do throws(DecodeFailure) {
      var bytes = try LinkLayer.ipPacket(in: packet)
      if let filter, !filter.accepts(packet, holding: bytes) { return }
      guard let ip = try? IPHeader(parsing: &bytes, cut: packet.missing) else { throw .malformed }
      guard devices.isEmpty || involvesDevice(ip.source, ip.destination) else { return }
      let moment = Moment(part: part, frame: packet.frame, time: packet.time)
      if let fragment = ip.fragment {
        try receive(fragment, bytes, of: ip, owner: packet.owner, at: moment)
      } else {
        try receive(bytes, under: ip, owner: packet.owner, at: moment)
      }
    } catch {
      switch error {
      case .irrelevant: break
      case .malformed: losses.malformed += 1
      case .unknownLink: losses.unknownLinks[packet.link.rawValue, default: 0] += 1
      case .encryptedWiFi: losses.encryptedWiFi += 1
      case .tunnelled: losses.tunnelled += 1
      }
    }
  }

  /// The losses since this was last asked.
  package mutating func takeLosses() -> Losses {
    defer { losses = Losses() }
    return losses
  }

  /// Ends the flows that are still open, and returns the losses that were not yet taken.
  package mutating func finish() -> Losses {
    table.removeAll { [clock, consumer] flow in
      flow.finish(at: clock, into: consumer)
      return true
    }
    losses.fragments = fragments.unusedCount
    return losses
  }

  private func involvesDevice(_ source: IPAddress, _ destination: IPAddress) -> Bool {
    devices.contains { $0.contains(source) || $0.contains(destination) }
  }

  @inline(never)
  private mutating func receive(
    _ fragment: IPHeader.Fragment, _ bytes: Reader, of ip: IPHeader, owner: OwnerID,
    at moment: Moment
  ) throws(DecodeFailure) {
    guard let whole = fragments.add(bytes, of: ip, fragment, seconds: clock.seconds) else { return }
    var joined = ip
    (joined.protocolNumber, joined.missing, joined.fragment) = (
      whole.protocolNumber, whole.missing, nil
    )
    let contents = whole.payload
    var payload = Reader(contents)
    guard (try? joined.skipExtensionHeaders(in: &payload)) != nil, joined.fragment == nil else {
      throw .malformed
    }
    try receive(payload, under: joined, owner: owner, at: moment)
  }

  @inline(always)
  private mutating func receive(
    _ payload: Reader, under ip: IPHeader, owner: OwnerID, at moment: Moment
  ) throws(DecodeFailure) {
    switch ip.protocolNumber {
    case 6, 17: break
    // IP in IP, GRE, ESP, EtherIP, IPComp, L2TP, MPLS and Ethernet.
    case 4, 41, 47, 50, 97, 108, 115, 137, 143: throw .tunnelled
    default: throw .irrelevant
    }
    guard let ports = try? payload.field(UInt32.self, at: 0) else { throw .malformed }
    let source = Endpoint(address: ip.source, port: UInt16(truncatingIfNeeded: ports >> 16))
    let destination = Endpoint(address: ip.destination, port: UInt16(truncatingIfNeeded: ports))
    let used: Int
    // Each shard checks every header, so that any one of them has the count of losses.
    if ip.protocolNumber == 6 {
      guard let segment = try? TCPSegment(parsing: payload, missing: ip.missing)
      else { throw .malformed }
      guard shard.follows(source.port, destination.port) else { return }
      let (index, fromLower) = findFlow(.tcp, from: source, to: destination, at: moment)
      if segment.isSYN { receive(syn: segment, at: index, fromLower: fromLower, moment: moment) }
      used = update(&table.flows[index]) { [clock, consumer] flow in
        let side = flow.side(fromLower: fromLower)
        if flow.closing.excludes(segment, from: side) {
          flow.restart(at: moment, clock: clock, consumer: consumer)
        }
        flow.touch(from: side, owner: owner, clock: clock)
        return flow.receive(segment, from: side, at: moment, consumer: consumer)
      }
      if segment.isFIN || segment.isRST { keeper.noteClosing(of: &table.flows[index]) }
    } else {
      guard payload.count >= 8 else { throw .malformed }
      guard shard.follows(source.port, destination.port) else { return }
      let (index, fromLower) = findFlow(.udp, from: source, to: destination, at: moment)
      let datagram = payload.dropFirst(8)
      used = update(&table.flows[index]) { [clock, consumer] flow in
        let side = flow.side(fromLower: fromLower)
        flow.touch(from: side, owner: owner, clock: clock)
        return flow.receive(datagram: datagram, from: side, at: moment, consumer: consumer)
      }
    }
    keeper.account(for: used, in: &table, at: clock)
  }

  /// Opens the flow if it is new.
  @inline(always)
  private mutating func findFlow(
    _ transport: Transport, from source: Endpoint, to destination: Endpoint, at moment: Moment
  ) -> (index: Int, fromLower: Bool) {
    let fromLower = FlowKey.isOrdered(source, destination)
    let key = FlowKey(
      transport, lower: fromLower ? source : destination, upper: fromLower ? destination : source)
    return (table.index(of: key) ?? open(key, fromLower: fromLower, at: moment), fromLower)
  }

  private mutating func receive(syn: TCPSegment, at index: Int, fromLower: Bool, moment: Moment) {
    update(&table.flows[index]) { [clock, consumer] flow in
      if flow.isSuperseded(by: syn, from: flow.side(fromLower: fromLower), clock: clock) {
        flow.restart(clientIsLower: fromLower, at: moment, clock: clock, consumer: consumer)
      }
      flow.learnRoles(from: syn, fromLower: fromLower)
    }
  }

  private mutating func open(_ key: FlowKey, fromLower: Bool, at moment: Moment) -> Int {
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
