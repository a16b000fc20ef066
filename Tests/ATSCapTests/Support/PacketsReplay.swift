import ATSCapFacts
import ATSCapFuzzHarnesses
import Testing

typealias Turn = (sender: Side, bytes: [UInt8])

/// What was said on one flow of a capture file.
func recordedTurns(_ path: String, flow: Int = 0) throws -> [Turn] {
  try #require(try Transcript.all(inCapture: path).dropFirst(flow).first).turns
}

extension Conversation {
  func replaying(_ turns: [Turn], size: Int = 1400) -> Self {
    turns.reduce(self) { $0.send($1.bytes, from: $1.sender, size: size) }
  }

  /// The facts of its only flow.
  func facts(keyLog: String = "") throws -> FlowFacts {
    let flows = try TestCapture(self).flows(keyLog: keyLog)
    #expect(flows.count == 1)
    return try #require(flows.first)
  }
}
