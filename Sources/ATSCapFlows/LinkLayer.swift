import ATSCapCaptureFile
import ATSCapWire

/// Why a frame gave no TCP segment or UDP datagram.
enum DecodeFailure: Error {
  /// ARP, ICMP and the like: understood, and unable to carry a URL load.
  case irrelevant
  case malformed
  case unknownLink
  case encryptedWiFi
  case tunnelled
}

/// Finds the IP packet in a frame.
enum LinkLayer {
  @_lifetime(copy packet) @inline(always)
  static func ipPacket(in packet: Packet) throws(DecodeFailure) -> Reader {
    // Nearly every frame is IP in plain Ethernet.
    if packet.link.rawValue == LinkType.ethernet.rawValue, let first = packet.bytes[14],
      let type = try? packet.bytes.field(UInt16.self, at: 12),
      type == 0x0800 && first >> 4 == 4 || type == 0x86DD && first >> 4 == 6
    {
      return packet.bytes.dropFirst(14)
    }
    return try unwrap(packet)
  }

  @_lifetime(copy packet) @inline(never)
  private static func unwrap(_ packet: Packet) throws(DecodeFailure) -> Reader {
    let frame = packet.bytes
    switch packet.link {
    case .ethernet: return try ethernet(frame, missing: packet.missing)
    case .null, .loop: return try ip(frame.dropFirst(4))
    case .raw, .rawAsDLT, .rawAsOpenBSD, .ipv4, .ipv6: return try ip(frame)
    case .linuxCooked: return try payload(ofType: word(frame, at: 14), frame.dropFirst(16))
    case .linuxCooked2: return try payload(ofType: word(frame, at: 0), frame.dropFirst(20))
    case .netfilterLog: return try netfilterLog(frame)
    case .ciscoHDLC,
      .pppSerial where (frame[0] ?? 0) & 0x7F == 0x0F:
      return try payload(ofType: word(frame, at: 2), frame.dropFirst(4))
    case .ppp, .pppSerial: return try ppp(frame.dropFirst(frame[0] == 0xFF ? 2 : 0))
    case .pppOverEthernet: return try ppp(frame.dropFirst(6))
    case .ieee80211: return try wifi(frame)
    case .radiotap, .ppi:
      // Both begin with a version, a byte of flags or padding, and their own length.
      let inner = frame.dropFirst(Int(try word(frame, at: 2).byteSwapped))
      let holdsEthernet = packet.link == .ppi && frame[4] == 1
      return holdsEthernet ? try ethernet(inner, missing: packet.missing) : try wifi(inner)
    default: throw .unknownLink
    }
  }

  /// Tools that record an iPhone label bare IP, and IP behind a four-byte family, as Ethernet.
  @_lifetime(copy frame)
  private static func ethernet(_ frame: Reader, missing: Int) throws(DecodeFailure) -> Reader {
    do {
      return try payload(ofType: word(frame, at: 12), frame.dropFirst(14))
    } catch {
      if isWholeIPPacket(frame, missing: missing) { return frame }
      if isWholeIPPacket(frame.dropFirst(4), missing: missing) { return frame.dropFirst(4) }
      throw error
    }
  }

  /// Steps over tags, labels and inner Ethernet headers until it reaches IP.
  @_lifetime(copy bytes)
  private static func payload(ofType first: UInt16, _ bytes: Reader) throws(DecodeFailure) -> Reader
  {
    var type = first
    var rest = bytes
    // Tools that invent a link header label IPv6 as IPv4 too, so the IP header's version decides.
    while type != 0x0800, type != 0x86DD {
      // How far ahead the next type stands.
      let distance: Int
      switch type {
      case 0x8100, 0x88A8, 0x9100: distance = 2  // VLAN
      case 0x8926: distance = 4  // VN-Tag
      case 0x8903: distance = 14  // FabricPath
      case 0x88E7: distance = 16  // IEEE 802.1ah
      case 0x8864: return try ppp(rest.dropFirst(6))
      case 0x8847, 0x8848:  // MPLS
        while let bottom = rest[2], bottom & 1 == 0 { rest = rest.dropFirst(4) }
        // The control word of an Ethernet pseudowire begins with zero (RFC 4385).
        guard rest[4] == 0 else { return try ip(rest.dropFirst(4)) }
        distance = 20
      case ...1500:  // An IEEE 802.3 length. With a vendor's code, SNAP's type is the vendor's too.
        guard isSNAP(rest), rest[3] == 0, rest[4] == 0, rest[5] == 0 else { throw .irrelevant }
        distance = 6
      // ARP, wake-on-LAN, RARP, link control, PPPoE discovery, EAPOL, HomePlug, LLDP, PTP, 802.11
      // and 1905 management.
      case 0x0806, 0x0842, 0x8035, 0x8808, 0x8809, 0x8863, 0x888E, 0x887B, 0x88E1, 0x88CC, 0x88F7,
        0x890D, 0x893A,
        // What switches and routers send to find loops and each other: DEC's MOP, Broadcom's and
        // Realtek's own, LLTD, 802.1ag, Mediaxtream and loopback. Then AVB audio and its streams.
        0x6002, 0x886C, 0x8874, 0x8899, 0x88D9, 0x8902, 0x8912, 0x9000, 0x22EA, 0x22F0:
        throw .irrelevant
      default: throw .malformed
      }
      type = try word(rest, at: distance)
      rest = rest.dropFirst(distance + 2)
    }
    return try ip(rest)
  }

