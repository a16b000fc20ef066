package import ATSCapAttribution
package import ATSCapFacts

/// Traffic that is not the app's.
package struct SetAside: Equatable, Sendable {
  package var host: HostName
  package var reason: SetAsideReason
  package var flowCount: Int
  package var hasCleartext: Bool

  package init(host: HostName, reason: SetAsideReason, flowCount: Int, hasCleartext: Bool) {
    self.host = host
    self.reason = reason
    self.flowCount = flowCount
    self.hasCleartext = hasCleartext
  }
}

/// The app's flows that are neither TLS, QUIC nor HTTP. ATS does not govern them.
package struct OtherTraffic: Equatable, Sendable {
  package var host: HostName
  package var port: UInt16
  /// `tcp` or `udp`.
  package var transport: String
  package var flowCount: Int

  package init(host: HostName, port: UInt16, transport: String, flowCount: Int) {
    self.host = host
    self.port = port
    self.transport = transport
    self.flowCount = flowCount
  }
}
