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

  /// One shard's part of the limits.
  func divided(by count: Int) -> FlowLimits {
    var part = self
    part.openFlows /= count
    part.heldBytes /= count
    part.stateBytes /= count
    part.sweepInterval /= count
    return part
  }
}
