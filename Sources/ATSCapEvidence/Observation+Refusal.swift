package import ATSCapFacts

extension Observation {
  /// A cleartext load that is known only from a log. It was refused, so it has no flow.
  package init(refusedCleartextTo host: HostName, line: Int) {
    let nowhere = Endpoint(address: .unspecified, port: 0)
    self.init(
      key: Key(host: host, naming: .seen),
      sample: Sample(
        transport: .tcp, client: nowhere, server: nowhere, originPort: 0, start: Moment(frame: line)
      ))
  }
}
