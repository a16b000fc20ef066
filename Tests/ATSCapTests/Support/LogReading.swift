import ATSCapAnalyzers
import ATSCapCryptography
import ATSCapFacts
import ATSCapLeaks
import ATSCapProxyLogs
import ATSCapWire
import Foundation

/// A file that a proxy saved, or one laid out like it.
func proxyFile(_ name: String) -> String {
  "\(projectRoot)/Tests/ATSCapTests/Fixtures/proxies/\(name)"
}

/// What reading a proxy's log gives.
struct LogReading {
  let flows: [FlowFacts]
  let gaps: [FileGap]

  init(_ bytes: some Sequence<UInt8>, as format: ProxyLogFormat, pieceSize: Int = .max) throws {
    var flows: [FlowFacts] = []
    let settings = FlowReader.Settings(
      trust: TrustStore(consultsLocalStore: false), scanner: LeakScanner(knownValues: [:]),
      keyLog: KeyLog(), keepsRequests: true)
    let reader = FlowReader(settings) { flows.append($0) }
    let stream = MemoryStream(Array(bytes), pieceSize: pieceSize)
    gaps = try format.read(stream, name: "log") { reader.receive($0, part: 0) }.gaps
    self.flows = flows
  }

  init(file name: String, as format: ProxyLogFormat, pieceSize: Int = .max) throws {
    try self.init(
      Data(contentsOf: URL(filePath: proxyFile(name))), as: format, pieceSize: pieceSize)
  }

  var hosts: [String] {
    flows.compactMap { ($0.http.first?.host ?? $0.tunnelTarget)?.host.description }
  }
  var leaks: [LeakKind] { flows.flatMap(\.http).flatMap(\.leaks).map(\.value.kind) }
  var flowGaps: Set<Gap> { Set(flows.flatMap(\.gaps)) }
}
