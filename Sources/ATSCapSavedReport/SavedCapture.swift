import ATSCapEvidence
import ATSCapFacts

struct SavedCapture: Codable {
  let name: String
  let format: String
  let origin: Origin?
  let packetCount: Int
  let flowCount: Int?
  let os: String?
  let decryptedFlowCount: Int?
  let encryptedFlowCount: Int?
  let processes: [String]?
  let judgedEverything: Bool?
  let holdsAppLines: Bool?

  init(_ capture: CaptureSummary) {
    name = capture.name
    format = capture.format
    origin = capture.origin
    packetCount = capture.packetCount
    flowCount = capture.flowCount
    os = capture.os
    decryptedFlowCount = capture.decryptedFlowCount
    encryptedFlowCount = capture.encryptedFlowCount
    processes = capture.processes
    judgedEverything = capture.judgedEverything
    holdsAppLines = capture.holdsAppLines
  }

  var restored: CaptureSummary {
    var capture = CaptureSummary(
      name: name, format: format, origin: origin ?? Origin(releasedFormat: format),
      packetCount: packetCount)
    (capture.flowCount, capture.os) = (flowCount, os)
    (capture.decryptedFlowCount, capture.encryptedFlowCount) = (
      decryptedFlowCount, encryptedFlowCount
    )
    (capture.processes, capture.judgedEverything) = (processes, judgedEverything)
    capture.holdsAppLines = holdsAppLines
    return capture
  }
}

/// The origin of each of a report's files, by name.
typealias Origins = [String: Origin]

struct SavedCitation: Codable {
  let capture: String
  let frame: Int?
  let origin: Origin?
  /// Seconds since 1970.
  let probedAt: Int?

  init(_ citation: Citation) {
    capture = citation.file
    frame = citation.position
    origin = citation.origin == .packets ? nil : citation.origin
    probedAt = citation.time?.seconds
  }

  func restored(_ origins: Origins) -> Citation {
    Citation(
      file: capture, origin: origin ?? origins[capture] ?? .packets, position: frame,
      time: probedAt.map(Timestamp.init(seconds:)))
  }
}
