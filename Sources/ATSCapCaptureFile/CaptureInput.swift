package import ATSCapFacts
package import ATSCapWire

/// An opened capture file whose format is known.
package final class CaptureInput {
  package enum Format {
    case pcap, pcapng, har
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
  package var isCheapToRead: Bool { format != .har && !source.isGzipped }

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

  /// The whole of a HAR file.
  package func readAll(limit: Int) throws(InputError) -> [UInt8] {
    var bytes: [UInt8] = []
    var window = [UInt8](repeating: 0, count: 1 << 18)
    while case let count = window.withUnsafeMutableBytes(source.read), count > 0 {
      bytes += window.prefix(count)
      guard bytes.count <= limit else {
        throw InputError(
          name, "larger than \(limit >> 20) MiB, the limit for a HAR file",
          advice: "export it in parts, or without response bodies")
      }
    }
    if let failure = source.failure { throw InputError(name, failure, advice: "copy it again") }
    return bytes
  }
}
