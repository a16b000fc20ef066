package import ATSCapCaptureFile
package import ATSCapFacts
package import ATSCapWire

/// Finds the packets of chosen flows in a second reading of their recording.
package struct FlowPicker {
  /// A packet that outlasts the call that lent it.
  package struct Copy {
    package let bytes: [UInt8]
    package let link: LinkType
    package let microseconds: UInt64
    package let missing: Int
    package let owner: OwnerID
  }

  private struct Datagram: Hashable {
    var source: IPAddress
    var destination: IPAddress
    var identifier: UInt32
  }

  /// Where each flow between two ports began, from the first chosen one on.
  private var starts: [FlowKey: [(moment: Moment, isChosen: Bool)]] = [:]
  private var fragments = FragmentTable()
  /// Only a whole packet shows its ports, so fragments wait for one another.
  private var waiting = RecentTable<Datagram, [Copy]>(limit: FragmentTable.packetLimit)

  package init() {}

  /// Takes every flow of the first reading, in the order in which they end.
  package mutating func note(_ flow: FlowFacts, isChosen: Bool) {
    let key = FlowKey(flow.transport, between: flow.client, flow.server)
    if isChosen || starts[key] != nil { starts[key, default: []].append((flow.start, isChosen)) }
  }

  /// The packet if it is of a chosen flow, or all the fragments that it completes. `wantsAnswer`
  /// is asked about each message from a DNS server.
  package mutating func pick(_ packet: Packet, part: Int32, wantsAnswer: (Reader) -> Bool) -> [Copy]
  {
    guard var payload = try? LinkLayer.ipPacket(in: packet),
      var ip = try? IPHeader(parsing: &payload, cut: packet.missing)
    else { return [] }
    let moment = Moment(part: part, frame: packet.frame)
    guard let fragment = ip.fragment else {
      return isWanted(payload, under: ip, at: moment, wantsAnswer) ? [Copy(packet)] : []
    }
    let datagram = Datagram(
      source: ip.source, destination: ip.destination, identifier: fragment.identifier)
    let copies = (waiting[datagram] ?? []).suffix(FragmentTable.fragmentsPerPacket) + [Copy(packet)]
    guard let whole = fragments.add(payload, of: ip, fragment, seconds: packet.time?.seconds ?? 0)
    else {
      waiting[datagram] = Array(copies)
      return []
    }
    waiting[datagram] = []
    (ip.protocolNumber, ip.fragment) = (whole.protocolNumber, nil)
    let contents = whole.payload
    var joined = Reader(contents)
    guard (try? ip.skipExtensionHeaders(in: &joined)) != nil else { return [] }
    return isWanted(joined, under: ip, at: moment, wantsAnswer) ? Array(copies) : []
  }

  private func isWanted(
    _ payload: Reader, under ip: IPHeader, at moment: Moment, _ wantsAnswer: (Reader) -> Bool
  ) -> Bool {
    var ports = payload
    guard ip.protocolNumber == 6 || ip.protocolNumber == 17, let from = try? ports.u16(),
      let to = try? ports.u16()
    else { return false }
    let transport: Transport = ip.protocolNumber == 6 ? .tcp : .udp
    if transport == .udp, from == 53, wantsAnswer(payload.dropFirst(8)) { return true }
    let key = FlowKey(
      transport, between: Endpoint(address: ip.source, port: from),
      Endpoint(address: ip.destination, port: to))
    return starts[key]?.last { !moment.precedes($0.moment) }?.isChosen ?? false
  }
}

extension FlowPicker.Copy {
  fileprivate init(_ packet: Packet) {
    self.init(
      bytes: [UInt8](packet.bytes), link: packet.link,
      microseconds: UInt64(clamping: (packet.time?.seconds ?? 0) * 1_000_000 + packet.microseconds),
      missing: packet.missing, owner: packet.owner)
  }
}

extension FlowKey {
  fileprivate init(_ transport: Transport, between one: Endpoint, _ other: Endpoint) {
    let isOrdered = Self.isOrdered(one, other)
    self.init(transport, lower: isOrdered ? one : other, upper: isOrdered ? other : one)
  }
}
