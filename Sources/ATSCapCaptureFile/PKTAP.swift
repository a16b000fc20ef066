import ATSCapWire

/// Apple's per-packet header, from `bsd/net/pktap.h` in xnu. Little-endian.
extension Packet {
  private static var version2Flag: UInt32 { 0x80000 }
  private static var nameLength: Int { 17 }

  /// Hands over the packet, or the frame inside it if it has this header.
  @inline(always)
  func deliver(owners: OwnerTable, to onPacket: (Packet) -> Void) {
    guard link.isPKTAP else { return onPacket(self) }
    var inner = self
    inner.unwrapPKTAP(owners: owners)
    onPacket(inner)
  }

  /// Moves to the frame inside, and takes the owner from the header. A header that makes no sense
  /// is left in place, to be counted as a frame that could not be decoded.
  private mutating func unwrapPKTAP(owners: OwnerTable) {
    guard let flags = try? field(UInt32.self, at: 36) else { return }
    try? flags & Self.version2Flag == 0 ? unwrapVersion1(owners) : unwrapVersion2(owners)
  }

  private mutating func unwrapVersion1(_ owners: OwnerTable) throws(WireError) {
    let length = Int(try field(UInt32.self, at: 0))
    let inner = try field(UInt16.self, at: 8)
    guard length >= 108 else { throw .invalid }
    let header = try bytes.take(length)
    link = LinkType(rawValue: inner)
    owner = owners.id(labelled: header.prefix(88 + Self.nameLength).dropFirst(56)) {
      (Self.name(in: header, at: 56), Self.name(in: header, at: 88))
    }
  }

  private mutating func unwrapVersion2(_ owners: OwnerTable) throws(WireError) {
    let length = Int(try field(UInt8.self, at: 0))
    let nameOffset = Int(try field(UInt8.self, at: 4))
    let effectiveOffset = Int(try field(UInt8.self, at: 5))
    let inner = try field(UInt16.self, at: 6)
    guard length >= 40 else { throw .invalid }
    let header = try bytes.take(length)
    link = LinkType(rawValue: inner)
    owner = owners.id(labelled: header) {
      (Self.name(in: header, at: nameOffset), Self.name(in: header, at: effectiveOffset))
    }
  }

  private func field<Value: FixedWidthInteger & BitwiseCopyable>(
    _ type: Value.Type, at offset: Int
  ) throws(WireError) -> Value {
    Value(littleEndian: try bytes.load(type, at: offset))
  }

  private static func name(in header: Reader, at offset: Int) -> String? {
    offset == 0 ? nil : header.dropFirst(offset).prefix(nameLength).textBeforeNUL
  }
}
