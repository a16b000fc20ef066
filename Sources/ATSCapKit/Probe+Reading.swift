import ATSCapAnalyzers
import ATSCapCaptureFile
import ATSCapEvidence
import ATSCapFacts
import ATSCapFlows

extension Probe {
  /// Reads a file that `atscap probe` wrote. A damaged one is refused whole, since a new one is soon
  /// made.
  init(path: String, name: String? = nil, settings: FlowReader.Settings) throws(InputError) {
    func failure(_ cause: String) -> InputError {
      InputError(path, cause, advice: "make one with `atscap probe CAPTURE -o probe.pcapng`")
    }
    let input = try CaptureInput(path: path)
    guard input.format == .pcapng else { throw failure("not a probe") }
    var flows: [UInt16: FlowFacts] = [:]
    let reader = FlowReader(settings) { if $0.isProbe { flows[$0.client.port] = $0 } }
    var tracker = FlowTracker(consumer: reader)
    let read = try input.readPackets(owners: reader.owners, onSecrets: reader.add(secrets:)) {
      tracker.receive($0)
    }
    _ = tracker.finish()
    guard input.isProbe || !read.probeComments.isEmpty else { throw failure("not a probe") }
    guard read.probeComments.count <= ProbeTarget.limit else {
      throw failure("holds more than \(ProbeTarget.limit) targets, the limit for a probe")
    }
    let notes = read.probeComments.compactMap(ProbeNote.init)
    let ports = notes.flatMap(\.ports)
    guard Set(ports).count == ports.count else {
      throw InputError(path, "holds several probes", advice: "give each with its own --probe")
    }
    guard read.damage == nil, notes.count == read.probeComments.count,
      Set(ports) == Set(flows.keys), flows.values.allSatisfy(\.sawClosing)
    else { throw failure("the probe is cut short or damaged") }
    var summary = CaptureSummary(
      name: name ?? input.name, format: input.format.name, origin: .probe,
      packetCount: read.packetCount)
    summary.flowCount = flows.count
    let answers = notes.map { note in
      Answer(
        target: note.target, ending: note.ending, flows: note.ports.compactMap { flows[$0] },
        file: summary.name, time: note.time)
    }
    self.init(summary: summary, answers: answers)
  }
}
