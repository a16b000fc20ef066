import ATSCapAnalyzers
import ATSCapCaptureFile
import ATSCapCryptography
import ATSCapFacts
import ATSCapFlows
import ATSCapLeaks
import ATSCapWire

/// Packets as a file: `scratch.write("run.pcapng", TestCapture(first, second).pcapng())`.
struct TestCapture {
  var packets: [TestPacket]

  init(_ packets: [TestPacket]) {
    self.packets = packets
  }

  init(_ conversations: Conversation...) {
    packets = conversations.flatMap(\.packets)
  }

  /// The same packets, recorded at another time.
  func at(seconds: Int) -> Self {
    var moved = self
    for index in packets.indices { moved.packets[index].seconds = seconds }
    return moved
  }

  /// Classic pcap, which names no processes. `frame` puts a header of that link type on each packet.
  func pcap(
    link: Int = 101, snapLength: Int = 262_144, order: ByteOrder = .little,
    frame: (TestPacket) -> [UInt8] = \.ip
  ) -> [UInt8] {
    func words(_ values: Int...) -> [UInt8] { values.flatMap { [UInt8].u32($0, order) } }
    var file = [UInt8].joining(
      words(0xA1B2_C3D4), .u16(2, order), .u16(4, order), words(0, 0, snapLength, link))
    for packet in packets {
      let bytes = frame(packet)
      file += words(packet.seconds, 0, min(bytes.count, snapLength), bytes.count)
      file += bytes.prefix(snapLength)
    }
    return file
  }

  /// As Apple's tcpdump writes it, with a block for each process. `os` is such as `iOS 18.6`.
  func pcapng(os: String? = nil, keyLog: String? = nil) -> [UInt8] {
    var file = PcapngWriter()
    file.section()
    file.interface(link: 101, options: os.map { [12: .text($0)] } ?? [:])
    if let keyLog { file.secrets(keyLog) }
    var processes: [String] = []
    func index(of name: String) -> [UInt8] {
      if !processes.contains(name) {
        file.process(name, pid: 500 + processes.count)
        processes.append(name)
      }
      return .u32(processes.firstIndex(of: name) ?? 0, .little)
    }
    for packet in packets {
      var options: [UInt16: [UInt8]] = [:]
      options[0x8001] = packet.process.map(index)
      options[0x8003] = packet.effective.map(index)
      file.packet(packet.ip, ticks: packet.seconds * 1_000_000, options: options)
    }
    return file.bytes
  }

  func flows(keyLog: String = "", limits: FlowLimits = FlowLimits()) throws -> [FlowFacts] {
    try CaptureReading(pcapng(), keyLog: keyLog, limits: limits).flows
  }
}

/// A pcapng file, block by block.
struct PcapngWriter {
  typealias Options = [UInt16: [UInt8]]

  var bytes: [UInt8] = []
  var order = ByteOrder.little

  mutating func section(options: Options = [:]) {
    let body = [UInt8].joining(word(0x1A2B_3C4D), .u16(1, order), [0, 0], .filler(8, 0xFF))
    block(0x0A0D_0D0A, body, options: options)
  }

  mutating func interface(link: Int, snapLength: Int = 0, options: Options = [:]) {
    block(1, .joining(.u16(link, order), [0, 0], word(snapLength)), options: options)
  }

  mutating func process(_ name: String, pid: Int) {
    block(0x8000_0001, word(pid), options: [2: .text(name)])
  }

  mutating func secrets(_ keyLog: String) {
    block(10, .joining(word(0x544C_534B), word(keyLog.utf8.count), .text(keyLog)))
  }

  mutating func packet(
    _ frame: [UInt8], interface: Int = 0, ticks: Int = 1_767_225_600_000_000, options: Options = [:]
  ) {
    let header = [interface, ticks >> 32, ticks, frame.count, frame.count].flatMap(word)
    block(6, header + frame, options: options)
  }

  mutating func block(_ type: Int, _ body: [UInt8], options: Options = [:]) {
    var content = body.padded(to: 4)
    for (code, value) in options.sorted(by: { $0.key < $1.key }) {
      content += .joining(.u16(code, order), .u16(value.count, order), value.padded(to: 4))
    }
    if !options.isEmpty { content += word(0) }
    bytes += .joining(word(type), word(content.count + 12), content, word(content.count + 12))
  }

  private func word(_ value: Int) -> [UInt8] { .u32(value, order) }
}

/// What the packet pipeline makes of a pcap or pcapng file, before any policy.
struct CaptureReading {
  private static let scanner = LeakScanner(knownValues: [:])

  /// In the order of their first packets.
  let flows: [FlowFacts]
  let summary: CaptureInput.Summary
  let losses: FlowTracker.Losses

  init(_ file: [UInt8], keyLog: String = "", limits: FlowLimits = FlowLimits()) throws {
    let scratch = try Scratch()
    defer { withExtendedLifetime(scratch) {} }
    try self.init(path: scratch.write("capture", file), keyLog: keyLog, limits: limits)
  }

  init(path: String, keyLog: String = "", limits: FlowLimits = FlowLimits()) throws {
    var found: [FlowFacts] = []
    let settings = FlowReader.Settings(
      trust: TrustStore(consultsLocalStore: false), scanner: Self.scanner,
      keyLog: KeyLog(), keepsRequests: true)
    let reader = FlowReader(settings) { found.append($0) }
    let secrets = [UInt8].text(keyLog)
    reader.add(secrets: Reader(secrets))
    var tracker = FlowTracker(consumer: reader, limits: limits)
    summary = try CaptureInput(path: path)
      .readPackets(owners: reader.owners, onSecrets: reader.add(secrets:)) { tracker.receive($0) }
    losses = tracker.finish()
    flows = found.sorted { $0.start.precedes($1.start) }
  }
}
