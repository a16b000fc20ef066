import ATSCapFacts
import ATSCapWire

/// A pcapng file (draft-ietf-opsawg-pcapng), with the blocks and options that Apple adds.
///
/// libpcap stops at a file's second link type, and drops process names and key logs.
struct PcapngReader {
  /// For interfaces, and for processes. A device has tens of one and hundreds of the other.
  private static let tableLimit = 1 << 18

  private let source: ByteSource
  private let owners: OwnerTable
  private(set) var summary: CaptureInput.Summary
  private var frame: Int
  private var interfaces: [Interface] = []
  /// Packets refer to processes by their place in this list, not by pid.
  private var processes: [String?] = []
  private var knownOwners: [UInt64: OwnerID] = [:]
  private var lastOwner = (key: UInt64.max, id: OwnerID.unknown)

  private struct Interface {
    var link: LinkType
    var snapLength: Int
    var ticksPerSecond: UInt64 = 1_000_000
    var offset = 0
    /// The total that its latest statistics gave.
    var droppedPackets = 0

    @inline(always) func microseconds(of ticks: UInt64) -> Int {
      let fraction = ticks % ticksPerSecond
      if ticksPerSecond == 1_000_000 { return Int(fraction) }
      return Int(
        ticksPerSecond.dividingFullWidth(fraction.multipliedFullWidth(by: 1_000_000)).quotient)
    }
  }

  init(source: ByteSource, owners: OwnerTable, addingTo summary: CaptureInput.Summary) {
    self.source = source
    self.owners = owners
    self.summary = summary
    frame = summary.packetCount
  }

  /// Returns why it stopped early, if it did.
  mutating func read(onSecrets: (Reader) -> Void, onPacket: (Packet) -> Void) -> String? {
    do throws(BlockStream.Damage) {
      try BlockStream(source: source).forEachBlock { type, body, order in
        do throws(WireError) {
          try read(block: type, body, order, onSecrets, onPacket)
        } catch {
          summary.damagedBlocks += 1
        }
      }
      return nil
    } catch {
      return switch error {
      case .cutShort: "it is cut short"
      case .badSection: "it is damaged (a section header has no byte-order mark)"
      case .badLength(let length) where length > BlockStream.blockLimit:
        "a block claims \(length) bytes, and the limit is \(BlockStream.blockLimit >> 20) MiB"
      case .badLength: "it is damaged (a block's length is wrong)"
      }
    }
  }

  private mutating func read(
    block type: UInt32, _ body: Reader, _ order: ByteOrder, _ onSecrets: (Reader) -> Void,
    _ onPacket: (Packet) -> Void
  ) throws(WireError) {
    var input = body
    switch type {
    case 6: try readPacket(input, order, isObsolete: false, onPacket)
    case 2: try readPacket(input, order, isObsolete: true, onPacket)
    case 3: try readSimplePacket(input, order, onPacket)
    case 1: try readInterface(input, order)
    case BlockStream.sectionHeader: readSection(input, order)
    case 0x8000_0001: try readProcess(input, order)
    case 10:
      let isKeyLog = try input.u32(order) == 0x544C_534B
      let length = Int(try input.u32(order))
      if isKeyLog { onSecrets(try input.take(length)) }
    // Wireshark gives journal entries and custom blocks a frame number.
    case 9, 0xBAD, 0x4000_0BAD: frame += 1
    case 5: try readStatistics(input, order)
    // Names, other buses, Hone's and Sysdig's events, and blocks for local use such as Apple's.
    case 4, 7, 8, 0x101, 0x102, 0x201...0x2FF, 0x8000_0000...: break
    default: summary.unknownBlocks += 1
    }
  }

  private mutating func readSection(_ body: Reader, _ order: ByteOrder) {
    interfaces = []
    processes = []
    knownOwners = [:]
    lastOwner = (.max, .unknown)
    var (hardware, system) = ("", "")
    Self.forEachOption(in: body.dropFirst(16), order) { code, value in
      if code == 1, value.hasPrefix("target="), summary.probeComments.count <= ProbeTarget.limit {
        summary.probeComments.append(value.text)
      }
      if code == 2 { hardware = value.textBeforeNUL }
      if code == 3 { system = value.textBeforeNUL }
    }
    summary.deviceOS = summary.deviceOS ?? DeviceOS.name(hardware: hardware, system: system)
  }

