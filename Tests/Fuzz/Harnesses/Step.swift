import ATSCapCaptureFile
import ATSCapFacts
import ATSCapFlows
import ATSCapWire

/// One turn of a conversation. An input is a run of them: a control byte, two of length, the bytes.
struct Step {
  static let sealed: UInt8 = 0x02

  var control: UInt8
  var bytes: [UInt8]

  var sender: Side { control & 0x01 == 0 ? .client : .server }
  /// In a stream: the capture lacks these bytes.
  var isLost: Bool { control & 0x06 == 0x06 }
  /// In a stream: it was caught after its SYN.
  var isAdrift: Bool { control & 0x08 != 0 }

  /// No mutation survives an authentication tag, so QUIC's frames are sealed on the way in.
  var datagram: [UInt8] {
    guard control & Self.sealed != 0 else { return bytes }
    var sealer = QUICSealer(version: control & 0x04 == 0 ? 1 : QUICSealer.version2)
    sealer.connectionID[0] = control >> 4 & 3
    return control & 0x08 == 0
      ? sealer.initial(bytes, from: sender) : sealer.handshake(bytes, from: sender)
  }

  var encoded: [UInt8] {
    let kept = bytes.prefix(0xFFFF)
    return [control] + bigEndian(kept.count, size: 2) + kept
  }

  static func parse(_ script: [UInt8]) -> [Step] {
    var input = Reader(script)
    var steps: [Step] = []
    while let control = try? input.u8(), let length = try? input.u16() {
      steps.append(Step(control: control, bytes: [UInt8](input.take(upTo: Int(length)))))
    }
    return steps
  }
}

/// Wraps payloads in IPv4, and hands them to a tracker.
struct Link {
  let port: UInt16
  private var frame = 0
  private var sent = Sided(both: 0)

  init(port: UInt16) {
    self.port = port
  }

  mutating func send(_ step: Step, to tracker: inout FlowTracker) {
    if frame == 0, !step.isAdrift {
      send([], at: -1, flags: 0x02, from: .client, to: &tracker)
      send([], at: -1, flags: 0x12, from: .server, to: &tracker)
    }
    send(
      step.isLost ? [] : step.bytes, missing: step.isLost ? step.bytes.count : 0,
      at: sent[step.sender], flags: 0x10, from: step.sender, to: &tracker)
    sent[step.sender] += step.bytes.count
  }

  mutating func send(
    _ payload: [UInt8], missing: Int = 0, at sequence: Int, flags: UInt8, from side: Side,
    to tracker: inout FlowTracker
  ) {
    let header = bigEndian(sequence, size: 4) + [0, 0, 0, 0, 0x50, flags, 0, 0, 0, 0, 0, 0]
    send(protocol: 6, header + payload, missing: missing, from: side, to: &tracker)
  }

  mutating func send(datagram: [UInt8], from side: Side, to tracker: inout FlowTracker) {
    let header = bigEndian(8 + datagram.count, size: 2) + [0, 0]
    send(protocol: 17, header + datagram, missing: 0, from: side, to: &tracker)
  }

  private mutating func send(
    protocol number: UInt8, _ afterPorts: [UInt8], missing: Int, from side: Side,
    to tracker: inout FlowTracker
  ) {
    let addresses = Sided<[UInt8]>(client: [192, 0, 2, 1], server: [192, 0, 2, 2])
    let ports = Sided(client: bigEndian(50_000, size: 2), server: bigEndian(Int(port), size: 2))
    // A length of zero, as segmentation offload leaves it, stands for the rest of the frame.
    var packet: [UInt8] = [0x45, 0, 0, 0, 0, 0, 0, 0, 64, number, 0, 0]
    for part in [addresses[side], addresses[side.peer], ports[side], ports[side.peer], afterPorts] {
      packet += part
    }
    frame += 1
    tracker.receive(
      Packet(
        Reader(packet), originalLength: packet.count + missing, link: .raw, frame: frame,
        seconds: 1_767_225_600))
  }
}

func bigEndian(_ value: Int, size: Int) -> [UInt8] {
  (0..<size).reversed().map { UInt8(truncatingIfNeeded: value >> (8 * $0)) }
}
