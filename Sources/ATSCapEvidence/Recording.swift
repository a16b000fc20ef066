package import ATSCapFacts

/// One capture, or the parts of one, after reading.
package struct Recording {
  /// A `Moment`'s part is a place in this list.
  package var captures: [CaptureSummary]
  package var traffic: Traffic
  /// What of the files could not be read.
  package var gaps: [FileGap] = []
  package var hadKeyLog = false
  package var hasClock = true
  /// The options that narrowed the reading, such as `--device`.
  package var narrowing: [String] = []
  private var probeTime: Timestamp?

  package init(captures: [CaptureSummary], traffic: Traffic) {
    self.captures = captures
    self.traffic = traffic
  }

  /// Stands for the file of a probe, so that the frames of one answer can be cited.
  package init(of answer: Probe.Answer) {
    let file = CaptureSummary(
      name: answer.citation.file, format: "pcapng", origin: .probe, packetCount: 0)
    self.init(captures: [file], traffic: Traffic())
    probeTime = answer.citation.time
  }

  package var name: String { captures.first?.name ?? "" }

  /// Tells it from another machine's recording under the same name.
  package var identity: String { "\(name) \(captures.map(\.packetCount).total)" }

  package func citation(of moment: Moment) -> Citation {
    let capture = captures.dropFirst(Int(moment.part)).first
    return Citation(
      file: capture?.name ?? name, origin: capture?.origin ?? .packets, position: moment.frame,
      time: probeTime)
  }
}
