package import ATSCapFacts
package import ATSCapProxyLogs
package import ATSCapWire

/// An opened capture file whose format is known.
package final class CaptureInput {
  package enum Format: Equatable {
    case pcap, pcapng
    case proxyLog(ProxyLogFormat)

    package var origin: Origin { if case .proxyLog = self { .proxy } else { .packets } }

    /// As reports name it.
    package var name: String {
      if case .proxyLog(let log) = self { log.name } else { "\(self)" }
    }
  }

  /// What a file says besides its packets.
  package struct Summary {
    package var packetCount: Int
    /// The operating system of the recorded device, such as `iOS 18.6`.
    package var deviceOS: String?
    /// Why reading stopped before the end, as a phrase.
    package var damage: String?

    package init(packetCount: Int = 0) {
      self.packetCount = packetCount
    }
  }

  package let name: String
  package let format: Format
  private let source: ByteSource

  /// Opens `path`, or standard input for `-`. `onRead` hears how many bytes each read took.
  package init(path: String, onRead: @escaping (Int) -> Void = { _ in }) throws(InputError) {
    let name = path == "-" ? "standard input" : path
    let source = try ByteSource(path: path, onRead: onRead)
    let start = source.peek(4096)
    if start.isEmpty, let failure = source.failure { throw InputError(name, failure) }
    format = try Format(recognising: Reader(start), name: name)
    self.name = name
    self.source = source
  }

  /// Whether it holds packets, uncompressed.
  package var isCheapToRead: Bool { (format == .pcap || format == .pcapng) && !source.isGzipped }

  /// Hands over each packet of a pcap or pcapng file, and each key log embedded in it.
  package func readPackets(
    owners: OwnerTable, onSecrets: (Reader) -> Void, onPacket: (Packet) -> Void
  ) throws(InputError) -> Summary {
    var summary: Summary
    if format == .pcapng {
      var reader = PcapngReader(source: source, owners: owners)
      summary = reader.read(onSecrets: onSecrets, onPacket: onPacket)
    } else {
      summary = try PcapReader(source: source, name: name).read(owners: owners, onPacket: onPacket)
    }
    summary.damage = source.failure ?? summary.damage
    if summary.packetCount == 0, let damage = summary.damage {
      throw InputError(
        name, "holds no readable packet: \(damage)", advice: "copy or record it again")
    }
    return summary
  }

  /// For the reader of a proxy's log.
  package var stream: any ByteStream { source }
}
