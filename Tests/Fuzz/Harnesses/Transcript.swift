import ATSCapCaptureFile
package import ATSCapFacts
import ATSCapFlows
import ATSCapWire

/// What the two sides of a recorded flow said, in order.
package struct Transcript {
  package let turns: [(sender: Side, bytes: [UInt8])]
  let isUDP: Bool
  let port: UInt16

  var isTLS: Bool { !isUDP && turns.first?.bytes.first == 22 }
  var steps: [Step] { turns.map { Step(control: $0.sender == .client ? 0 : 1, bytes: $0.bytes) } }

  package static func all(inCapture path: String) throws -> [Transcript] {
    let scribe = Scribe()
    var tracker = FlowTracker(consumer: scribe)
    _ = try CaptureInput(path: path).readPackets(owners: OwnerTable()) { _ in
    } onPacket: {
      tracker.receive($0)
    }
    _ = tracker.finish()
    return scribe.transcripts
  }
}

private final class Scribe: FlowConsumer {
  var transcripts: [Transcript] = []

  private final class Page: FlowAnalyzer {
    var turns: [(sender: Side, bytes: [UInt8])] = []
    var heldBytes: Int { 0 }

    func receive(_ bytes: Reader, from side: Side, at moment: Moment) -> Interest {
      turns.append((side, [UInt8](bytes)))
      return .both
    }

    func skip(missing count: Int?, from side: Side) -> Interest { .both }
    func shed() {}
  }

  func makeAnalyzer(for flow: FlowOutline) -> any FlowAnalyzer { Page() }

  func finish(_ flow: FlowOutline, analyzer: (any FlowAnalyzer)?) {
    guard let page = analyzer as? Page else { return }
    transcripts.append(
      Transcript(turns: page.turns, isUDP: flow.transport == .udp, port: flow.server.port))
  }
}
