import ATSCapFacts
import ATSCapWire

/// Puts fragmented IP packets together.
struct FragmentTable {
  static let packetLimit = 256
  static let fragmentsPerPacket = 256
  private static let lengthLimit = 65_535
  /// RFC 8200, section 4.5. After that the identifier may belong to another packet.
  private static let lifetime = 60

  private struct Key: Hashable {
    var source: IPAddress
    var destination: IPAddress
    var identifier: UInt32
  }

  private struct Partial {
    var arrival: Int
    var seconds: Int
    var protocolNumber: UInt8
    var bytes: [UInt8] = []
    var ranges: [Range<Int>] = []
    var length: Int?
    /// Where the first fragment that the snap length cut ends.
    var captured = Int.max

    /// ICMP holds no load, nor does UDP in fragments: QUIC forbids them (RFC 9000, section 14).
    var mayHoldLoad: Bool { ![1, 17, 58].contains(protocolNumber) }
    var lossCount: Int { mayHoldLoad ? ranges.count : 0 }

    var isComplete: Bool {
      var covered = 0
      for range in ranges.sorted(by: { $0.lowerBound < $1.lowerBound }) {
        guard range.lowerBound <= covered else { break }
        covered = max(covered, range.upperBound)
      }
      return length.map { covered >= $0 } ?? false
    }
  }

  private var partials: [Key: Partial] = [:]
  private var arrivals = 0
  private var dropped = 0

  /// How many fragments belong to packets that never became whole, and may have held a load.
  var unusedCount: Int { partials.values.reduce(dropped) { $0 + $1.lossCount } }

  /// Returns the whole payload when this fragment completes it.
  mutating func add(
    _ payload: Reader, of packet: IPHeader, _ fragment: IPHeader.Fragment, seconds: Int
  ) -> (protocolNumber: UInt8, payload: [UInt8], missing: Int)? {
    let key = Key(
      source: packet.source, destination: packet.destination, identifier: fragment.identifier)
    var partial =
      takePartial(for: key, seconds: seconds)
      ?? Partial(arrival: arrivals, seconds: seconds, protocolNumber: packet.protocolNumber)
    arrivals += 1
    let stored = fragment.offset..<fragment.offset + payload.count
    let end = stored.upperBound + packet.missing
    guard end <= Self.lengthLimit, partial.ranges.count < Self.fragmentsPerPacket else {
      if partial.mayHoldLoad { dropped += partial.ranges.count + 1 }
      return nil
    }
    partial.bytes += repeatElement(0, count: max(0, stored.upperBound - partial.bytes.count))
    payload.withUnsafeBytes { partial.bytes.replaceSubrange(stored, with: $0) }
    partial.ranges.append(fragment.offset..<end)
    if packet.missing > 0 { partial.captured = min(partial.captured, stored.upperBound) }
    if fragment.offset == 0 { partial.protocolNumber = packet.protocolNumber }
    if fragment.isLast { partial.length = end }
    guard let length = partial.length, partial.isComplete else {
      partials[key] = partial
      return nil
    }
    let payload = Array(partial.bytes.prefix(min(length, partial.captured)))
    return (partial.protocolNumber, payload, length - payload.count)
  }

  private mutating func takePartial(for key: Key, seconds: Int) -> Partial? {
    if let partial = partials.removeValue(forKey: key) {
      if seconds - partial.seconds <= Self.lifetime { return partial }
      dropped += partial.lossCount
    }
    if partials.count >= Self.packetLimit,
      let oldest = partials.min(by: { $0.value.arrival < $1.value.arrival })
    {
      dropped += oldest.value.lossCount
      partials[oldest.key] = nil
    }
    return nil
  }
}