  private static func isSNAP(_ bytes: Reader) -> Bool {
    bytes[0] == 0xAA && bytes[1] == 0xAA && bytes[2] == 0x03
  }

  /// Attributes in the writer's byte order, of which number 9 is the packet.
  @_lifetime(copy frame)
  private static func netfilterLog(_ frame: Reader) throws(DecodeFailure) -> Reader {
    var rest = frame.dropFirst(4)
    while true {
      var (length, type) = (try word(rest, at: 0), try word(rest, at: 2))
      if type & 0x3F00 != 0 { (length, type) = (length.byteSwapped, type.byteSwapped) }
      if type == 9 { return try ip(rest.dropFirst(4)) }
      rest = rest.dropFirst(max(4, (Int(length) + 3) & ~3))
    }
  }

  /// RFC 1661, section 2. The protocol field may be compressed to one byte.
  @_lifetime(copy frame)
  private static func ppp(_ frame: Reader) throws(DecodeFailure) -> Reader {
    let rest = frame.dropFirst(frame[0] == 0 ? 1 : 0)
    switch rest[0] {
    case 0x21, 0x57: return try ip(rest.dropFirst())
    // Compressed TCP, bridged frames, multilink, encryption, and compressed datagrams.
    case 0x2D, 0x2F, 0x31, 0x3D, 0x53, 0x55, 0xFB, 0xFD: throw .tunnelled
    default: throw .irrelevant
    }
  }

  /// IEEE 802.11, clause 9.3.2, then LLC and SNAP.
  @_lifetime(copy frame)
  private static func wifi(_ frame: Reader) throws(DecodeFailure) -> Reader {
    guard let kind = frame[0], let flags = frame[1] else { throw .malformed }
    guard kind & 0x0C == 0x08, kind & 0x40 == 0 else { throw .irrelevant }
    var length = flags & 0x03 == 0x03 ? 30 : 24
    if kind & 0x80 != 0 { length += flags & 0x80 != 0 ? 6 : 2 }
    // Drivers may pad the header to four bytes; an aggregate puts a subframe header first.
    for padding in [0, 2, 14] {
      let body = frame.dropFirst(length + padding)
      if isSNAP(body) {
        return try payload(ofType: word(body, at: 6), body.dropFirst(8))
      }
    }
    throw flags & 0x40 != 0 ? .encryptedWiFi : .malformed
  }

  @_lifetime(copy bytes)
  private static func ip(_ bytes: Reader) throws(DecodeFailure) -> Reader {
    guard let first = bytes[0], first >> 4 == 4 || first >> 4 == 6 else { throw .malformed }
    return bytes
  }

  private static func isWholeIPPacket(_ bytes: Reader, missing: Int) -> Bool {
    guard let first = bytes[0], let v4Length = try? word(bytes, at: 2),
      let v6Length = try? word(bytes, at: 4)
    else { return false }
    let length = bytes.count + missing
    return (0x45...0x4F).contains(first) && Int(v4Length) == length
      || first >> 4 == 6 && Int(v6Length) + 40 == length
  }

  @inline(always)
  private static func word(_ bytes: Reader, at offset: Int) throws(DecodeFailure) -> UInt16 {
    guard let value = try? bytes.field(UInt16.self, at: offset) else { throw .malformed }
    return value
  }
}
