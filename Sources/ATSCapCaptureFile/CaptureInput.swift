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
    /// The comments that look like a `ProbeNote`. Beyond a probe's limit, only one more is kept.
    package var probeComments: [String] = []
    /// Why reading stopped before the end, as a phrase.
    package var damage: String?
    /// Whether more captures were joined into the file than are read.
    var exceedsJoinLimit = false
    var damagedBlocks = 0
    var unknownBlocks = 0
    /// By the capture tool's own count.
    var droppedPackets = 0

    package init(packetCount: Int = 0) {
      self.packetCount = packetCount
    }

    package func gaps(in file: String) -> [FileGap] {
      let frames = [
        (damagedBlocks, "in damaged blocks"),
        (unknownBlocks, "in blocks of a type that atscap does not know"),
        (droppedPackets, "that the capture tool says it dropped"),
      ]
      var gaps = frames.filter { $0.0 > 0 }.map {
        FileGap(file: file, .frames, count: $0, cause: $1)
      }
      if let damage { gaps.append(FileGap(file: file, .rest, cause: damage)) }
      if exceedsJoinLimit {
        let cause = "more than \(joinLimit) captures are joined in it, which is the limit"
        gaps.append(FileGap(file: file, .whole, cause: cause))
      }
      return gaps
    }
  }

  /// How many captures are read from one file. Each one costs a new set of buffers.
  static let joinLimit = 10_000

  package let name: String
  package let format: Format
  /// Whether `atscap probe` wrote it.
  package let isProbe: Bool
  private let source: ByteSource

  /// Opens `path`, or standard input for `-`. `onRead` hears how many bytes each read took.
  /// Reading ends soon after `isWanted` turns false, and its summary then means nothing.
  package convenience init(
    path: String, onRead: @escaping (Int) -> Void = { _ in },
    while isWanted: @escaping () -> Bool = { true }
  ) throws(InputError) {
    try self.init(
      ByteSource(path: path, onRead: onRead, while: isWanted),
      name: path == "-" ? "standard input" : path)
  }

  init(_ source: ByteSource, name: String) throws(InputError) {
    do {
      format = try Format(recognising: source, name: name)
    } catch {
      throw source.failure.map { InputError(name, $0) } ?? error
    }
    let start = source.peek(Format.startLength)
    isProbe = format == .pcapng && ProbeNote.marks(Reader(start))
    self.name = name
    self.source = source
  }

  var isCompressed: Bool {
    source.isGzipped || format == .proxyLog(.charlesArchive) || format == .proxyLog(.proxyman)
  }

  /// Whether it holds packets, uncompressed.
  package var isCheapToRead: Bool { (format == .pcap || format == .pcapng) && !source.isGzipped }

  /// Hands over each packet of a pcap or pcapng file, and each key log embedded in it. Captures
  /// that were joined, as by `cat`, are read one after another.
  package func readPackets(
    owners: OwnerTable, onSecrets: (Reader) -> Void, onPacket: (Packet) -> Void
  ) throws(InputError) -> Summary {
    var summary = Summary()
    var next: Format? = format
    for _ in 0..<Self.joinLimit {
      guard let current = next else { break }
      var damage: String?
      if current == .pcapng {
        var reader = PcapngReader(source: source, owners: owners, addingTo: summary)
        damage = reader.read(onSecrets: onSecrets, onPacket: onPacket)
        summary = reader.summary
        // To pcapng, the header of a pcap file is a damaged block. Any other block is left behind.
        if source.captureAhead == .pcap { damage = nil } else { source.skip(1) }
      } else {
        damage = PcapReader(source: source, owners: owners).read(into: &summary, onPacket: onPacket)
      }
      summary.damage = summary.damage ?? damage
      source.skipToCapture()
      next = source.captureAhead
    }
    summary.exceedsJoinLimit = next != nil
    summary.damage = source.failure ?? summary.damage
    if summary.packetCount == 0,
      let damage = summary.damage ?? (summary.damagedBlocks > 0 ? "its blocks are damaged" : nil)
    {
      throw InputError(
        name, "holds no readable packet: \(damage)", advice: "copy or record it again")
    }
    return summary
  }

  /// When the first packet with a time was captured, in microseconds. Only the file's start is read.
  package static func startTime(ofFile path: String) -> Int? {
    var (start, count): (Int?, Int) = (nil, 0)
    guard let input = try? CaptureInput(path: path, while: { count == 0 }),
      input.format == .pcap || input.format == .pcapng
    else { return nil }
    _ = try? input.readPackets(owners: OwnerTable()) { _ in
    } onPacket: { packet in
      count += 1
      if start == nil, let time = packet.time {
        start = time.seconds * 1_000_000 + packet.microseconds
      }
    }
    return start
  }

  /// Whether a file that is no capture may stand for one: it is a Git LFS pointer, or gzipped twice.
  package static func hidesContent(ofFile path: String) -> Bool {
    (try? ByteSource(path: path, onRead: { _ in }, while: { true }))?.hidesContent == true
  }

  /// For the reader of a proxy's log.
  package var stream: any ByteStream { source }
}
