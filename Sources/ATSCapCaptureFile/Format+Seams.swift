import ATSCapWire

/// Finds a capture that was joined on to another. A magic number alone could be a timestamp or
/// a part of some packet, so the field after it must be right too.
extension CaptureInput.Format {
  /// How many bytes show the start of a capture.
  static let signatureLength = 12

  @inline(always)
  init?(packetsAt bytes: Reader) {
    guard let start = try? bytes.field(UInt64.self, at: 0) else { return nil }
    switch start {
    // Version 2.4 in microseconds, nanoseconds and the modified format, in each byte order.
    case 0xA1B2_C3D4_0002_0004, 0xA1B2_3C4D_0002_0004, 0xA1B2_CD34_0002_0004,
      0xD4C3_B2A1_0200_0400, 0x4D3C_B2A1_0200_0400, 0x34CD_B2A1_0200_0400:
      self = .pcap
    default:
      guard start >> 32 == BlockStream.sectionHeader,
        let mark = try? bytes.field(UInt32.self, at: 8), mark == 0x1A2B_3C4D || mark == 0x4D3C_2B1A
      else { return nil }
      self = .pcapng
    }
  }

  static func startOfPackets(in bytes: Reader) -> Int? {
    (0..<bytes.count).first { Self(packetsAt: bytes.dropFirst($0)) != nil }
  }
}

extension ByteSource {
  /// The capture that begins here, if one does.
  var captureAhead: CaptureInput.Format? {
    let start = peek(CaptureInput.Format.signatureLength)
    return CaptureInput.Format(packetsAt: Reader(start))
  }

  /// Moves to the start of the next capture, or to the end.
  func skipToCapture() {
    let window = 1 << 16
    while captureAhead == nil, case let bytes = peek(window), !bytes.isEmpty {
      let overlap = bytes.count == window ? CaptureInput.Format.signatureLength : 0
      skip(CaptureInput.Format.startOfPackets(in: Reader(bytes)) ?? bytes.count - overlap)
    }
  }
}
