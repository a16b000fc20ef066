import ATSCapWire

/// A classic pcap file, up to its end or to where another capture was joined on, as by `cat`.
///
/// libpcap would take that capture's header for a packet, and lose the rest.
struct PcapReader {
  /// No tool captures more of one packet.
  static let packetLimit = 1 << 20
  /// In seconds. A longer one between two packets casts doubt on the second.
  private static let longestPause = 86_400
  /// Room for a record's header, and for the signature of a capture that begins inside it.
  private static let lookahead = 36
  private static let cutShort = "it is cut short"

  let source: ByteSource
  let owners: OwnerTable

  /// Adds to `summary`, and returns why it stopped early, if it did. The source then stands at the
  /// record that could not be read.
  func read(into summary: inout CaptureInput.Summary, onPacket: (Packet) -> Void) -> String? {
    var window = ReadWindow(source: source)
    window.fill(to: PcapHeader.length)
    let header = Result { () throws(WireError) in try PcapHeader(parsing: window.bytes) }
    window.consume(PcapHeader.length)
    return switch header {
    case .success(let header): readRecords(&window, under: header, into: &summary, onPacket)
    case .failure(.truncated): Self.cutShort
    case .failure(.invalid): "it is damaged (its header names an unknown version)"
    }
  }

  private func readRecords(
    _ window: inout ReadWindow, under header: PcapHeader, into summary: inout CaptureInput.Summary,
    _ onPacket: (Packet) -> Void
  ) -> String? {
    window.fill(to: Self.lookahead)
    var next = header.record(in: window.bytes)
    var isPlausible = false
    while let record = next, isPlausible || CaptureInput.Format(packetsAt: window.bytes) == nil {
      guard record.length <= Self.packetLimit else {
        return "it is damaged (a packet claims \(record.length) bytes)"
      }
      let end = header.recordLength &+ record.length
      window.fill(to: end &+ Self.lookahead)
      next = header.record(in: window.bytes.dropFirst(end))
      isPlausible = next.map { Self.isPlausible($0, after: record) } ?? false
      if !isPlausible, Self.isCut(window.bytes, before: end) { return Self.cutShort }
      summary.packetCount += 1
      Packet(
        window.bytes.prefix(end).dropFirst(header.recordLength),
        originalLength: record.originalLength, link: header.link, frame: summary.packetCount,
        seconds: record.seconds, microseconds: record.microseconds
      ).deliver(owners: owners, to: onPacket)
      window.consume(end)
    }
    return window.bytes.isEmpty || CaptureInput.Format(packetsAt: window.bytes) != nil
      ? nil : Self.cutShort
  }

  /// Read as a record, neither the header of another capture nor the middle of one is plausible.
  @inline(always)
  private static func isPlausible(_ record: PcapHeader.Record, after previous: PcapHeader.Record)
    -> Bool
  {
    record.length > 0 && record.length <= min(record.originalLength, packetLimit)
      && abs(record.seconds &- previous.seconds) <= longestPause
  }

  /// Whether the file, or its capture, ends inside the record that `bytes` begin with.
  @inline(never)
  private static func isCut(_ bytes: Reader, before end: Int) -> Bool {
    guard bytes.count >= end else { return true }
    // A packet may itself carry a capture, so a signature counts only where no proper end follows.
    if bytes.count == end || CaptureInput.Format(packetsAt: bytes.dropFirst(end)) != nil {
      return false
    }
    let searched = bytes.prefix(end + CaptureInput.Format.signatureLength)
    return CaptureInput.Format.startOfPackets(in: searched).map { $0 < end } ?? false
  }
}
