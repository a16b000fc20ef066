import ATSCapFacts
import ATSCapWire

/// Seals arbitrary bytes into the streams of an HTTP/3 connection whose keys are known.
enum HTTP3Script {
  /// SETTINGS from each side, an entry for the table, and a request and a response that use it.
  static let seeds: [[UInt8]] = {
    let request = "01 06 0200 d4 c1 80 ee  00 07 7b2261223a317d"
    let streams: [(control: UInt8, digits: String)] = [
      (0x10, "00 0403 015000"), (0x19, "00 0403 015000"), (0x30, "02 3fe11f c0 01 61"),
      (0x04, request), (0x05, "01 03 0000 d9  00 02 6869"), (0x24, "01 04 0000 d1 c1"),
      (0x02, "04 08 00 00  18 01 00 01 aa 00000000000000000000000000000000  1d 00 00"),
    ]
    return [streams, streams.reversed()].map { order in
      order.flatMap { Step(control: $0.control, bytes: bytes($0.digits)).encoded }
    }
  }()

  /// A step's control byte gives its sender (0x01), whether it is bare frames (0x02) or ends its
  /// stream (0x04), and the stream's ID (the other bits).
  static func datagrams(_ script: [UInt8]) -> [(bytes: [UInt8], sender: Side)] {
    let sealer = QUICSealer()
    var datagrams = [(clientHello, Side.client), (serverHello, .server)].map {
      (bytes: sealer.initial(QUICSealer.crypto($0), from: $1), sender: $1)
    }
    var sent = Sided(both: [Int: Int]())
    for step in Step.parse(script) {
      let id = Int(step.control >> 3)
      let offset = sent[step.sender][id] ?? 0
      sent[step.sender][id] = offset + step.bytes.count
      let frames =
        step.control & 0x02 != 0
        ? step.bytes
        : QUICSealer.stream(id, step.bytes, at: offset, isLast: step.control & 0x04 != 0)
      datagrams.append((sealer.data(frames), step.sender))
    }
    return datagrams
  }

  private static let random = String(repeating: "11", count: 32)
  private static let clientHello = bytes(
    "01 000034 0303 \(random) 00 0002 1301 0100 0009 0010 0005 0003 02 6833")
  private static let serverHello = bytes("02 00002e 0303 \(random) 00 1301 00 0006 002b 0002 0304")

  private static func bytes(_ digits: String) -> [UInt8] {
    let bare = digits.utf8.filter { !$0.isASCIISpace }
    return Reader(bare).hexDecoded() ?? []
  }
}
