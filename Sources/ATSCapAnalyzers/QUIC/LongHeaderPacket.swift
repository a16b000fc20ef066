import ATSCapWire

/// RFC 9000, section 17.2. Several may share a datagram.
struct LongHeaderPacket: ~Escapable {
  enum Kind: UInt8 {
    case initial, earlyData, handshake, retry
  }

  let version: QUICVersion
  let kind: Kind
  let destination: Reader
  let sourceLength: Int
  /// The whole packet.
  let bytes: Reader
  /// Where the packet number begins.
  let numberOffset: Int
  /// The capture lacks its end, and so its authentication tag.
  let isCut: Bool

  @_lifetime(copy input)
  init(parsing input: inout Reader) throws(WireError) {
    let start = input
    var rest = input
    let first = try rest.u8()
    guard first & 0x80 != 0, let version = QUICVersion(rawValue: try rest.u32()),
      // In version 2, the number of each packet type is one higher (RFC 9369, section 3.2).
      let kind = Kind(rawValue: (first >> 4 &- (version == .v2 ? 1 : 0)) & 3)
    else { throw .invalid }
    self.version = version
    self.kind = kind
    let destination = try rest.vector8()
    sourceLength = try rest.vector8().count
    guard destination.count <= 20, sourceLength <= 20 else { throw .invalid }
    self.destination = destination
    if kind == .initial {
      let tokenLength = try rest.varint()
      try rest.skip(tokenLength)
    }
    let length = kind == .retry ? rest.count : try rest.varint()
    numberOffset = start.count - rest.count
    // A packet that the snap length cut still shows that the flow is QUIC.
    bytes = start.prefix(numberOffset + length)
    isCut = length > rest.count
    input = rest.dropFirst(length)
  }
}
