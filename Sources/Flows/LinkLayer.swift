import CaptureFile
import Wire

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
  @_lifetime(copy packet)
  static func ipPacket(in packet: Packet) throws(DecodeFailure) -> Reader {
    let frame = packet.bytes
    switch packet.link {
    case .ethernet: return try ethernet(frame, missing: packet.missing)
    case .null, .loop: return try ip(frame.dropFirst(4))
    case .raw, .rawAsDLT, .rawAsOpenBSD, .ipv4, .ipv6: return try ip(frame)
    case .linuxCooked: return try payload(ofType: word(frame, at: 14), frame.dropFirst(16))
    case .linuxCooked2: return try payload(ofType: word(frame, at: 0), frame.dropFirst(20))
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

  @_lifetime(copy bytes)
  private static func payload(ofType first: UInt16, _ bytes: Reader) throws(DecodeFailure) -> Reader
  {
    var type = first
    var rest = bytes
    while type == 0x8100 || type == 0x88A8 || type == 0x9100 {
      type = try word(rest, at: 2)
      rest = rest.dropFirst(4)
    }
    switch type {
    // Made-up headers say IPv4 for IPv6 too, so the packet's own version decides.
    case 0x0800, 0x86DD: return try ip(rest)
    case 0x8864: return try ppp(rest.dropFirst(6))
    case 0x8847:
      while let bottom = rest[2], bottom & 1 == 0 { rest = rest.dropFirst(4) }
      return try ip(rest.dropFirst(4))
    // An 802.3 length, ARP, wake-on-LAN, RARP, link control, PPPoE discovery, EAPOL, HomePlug,
    // LLDP, PTP, 802.11 and 1905 management.
    case ...1500, 0x0806, 0x0842, 0x8035, 0x8808, 0x8809, 0x8863, 0x888E, 0x887B, 0x88E1, 0x88CC,
      0x88F7, 0x890D, 0x893A:
      throw .irrelevant
    default: throw .malformed
    }
  }

  /// RFC 1661, section 2. The protocol field may be compressed to one byte.
  @_lifetime(copy frame)
  private static func ppp(_ frame: Reader) throws(DecodeFailure) -> Reader {
    let rest = frame.dropFirst(frame[0] == 0 ? 1 : 0)
    guard rest[0] == 0x21 || rest[0] == 0x57 else { throw .irrelevant }
    return try ip(rest.dropFirst())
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
      if body[0] == 0xAA, body[1] == 0xAA, body[2] == 0x03 {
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

  @inline(__always)
  private static func word(_ bytes: Reader, at offset: Int) throws(DecodeFailure) -> UInt16 {
    guard let value = try? bytes.load(UInt16.self, at: offset) else { throw .malformed }
    return UInt16(bigEndian: value)
  }
}