  private mutating func readInterface(_ body: Reader, _ order: ByteOrder) throws(WireError) {
    var input = body
    let link = LinkType(rawValue: try input.u16(order))
    try input.skip(2)
    var interface = Interface(link: link, snapLength: Int(try input.u32(order)))
    Self.forEachOption(in: input, order) { code, option in
      var value = option
      if code == 9, let resolution = value[0] {
        let exponent = Int(resolution & 0x7F)
        interface.ticksPerSecond =
          resolution & 0x80 != 0
          ? 1 << min(exponent, 63) : (0..<min(exponent, 19)).reduce(1) { ticks, _ in ticks * 10 }
      } else if code == 14, let offset = try? value.u64(order) {
        interface.offset = Int(truncatingIfNeeded: offset)
      } else if code == 12, value.hasPrefix("iOS ") || value.hasPrefix("iPadOS ") {
        summary.deviceOS = value.textBeforeNUL
      }
    }
    guard interfaces.count < Self.tableLimit else { throw .invalid }
    interfaces.append(interface)
  }

  /// `isb_ifdrop` and `isb_osdrop` count, from the start, the packets that were not recorded.
  private mutating func readStatistics(_ body: Reader, _ order: ByteOrder) throws(WireError) {
    var input = body
    let index = Int(try input.u32(order))
    guard index < interfaces.count else { return }
    var total = 0
    Self.forEachOption(in: input.dropFirst(8), order) { code, option in
      var value = option
      // Some writers put all ones for a count that they do not know.
      guard code == 5 || code == 7, let count = try? value.u64(order), count < UInt32.max
      else { return }
      total += Int(count)
    }
    summary.droppedPackets.increase(by: max(0, total - interfaces[index].droppedPackets))
    interfaces[index].droppedPackets = total
  }

  private mutating func readProcess(_ body: Reader, _ order: ByteOrder) throws(WireError) {
    var name: String?
    Self.forEachOption(in: body.dropFirst(4), order) { code, value in
      if code == 2 { name = value.prefix(255).textBeforeNUL }
    }
    guard processes.count < Self.tableLimit else { throw .invalid }
    processes.append(name)
  }

  private mutating func readPacket(
    _ body: Reader, _ order: ByteOrder, isObsolete: Bool, _ onPacket: (Packet) -> Void
  ) throws(WireError) {
    frame += 1
    var input = body
    var number = try input.take(4)
    let index = isObsolete ? Int(try number.u16(order)) : Int(try number.u32(order))
    guard index < interfaces.count else { throw .invalid }
    let interface = interfaces[index]
    let ticks = UInt64(try input.u32(order)) << 32 | UInt64(try input.u32(order))
    let length = Int(try input.u32(order))
    let originalLength = Int(try input.u32(order))
    var packet = Packet(
      try input.take(length), originalLength: originalLength, link: interface.link, frame: frame,
      seconds: Int(clamping: ticks / interface.ticksPerSecond) &+ interface.offset,
      microseconds: interface.microseconds(of: ticks))
    let options = input.dropFirst(-length & 3)
    if !options.isEmpty { packet.owner = owner(in: options, order) }
    deliver(packet, onPacket)
  }

  private mutating func readSimplePacket(
    _ body: Reader, _ order: ByteOrder, _ onPacket: (Packet) -> Void
  ) throws(WireError) {
    frame += 1
    var input = body
    guard let interface = interfaces.first else { throw .invalid }
    let length = Int(try input.u32(order))
    let bytes = input.prefix(interface.snapLength == 0 ? length : min(length, interface.snapLength))
    let packet = Packet(
      bytes, originalLength: length, link: interface.link, frame: frame, seconds: 0)
    deliver(packet, onPacket)
  }

  private mutating func deliver(_ packet: Packet, _ onPacket: (Packet) -> Void) {
    summary.packetCount += 1
    packet.deliver(owners: owners, to: onPacket)
  }

  private mutating func owner(in options: Reader, _ order: ByteOrder) -> OwnerID {
    var (process, effective) = (UInt32.max, UInt32.max)
    var commented = OwnerID.unknown
    Self.forEachOption(in: options, order) { [owners] code, option in
      var value = option
      if code == 0x8001 { process = (try? value.u32(order)) ?? .max }
      if code == 0x8003 { effective = (try? value.u32(order)) ?? .max }
      if code == 1, commented == .unknown {
        commented = owners.id(labelled: option) { PacketComment.names(in: option) }
      }
    }
    let key = UInt64(process) << 32 | UInt64(effective)
    if key == .max { return commented }
    if key != lastOwner.key {
      let id = knownOwners[key] ?? owners.id(process: name(process), effective: name(effective))
      if knownOwners.count < Self.tableLimit { knownOwners[key] = id }
      lastOwner = (key, id)
    }
    return lastOwner.id
  }

  private func name(_ index: UInt32) -> String? {
    Int(index) < processes.count ? processes[Int(index)] : nil
  }

  private static func forEachOption(
    in options: Reader, _ order: ByteOrder, _ visit: (UInt16, Reader) -> Void
  ) {
    var input = options
    while let code = try? input.u16(order), code != 0, let length = try? input.u16(order),
      let value = try? input.take(Int(length))
    {
      visit(code, value)
      input = input.dropFirst(-Int(length) & 3)
    }
  }
}
