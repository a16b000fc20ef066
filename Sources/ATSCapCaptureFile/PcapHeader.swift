import ATSCapWire

/// The header of a classic pcap file (draft-ietf-opsawg-pcap), which says how to read its records.
struct PcapHeader {
  static let length = 24

  /// The header of one packet.
  struct Record {
    let seconds: Int
    let microseconds: Int
    let length: Int
    let originalLength: Int
  }

  let link: LinkType
  let recordLength: Int
  private let order: ByteOrder
  private let hasNanoseconds: Bool
  /// Before version 2.4 the two lengths could stand in either order, as they do in DG/UX's 543.0.
  private let maySwapLengths: Bool

  /// Its snap length is passed over, since offload and merging often exceed it.
  init(parsing bytes: Reader) throws(WireError) {
    var input = bytes
    order = bytes[0] == 0xA1 ? .big : .little
    let magic = try input.u32(order)
    hasNanoseconds = magic == 0xA1B2_3C4D
    // Kuznetzov's modified format has eight more bytes.
    recordLength = magic == 0xA1B2_CD34 ? 24 : 16
    let version = (major: try input.u16(order), minor: try input.u16(order))
    guard version.major == 2 && version.minor <= 4 || version == (543, 0) else { throw .invalid }
    maySwapLengths = version != (2, 4)
    try input.skip(12)
    // The upper bits tell of a frame check sequence, which the IP header's length cuts off anyway.
    link = LinkType(rawValue: UInt16(truncatingIfNeeded: try input.u32(order)))
  }

  /// Nil unless `bytes` begin with a whole header.
  @inline(always)
  func record(in bytes: Reader) -> Record? {
    @inline(always) func field(_ index: Int) -> Int {
      let raw = (try? bytes.load(UInt32.self, at: 4 &* index)) ?? 0
      return Int(order == .big ? raw.bigEndian : raw.littleEndian)
    }
    guard bytes.count >= recordLength else { return nil }
    let (first, second) = (field(2), field(3))
    let isSwapped = maySwapLengths && first > second
    return Record(
      seconds: field(0), microseconds: hasNanoseconds ? field(1) / 1000 : field(1),
      length: isSwapped ? second : first, originalLength: isSwapped ? first : second)
  }
}
