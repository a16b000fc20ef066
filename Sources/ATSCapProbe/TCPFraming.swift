import ATSCapFacts

/// Makes up the IP and TCP headers of one connection, which a socket does not show. The TCP checksum
/// is left zero, as in a capture on a machine whose network card fills it in.
struct TCPFraming {
  static let segmentSize = 16 << 10

  struct Flags: OptionSet {
    let rawValue: UInt8

    static let fin = Self(rawValue: 0x01)
    static let syn = Self(rawValue: 0x02)
    static let ack = Self(rawValue: 0x10)
  }

  private let ends: Sided<Endpoint>
  private var sequence = Sided<UInt32>(both: 0)

  init(clientPort: UInt16, server: Endpoint) {
    let address: IPAddress = server.address.v4 == nil ? .probeV6 : .probeV4
    ends = Sided(client: Endpoint(address: address, port: clientPort), server: server)
  }

  /// RFC 9293, section 3.1.
  mutating func packet(_ flags: Flags, _ payload: ArraySlice<UInt8>, from side: Side) -> [UInt8] {
    let (source, destination) = (ends[side], ends[side.peer])
    let (fiveWords, widestWindow, noChecksumOrUrgency) = (UInt8(0x50), UInt16.max, UInt32(0))
    let segment = [
      source.port.networkBytes, destination.port.networkBytes, sequence[side].networkBytes,
      sequence[side.peer].networkBytes, [fiveWords, flags.rawValue], widestWindow.networkBytes,
      noChecksumOrUrgency.networkBytes, Array(payload),
    ].flatMap(\.self)
    sequence[side] += UInt32(payload.count) + (flags.isDisjoint(with: [.syn, .fin]) ? 0 : 1)
    return Self.ipHeader(from: source.address, to: destination.address, carrying: segment.count)
      + segment
  }

  /// RFC 791, section 3.1, or RFC 8200, section 3.
  private static func ipHeader(
    from source: IPAddress, to destination: IPAddress, carrying size: Int
  )
    -> [UInt8]
  {
    let (tcp, hopLimit): (UInt8, UInt8) = (6, 64)
    guard let from = source.v4, let to = destination.v4 else {
      return [
        [0x60, 0, 0, 0], UInt16(size).networkBytes, [tcp, hopLimit], source.bits.networkBytes,
        destination.bits.networkBytes,
      ].flatMap(\.self)
    }
    let doNotFragment: UInt32 = 0x4000
    var words = [
      0x4500_0000 | UInt32(20 + size), doNotFragment, UInt32(hopLimit) << 24 | UInt32(tcp) << 16,
      from, to,
    ]
    let sum = words.reduce(UInt32(0)) { $0 + $1 >> 16 + $1 & 0xFFFF }
    words[2] |= 0xFFFF - ((sum - 1) % 0xFFFF + 1)
    return words.flatMap(\.networkBytes)
  }
}

extension FixedWidthInteger {
  var networkBytes: [UInt8] { withUnsafeBytes(of: bigEndian) { Array($0) } }
}
