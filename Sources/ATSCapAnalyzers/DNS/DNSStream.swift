import ATSCapFacts
import ATSCapFlows
import ATSCapWire

/// DNS over TCP: messages behind a two-byte length (RFC 7766).
final class DNSStream: StreamParser {
  private let toolkit: Toolkit
  private var pending: [UInt8] = []

  init(_ layer: Layer) {
    toolkit = layer.record.toolkit
  }

  var heldBytes: Int { pending.count }
  var isAtRest: Bool { pending.isEmpty }

  func receive(_ bytes: Reader, from side: Side, at moment: Moment) -> Interest {
    guard side == .server else { return Interest(.server) }
    pending.append(bytes)
    let buffered = pending
    var input = Reader(buffered)
    var unread = input.count
    while let message = try? input.vector16() {
      if let answer = try? DNSAnswer(parsing: message) { toolkit.names.add(answer) }
      unread = input.count
    }
    if unread < buffered.count { pending = Array(buffered.suffix(unread)) }
    return Interest(.server)
  }

  func skip(missing count: Int?, from side: Side) -> Interest {
    if side == .server { pending = [] }
    return Interest(.server)
  }

  func shed() {
    pending = []
  }

  func finish() {}
}
