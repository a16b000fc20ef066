import ATSCapFacts

/// One capture, or the parts of one, after reading.
package struct Recording {
  /// A `Moment`'s part is a place in this list.
  package var captures: [CaptureSummary]
  package var traffic: Traffic
  package var hadKeyLog = false
  package var hasClock = true
  /// The options that narrowed the reading, such as `--device`.
  package var narrowing: [String] = []
  /// From reading the files.
  package var warnings: [Warning] = []

  package init(captures: [CaptureSummary], traffic: Traffic) {
    self.captures = captures
    self.traffic = traffic
  }

  var name: String { captures.first?.name ?? "" }

  func place(of moment: Moment) -> FrameReference {
    FrameReference(
      capture: captures.dropFirst(Int(moment.part)).first?.name ?? name, frame: moment.frame)
  }

  func isHAR(at moment: Moment) -> Bool {
    captures.dropFirst(Int(moment.part)).first?.isHAR == true
  }
}
