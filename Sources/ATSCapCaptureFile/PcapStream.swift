import ATSCapWire

/// The bytes of one pcap file, for libpcap. They end where another capture was joined on, as by
/// `cat`, since libpcap would take its header for a packet and lose the rest.
final class PcapStream {
  /// No tool captures more of one packet.
  private static let packetLimit = 1 << 20
  /// In seconds. A longer one between two packets casts doubt on the second.
  private static let longestPause = 86_400

  private let source: ByteSource
  private let order: ByteOrder
  private let recordHeaderLength: Int
  /// How far ahead the next record begins; nil once the lengths have stopped making sense.
  private var distance: Int? = 24
  private var latestSeconds = 0

  init(source: ByteSource) {
    let start = source.peek(4)
    self.source = source
    order = start.first == 0xA1 ? .big : .little
    // Kuznetzov's modified format has eight more bytes.
    recordHeaderLength = start.contains(0xCD) ? 24 : 16
  }

  /// Returns how many bytes it wrote: 0 only at the end.
  func read(into buffer: UnsafeMutableRawBufferPointer) -> Int {
    // Makes sure that a header which the last read cut in two now comes whole.
    if distance == 0 { _ = source.peek(recordHeaderLength) }
    let filled = UnsafeRawBufferPointer(rebasing: buffer[..<source.read(into: buffer)])
    let bytes = Reader(lent: filled)
    let length = usableLength(of: bytes)
    if length < bytes.count { source.unread(bytes.dropFirst(length)) }
    return length
  }

  /// Steps from record to record, and stops before another capture or a header that is not whole.
  private func usableLength(of bytes: Reader) -> Int {
    guard var offset = distance else { return bytes.count }
    var previous = offset
    while offset + recordHeaderLength <= bytes.count {
      let record = bytes.dropFirst(offset)
      var (timeField, lengthFields) = (record, record.dropFirst(8))
      let seconds = Int((try? timeField.u32(order)) ?? 0)
      let length = Int((try? lengthFields.u32(order)) ?? 0)
      let isAbsurd = length > Self.packetLimit
      let isDoubtful =
        length == 0 || length > Int((try? lengthFields.u32(order)) ?? 0)
        || abs(seconds - latestSeconds) > Self.longestPause
      var seam: Int?
      // Read as a record, the header of another capture is always one or the other.
      if isAbsurd || isDoubtful {
        // If a capture was cut short, the next one begins inside its last record.
        let searched = bytes.prefix(isAbsurd ? bytes.count : offset + 32).dropFirst(previous)
        seam =
          CaptureInput.Format(packetsAt: record) != nil
          ? offset : CaptureInput.Format.startOfPackets(in: searched).map { previous + $0 }
      }
      if seam != nil || isAbsurd {
        distance = seam == nil ? nil : 0
        return seam ?? bytes.count
      }
      latestSeconds = seconds
      (previous, offset) = (offset, offset + recordHeaderLength + length)
    }
    let length = offset > 0 ? min(offset, bytes.count) : bytes.count
    distance = max(0, offset - length)
    return length
  }
}
