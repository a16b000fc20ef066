import ATSCapFacts
import ATSCapFindings

/// The TCP connections that one file leaves open, or finds open. Where two files meet on one, they
/// are probably parts of a rotated recording.
struct Seams: Sendable {
  private static let limit = 4096

  private var unopened: Set<Set<Endpoint>> = []
  private var unclosed: Set<Set<Endpoint>> = []

  mutating func add(_ flow: FlowFacts) {
    guard flow.transport == .tcp, flow.client.port != 0 else { return }
    if !flow.sawOpening, unopened.count < Self.limit {
      unopened.insert([flow.client, flow.server])
    }
    if flow.sawOpening, !flow.sawClosing, unclosed.count < Self.limit {
      unclosed.insert([flow.client, flow.server])
    }
  }

  static func hint(_ files: [Seams], names: [String]) -> Warning? {
    var leftOpenBy: [Set<Endpoint>: String] = [:]
    for (file, name) in zip(files, names) {
      for ends in file.unclosed where leftOpenBy[ends] == nil { leftOpenBy[ends] = name }
    }
    for (file, name) in zip(files, names) {
      guard let earlier = file.unopened.compactMap({ leftOpenBy[$0] }).filter({ $0 != name }).min()
      else { continue }
      return Warning(
        .rotatedParts, about: name,
        "Connections run from \(earlier) into \(name). If these are parts of one recording, give --parts."
      )
    }
    return nil
  }
}
