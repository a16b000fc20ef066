/// What keeps memory from following the size of the capture.
package struct FlowLimits: Sendable {
  /// Flows followed at once. A phone has a few hundred open.
  package var openFlows = 12_000
  /// Out-of-order segments and unfinished messages, over all flows.
  package var heldBytes = 12 << 20
  /// What open flows keep besides: compression tables, long first requests, QUIC handshakes.
  package var stateBytes = 12 << 20
  /// New flows between sweeps. A closed flow stays for one, to absorb late retransmissions.
  package var sweepInterval = 512
  /// In capture time. An idle flow is ended when a sweep is due anyway, if that loses nothing.
  package var idleSeconds = 600

  package init() {}

  /// One shard's part of the limits. A tracker starts to give up buffers at three quarters of its
  /// limit, so while every shard stays within its part, a single tracker would give up nothing.
  func divided(by count: Int) -> FlowLimits {
    guard count > 1 else { return self }
    var part = self
    part.openFlows = openFlows / 4 * 3 / count
    part.heldBytes = heldBytes / 4 * 3 / count
    part.stateBytes = stateBytes / 4 * 3 / count
    part.sweepInterval /= count
    return part
  }
}
