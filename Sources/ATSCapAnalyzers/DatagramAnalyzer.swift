import ATSCapFacts
import ATSCapFlows
import ATSCapWire

/// A UDP flow: DNS answers, or the QUIC connections that use its ports.
final class DatagramAnalyzer: FlowAnalyzer {
  /// One socket may carry several connections to a server, each to a name of its own.
  static let connectionLimit = 256
  /// Handshakes overlap only briefly, so a packet is tried against the newest few.
  private static let concurrentHandshakes = 4

  let record: FlowRecord
  private var connections: [QUICConnection] = []
  private let mayBeDNS: Bool
  /// Without keys, packets with a short header, which are nearly all, are not looked at.
  private var hasKeys = false
  /// A snap length cut its first Initial, whose connection ID may still open the server's.
  private var unopened: QUICConnection?

  init(_ toolkit: Toolkit, mayBeDNS: Bool) {
    record = FlowRecord(toolkit)
    self.mayBeDNS = mayBeDNS
  }

  var heldBytes: Int { connections.reduce(0) { $0 + $1.heldBytes } }
  var stateBytes: Int { connections.reduce(0) { $0 + $1.stateBytes } }
  var isAtRest: Bool {
    lastingConnections.suffix(Self.concurrentHandshakes).allSatisfy(\.hasToldAll)
  }

  /// Without the attempts that a later one replaced.
  var lastingConnections: [QUICConnection] {
    connections.filter { !$0.wasSentBack || $0 === connections.last }
  }

  func receive(_ bytes: Reader, from side: Side, at moment: Moment) -> Interest {
    if mayBeDNS, let answer = try? DNSAnswer(parsing: bytes) {
      record.toolkit.names.add(answer)
    } else if let first = bytes[0], first & 0x80 != 0 {
      receiveLongHeaders(bytes, from: side, at: moment)
    } else if hasKeys, !receiveData(bytes, from: side, at: moment) {
      // With several connections, it may be of one that the key log does not name.
      let lasting = lastingConnections
      if lasting.count == 1 { lasting.first?.noteUnopenedData(from: side) }
    }
    return .both
  }

  func skip(missing count: Int?, from side: Side) -> Interest { .both }

  func shed() {
    for connection in connections { connection.shed() }
  }

  private func receiveLongHeaders(_ datagram: Reader, from side: Side, at moment: Moment) {
    // Version negotiation (RFC 9000, section 17.2.1).
    if (try? datagram.load(UInt32.self, at: 1)) == 0 { connections.last?.noteRestart(from: side) }
    var input = datagram
    while let packet = try? LongHeaderPacket(parsing: &input) {
      // Enough to know the protocol, should no Initial open: its keys may predate the capture.
      if record.tls == nil, packet.bytes.count > packet.numberOffset + 16 {
        record.tls = TLSFacts()
      }
      switch packet.kind {
      case .initial: receiveInitial(packet, from: side, at: moment)
      case .retry: connections.last?.noteRestart(from: side)
      case .handshake:
        for connection in connections.suffix(Self.concurrentHandshakes) {
          connection.receiveHandshake(packet, from: side, at: moment)
        }
      case .earlyData: connections.last?.receiveEarlyData(packet, from: side, at: moment)
      }
    }
    hasKeys = hasKeys || connections.last?.hasKeys == true
    // What is left of the datagram is a packet with a short header, or padding.
    if hasKeys, !input.isEmpty { _ = receiveData(input, from: side, at: moment) }
  }

  private func receiveData(_ packet: Reader, from side: Side, at moment: Moment) -> Bool {
    for connection in connections.reversed()
    where connection.receiveData(packet, from: side, at: moment) {
      return true
    }
    return false
  }

  private func receiveInitial(_ packet: LongHeaderPacket, from side: Side, at moment: Moment) {
    for connection in connections.suffix(Self.concurrentHandshakes).reversed()
    where connection.receiveInitial(packet, from: side, at: moment) {
      return
    }
    let new = QUICConnection(opening: packet, from: side, at: moment, toolkit: record.toolkit)
    if new.receiveInitial(packet, from: side, at: moment) {
      add(new)
    } else if let cut = unopened, cut.receiveInitial(packet, from: side, at: moment) {
      cut.record.gaps.insert(.missingBytes)
      unopened = nil
      add(cut)
    } else {
      connections.last?.noteAnswer(from: side)
      if packet.isCut, connections.last?.hasServerHello != true {
        (connections.last?.record ?? record).gaps.insert(.missingBytes)
      }
      if packet.isCut, unopened?.client != side.peer { unopened = new }
    }
  }

  private func add(_ connection: QUICConnection) {
    guard connections.count < Self.connectionLimit else {
      connections.last?.record.gaps.insert(.limitReached)
      return
    }
    connections.append(connection)
  }
}
