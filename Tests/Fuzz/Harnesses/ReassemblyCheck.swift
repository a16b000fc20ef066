import ATSCapFacts
import ATSCapFlows
import ATSCapWire

/// Sends segments whose bytes count upwards with their sequence numbers, and stops the program if
/// any are delivered out of that order.
final class ReassemblyCheck: FlowConsumer {
  private var delivered = false

  private final class Counter: FlowAnalyzer {
    private var expected = Sided<UInt8?>(both: nil)

    var heldBytes: Int { 0 }

    func receive(_ bytes: Reader, from side: Side, at moment: Moment) -> Interest {
      for byte in [UInt8](bytes) {
        precondition(expected[side] ?? byte == byte, "bytes out of order")
        expected[side] = byte &+ 1
      }
      return .both
    }

    func skip(missing count: Int?, from side: Side) -> Interest {
      precondition(count ?? 1 > 0, "an empty gap")
      expected[side] = count.flatMap { count in
        expected[side].map { $0 &+ UInt8(truncatingIfNeeded: count) }
      }
      return .both
    }

    func shed() {}
  }

  /// Five bytes make a segment: its side and scale, its flags, its position, its length.
  static func run(_ script: Reader) -> Bool {
    var limits = FlowLimits()
    limits.heldBytes = 4096
    let check = ReassemblyCheck()
    var tracker = FlowTracker(consumer: check, limits: limits)
    var link = Link(port: 80)
    var input = script
    while let control = try? input.u8(), let flags = try? input.u8(),
      let position = try? input.u16(), let length = try? input.u8()
    {
      // Positions lie around zero, so that sequence numbers wrap.
      let sequence = Int(Int16(bitPattern: position)) << Int(control >> 1 & 3 * 6)
      let first = sequence + (flags & 0x02 == 0 ? 0 : 1)
      link.send(
        (0..<Int(length)).map { UInt8(truncatingIfNeeded: first + $0) }, missing: Int(control >> 5),
        at: sequence, flags: flags, from: control & 1 == 0 ? .client : .server, to: &tracker)
    }
    _ = tracker.finish()
    return check.delivered
  }

  func makeAnalyzer(for flow: FlowOutline) -> any FlowAnalyzer { Counter() }

  func finish(_ flow: FlowOutline, analyzer: (any FlowAnalyzer)?) {
    delivered = delivered || analyzer != nil
  }
}
