import ATSCapAnalyzers
import ATSCapCaptureFile
import ATSCapFacts
import ATSCapFindings
import ATSCapProxyLogs

extension RecordingReader {
  /// With `--device`, the entries of other known clients are left out.
  func read(
    log input: CaptureInput, as format: ProxyLogFormat, part: Int32, into flows: FlowReader,
    _ reading: inout Reading
  ) throws(InputError) -> CaptureInput.Summary {
    let summary = try format.read(input.stream, name: input.name) { exchange in
      if let client = exchange.client, !devices.isEmpty,
        !devices.contains(where: { $0.contains(client) })
      {
        return
      }
      flows.receive(exchange, part: part)
    }
    reading.gaps += summary.gaps
    if filter != nil {
      reading.warnings.append(
        Warning(
          .undecodedFrames, about: input.name,
          "\(input.name): --filter needs packets, so it does not apply to a proxy's log."))
    }
    return CaptureInput.Summary(packetCount: summary.entryCount)
  }
}
