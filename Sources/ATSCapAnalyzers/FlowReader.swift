package import ATSCapCaptureFile
package import ATSCapCryptography
package import ATSCapFacts
package import ATSCapFlows
package import ATSCapLeaks
package import ATSCapWire

/// Gives each flow of a recording its analyzer, and hands on the facts when the flow ends.
package final class FlowReader: FlowConsumer {
  /// How long a server is given before its silence counts against it.
  private static let patienceSeconds = 10

  /// DNS and multicast DNS, whose answers name the flows of every shard.
  package static let namingPorts: (UInt16, UInt16) = (53, 5353)

  package struct Settings: Sendable {
    let chains: ChainReader
    package var scanner: LeakScanner
    package var keyLog: KeyLog
    package var keepsRequests: Bool
    /// Without one, all the requests that are kept stay in memory.
    package var shelf: RequestShelf?

    package init(trust: TrustStore, scanner: LeakScanner, keyLog: KeyLog, keepsRequests: Bool) {
      chains = ChainReader(store: trust)
      self.scanner = scanner
      self.keyLog = keyLog
      self.keepsRequests = keepsRequests
    }
  }

  package let owners: OwnerTable
  let toolkit: Toolkit
  let onFlow: (FlowFacts) -> Void

  package init(
    _ settings: Settings, owners: OwnerTable = OwnerTable(), onFlow: @escaping (FlowFacts) -> Void
  ) {
    self.owners = owners
    toolkit = Toolkit(settings)
    self.onFlow = onFlow
  }

  /// Each name's CNAME targets, from the DNS answers so far.
  package var aliases: [HostName: [HostName]] { toolkit.names.aliases }

  /// With the secrets that the capture itself holds.
  package var keyLog: KeyLog { toolkit.keyLog }

  /// Takes a key log that the capture itself holds.
  package func add(secrets: Reader) {
    toolkit.keyLog.add(secrets)
  }

  package func makeAnalyzer(for flow: FlowOutline) -> any FlowAnalyzer {
    let mayBeDNS = flow.server.port == 53 || flow.client.port == 53 || flow.client.port == 5353
    // Addresses are shared and reassigned, so the name that counts is the one asked for just now.
    let name = toolkit.names.host(of: flow.server.address)
    if let name { toolkit.names.noteConnection(to: name) }
    switch flow.transport {
    case .tcp:
      let detector = ProtocolDetector(Layer(FlowRecord(toolkit)), mayBeDNS: flow.server.port == 53)
      detector.layer.record.resolvedName = name
      return detector
    case .udp:
      let analyzer = DatagramAnalyzer(toolkit, mayBeDNS: mayBeDNS)
      analyzer.record.resolvedName = name
      return analyzer
    }
  }

  package func finish(_ flow: FlowOutline, analyzer: (any FlowAnalyzer)?) {
    if let detector = analyzer as? ProtocolDetector {
      detector.finish()
      emit(flow, detector.layer.record, isSwapped: detector.isSwapped)
    } else if let datagrams = analyzer as? DatagramAnalyzer,
      case let connections = datagrams.lastingConnections, !connections.isEmpty
    {
      for (index, connection) in connections.enumerated() {
        connection.finish()
        connection.record.resolvedName = datagrams.record.resolvedName
        var outline = flow
        if index > 0 { outline.start = connection.start }
        // A UDP flow is never known to be over, so ending it early may lose nothing.
        if connection.hasToldAll { outline.reachedLimit = false }
        emit(outline, connection.record, isSwapped: connection.client == .server)
      }
    } else {
      emit(flow, (analyzer as? DatagramAnalyzer)?.record, isSwapped: false)
    }
  }

  private func emit(_ flow: FlowOutline, _ record: FlowRecord?, isSwapped: Bool) {
    var facts = FlowFacts(
      transport: flow.transport, client: isSwapped ? flow.server : flow.client,
      server: isSwapped ? flow.client : flow.server, start: flow.start)
    (facts.sawOpening, facts.sawClosing) = (flow.wasOpened, flow.wasClosed)
    facts.owner = owners[flow.owner]
    facts.resolvedName =
      (isSwapped ? nil : record?.resolvedName) ?? toolkit.names.host(of: facts.server.address)
    record?.fill(&facts)
    if facts.tls?.wentUnanswered == true {
      // Silence proves nothing in a capture of one direction, or of one that ends too soon.
      let wasListening = flow.transport == .udp || flow.heardServer
      let hadTime = flow.wasClosed || flow.secondsObserved >= Self.patienceSeconds
      facts.tls?.wentUnanswered = wasListening && hadTime && !flow.reachedLimit
    }
    if flow.reachedLimit, flow.transport == .tcp || facts.tls != nil {
      facts.gaps.insert(.limitReached)
    }
    onFlow(facts)
  }
}
