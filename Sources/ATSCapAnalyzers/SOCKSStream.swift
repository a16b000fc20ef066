import ATSCapFacts
import ATSCapFlows
import ATSCapWire

/// Reads the destination out of a SOCKS 4, 4a or 5 (RFC 1928) exchange, and what follows it.
final class SOCKSStream: StreamParser {
  private static let messageLimit = 1024

  private let layer: Layer
  private let inner: (any StreamParser)?
  private var lanes = Sided(both: Lane())

  private struct Lane {
    enum Stage {
      case greeting, request, tunnel, foreign
    }

    var stage = Stage.greeting
    var pending: [UInt8] = []
  }

  init(_ layer: Layer) {
    self.layer = layer
    inner = layer.makeInnerParser()
  }

  var heldBytes: Int { inner?.heldBytes ?? 0 }
  var stateBytes: Int { inner?.stateBytes ?? 0 }

  func receive(_ bytes: Reader, from side: Side, at moment: Moment) -> Interest {
    if lanes[side].stage == .tunnel { return inner?.receive(bytes, from: side, at: moment) ?? [] }
    var pending = lanes[side].pending
    pending.append(bytes)
    var rest = Reader(pending)
    while lanes[side].stage == .greeting || lanes[side].stage == .request {
      var input = rest
      do {
        lanes[side].stage = try readMessage(&input, from: side)
        rest = input
      } catch {
        guard error == .truncated, rest.count < Self.messageLimit else {
          lanes[side].stage = .foreign
          return []
        }
        lanes[side].pending = [UInt8](rest)
        return .both
      }
    }
    lanes[side].pending = []
    guard lanes[side].stage == .tunnel else { return [] }
    return rest.isEmpty ? .both : receive(rest, from: side, at: moment)
  }

  func skip(missing count: Int?, from side: Side) -> Interest {
    let wasInTunnel = lanes[side].stage == .tunnel
    // The capture only begins here, and nothing of this side is lost yet.
    if count == nil, lanes[side].stage == .greeting, lanes[side].pending.isEmpty { return .both }
    if count != nil, !wasInTunnel { layer.record.gaps.insert(.missingBytes) }
    lanes[side] = Lane(stage: .tunnel)
    return inner?.skip(missing: wasInTunnel ? count : nil, from: side) ?? []
  }

  func shed() { inner?.shed() }
  func finish() { inner?.finish() }

  private func readMessage(_ input: inout Reader, from side: Side) throws(WireError) -> Lane.Stage {
    switch (try input.u8(), lanes[side].stage, side) {
    case (4, .greeting, .client):
      layer.record.tunnelTarget = try Self.version4Target(&input)
      return .tunnel
    case (0, .greeting, .server):
      try input.skip(7)
      return .tunnel
    case (5, .greeting, .client):
      _ = try input.vector8()
      return .request
    case (5, .greeting, .server), (1, .request, .server):
      try input.skip(1)
      return .request
    // A user name and password (RFC 1929).
    case (1, .request, .client):
      _ = try input.vector8()
      _ = try input.vector8()
      return .request
    case (5, .request, _):
      try input.skip(2)
      let target = try Self.version5Target(&input)
      if side == .client { layer.record.tunnelTarget = target }
      return .tunnel
    default: throw .invalid
    }
  }

  private static func version4Target(_ input: inout Reader) throws(WireError) -> Authority {
    try input.skip(1)
    let port = try input.u16()
    let address = try input.u32()
    _ = try terminatedText(&input)
    // 0.0.0.x stands for a name that follows.
    let host =
      address < 256 ? HostName(try terminatedText(&input)) : HostName(IPAddress(v4: address))
    return Authority(host: host, port: port)
  }

  private static func version5Target(_ input: inout Reader) throws(WireError) -> Authority {
    let host: HostName
    switch try input.u8() {
    case 1: host = HostName(IPAddress(v4: try input.u32()))
    case 3: host = HostName(try input.vector8().text)
    case 4: host = HostName(IPAddress(high: try input.u64(), low: try input.u64()))
    default: throw .invalid
    }
    return Authority(host: host, port: try input.u16())
  }

  private static func terminatedText(_ input: inout Reader) throws(WireError) -> String {
    guard input.firstIndex(of: 0) != nil else { throw .truncated }
    return input.take(until: 0).text
  }
}
