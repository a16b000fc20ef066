import ATSCapFacts
import ATSCapWire

/// Names a flow, the same in both directions. The interface is no part of it: merged and bridged
/// captures show one flow on several.
struct FlowKey: Hashable {
  private let lowerAddress: IPAddress
  private let upperAddress: IPAddress
  /// Both ports and the transport, packed so that they compare and hash as one word.
  private let rest: UInt64

  @inline(always)
  init(_ transport: Transport, lower: Endpoint, upper: Endpoint) {
    lowerAddress = lower.address
    upperAddress = upper.address
    let isUDP: UInt64 = if case .udp = transport { 1 } else { 0 }
    rest = isUDP << 32 | UInt64(lower.port) << 16 | UInt64(upper.port)
  }

  var transport: Transport { rest >> 32 == 0 ? .tcp : .udp }
  var lower: Endpoint {
    Endpoint(address: lowerAddress, port: UInt16(truncatingIfNeeded: rest >> 16))
  }
  var upper: Endpoint { Endpoint(address: upperAddress, port: UInt16(truncatingIfNeeded: rest)) }

  @inline(always)
  static func isOrdered(_ first: Endpoint, _ second: Endpoint) -> Bool {
    (first.address.low, first.address.high, first.port)
      <= (second.address.low, second.address.high, second.port)
  }

  @inline(always)
  func hash(with hasher: FoldHash) -> UInt64 {
    let low = hasher.mix(lowerAddress.low, upperAddress.low)
    let high = hasher.mix(lowerAddress.high, upperAddress.high)
    return hasher.mix(low ^ rest, high)
  }

  @inline(always)
  static func == (left: Self, right: Self) -> Bool {
    left.rest == right.rest && left.lowerAddress.low == right.lowerAddress.low
      && left.upperAddress.low == right.upperAddress.low
      && left.lowerAddress.high == right.lowerAddress.high
      && left.upperAddress.high == right.upperAddress.high
  }
}
