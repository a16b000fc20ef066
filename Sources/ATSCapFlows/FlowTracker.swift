package import ATSCapCaptureFile
package import ATSCapFacts
import ATSCapWire

/// Decodes the packets of one recording, and hands each to the shard that follows its flow.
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

  private let filter: PacketFilter?
  private let devices: [AddressRange]
  private let routes: Shard.Routes
  private var shards: [ShardTracker]
  private var fragments = FragmentTable()
  private var clock = Flow.Clock()
  private var losses = Losses()

  /// Follows `shards`, which are neighbours, and decodes each packet once for all of them. With
  /// `devices`, only packets to or from those addresses count.
  package init(
    _ shards: [(shard: Shard, consumer: any FlowConsumer)], filter: PacketFilter? = nil,
    devices: [AddressRange] = [], limits: FlowLimits = FlowLimits()
  ) {
    self.filter = filter
    self.devices = devices
    routes = Shard.Routes(to: shards.map(\.shard))
    self.shards = shards.map { ShardTracker($0.shard, consumer: $0.consumer, limits: limits) }
  }

  package init(consumer: any FlowConsumer, limits: FlowLimits = FlowLimits()) {
    self.init([(.whole, consumer)], limits: limits)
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
    for index in shards.indices { shards[index].finish(at: clock) }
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
    let envelope = ShardTracker.Envelope(
      source: source, destination: destination, owner: owner, moment: moment, clock: clock)
    // Every header is checked, whoever follows its flow, so that any tracker has the count of losses.
    if ip.protocolNumber == 6 {
      guard let segment = try? TCPSegment(parsing: payload, missing: ip.missing)
      else { throw .malformed }
      for index in routes.followers(of: source.port, destination.port) {
        shards[index].receive(segment, in: envelope)
      }
    } else {
      guard payload.count >= 8 else { throw .malformed }
      for index in routes.followers(of: source.port, destination.port) {
        shards[index].receive(datagram: payload.dropFirst(8), in: envelope)
      }
    }
  }
}
