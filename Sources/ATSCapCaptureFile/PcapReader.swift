import ATSCapFacts
import ATSCapFiles
import ATSCapWire
import CATSCapPcap
import CATSCapStream

/// A classic pcap file, read by libpcap.
final class PcapReader {
  private let handle: OpaquePointer
  /// Kept alive for libpcap, which reads through it.
  private let bytes: PcapStream

  init(source: ByteSource, name: String) throws(InputError) {
    // libpcap cuts packets to the header's snap length, which offload and merging often exceed.
    // Zero stands for the most that it allows.
    source.blank(16..<20)
    let bytes = PcapStream(source: source)
    let stream = atscap_open_stream(Unmanaged.passUnretained(bytes).toOpaque()) {
      context, buffer, size in
      guard let context else { return 0 }
      return Unmanaged<PcapStream>.fromOpaque(context).takeUnretainedValue()
        .read(into: UnsafeMutableRawBufferPointer(start: buffer, count: size))
    }
    guard let stream else { throw InputError(name, errno: ENOMEM) }
    var message = [CChar](repeating: 0, count: Int(PCAP_ERRBUF_SIZE))
    guard let handle = pcap_fopen_offline(stream, &message) else {
      fclose(stream)
      let cause = message.withUnsafeBytes { Reader(lent: $0).textBeforeNUL }
      throw InputError(name, "it is damaged (\(cause))")
    }
    self.handle = handle
    self.bytes = bytes
  }

  deinit {
    pcap_close(handle)
  }

  /// Adds to `summary`, and returns why it stopped early, if it did.
  func read(
    into summary: inout CaptureInput.Summary, owners: OwnerTable, onPacket: (Packet) -> Void
  )
    -> String?
  {
    let link = LinkType(rawValue: UInt16(truncatingIfNeeded: pcap_datalink(handle)))
    var header: UnsafeMutablePointer<pcap_pkthdr>?
    var data: UnsafePointer<UInt8>?
    while true {
      let status = pcap_next_ex(handle, &header, &data)
      guard status == 1, let record = header?.pointee else {
        return status == PCAP_ERROR ? damage : nil
      }
      summary.packetCount += 1
      let buffer = UnsafeRawBufferPointer(start: data, count: data == nil ? 0 : Int(record.caplen))
      // The file's seconds are unsigned, though libpcap reads them as signed.
      let packet = Packet(
        Reader(lent: buffer), originalLength: Int(record.len), link: link,
        frame: summary.packetCount, seconds: Int(UInt32(truncatingIfNeeded: record.ts.tv_sec)),
        microseconds: Int(record.ts.tv_usec))
      packet.deliver(owners: owners, to: onPacket)
    }
  }

  private var damage: String {
    let message = String(cString: pcap_geterr(handle))
    return message.hasPrefix("truncated") ? "it is cut short" : "it is damaged (\(message))"
  }
}

/// Such as `libpcap 1.10.3`.
package var libpcapVersion: String {
  let words = String(cString: pcap_lib_version()).split(separator: " ")
  return words.prefix(3).filter { $0 != "version" }.joined(separator: " ")
}
