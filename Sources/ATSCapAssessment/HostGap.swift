package import ATSCapEvidence
package import ATSCapFacts

/// Flows of the app's to one host that were not read whole. The host need not have a row.
package struct HostGap: Equatable, Sendable {
  package var host: HostName
  package var gap: Open<Gap>
  package var flowCount: Int
  package var first: Citation

  package init(host: HostName, gap: Open<Gap>, flowCount: Int, first: Citation) {
    self.host = host
    self.gap = gap
    self.flowCount = flowCount
    self.first = first
  }
}

extension GapTally {
  func gaps(of host: HostName, in recording: Recording) -> [HostGap] {
    flows.map {
      HostGap(
        host: host, gap: .known($0), flowCount: $1.count, first: recording.citation(of: $1.first))
    }
  }
}

extension [HostGap] {
  /// One for each host and kind, in order.
  func folded() -> [HostGap] {
    sorted { ($0.host, $0.gap, $0.first) < ($1.host, $1.gap, $1.first) }
      .folded(by: { [$0.host: $0.gap] }, { $0.flowCount.increase(by: $1.flowCount) })
  }
}
