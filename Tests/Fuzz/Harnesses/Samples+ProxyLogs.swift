import ATSCapAnalyzers
import ATSCapProxyLogs
import ATSCapWire

extension Samples {
  /// Reads a proxy's log in short pieces, so that its tokens straddle them.
  func yieldsFacts(from log: [UInt8], as format: ProxyLogFormat) -> Bool {
    yieldsFacts { reader, _ in
      _ = try? format.read(MemoryStream(log, pieceSize: 61), name: "input") {
        reader.receive($0, part: 0)
      }
    }
  }

  /// Each flow of a mitmproxy file, since a whole one is longer than a fuzzer's inputs.
  static func flows(in file: [UInt8]) -> [[UInt8]] {
    var flows: [[UInt8]] = []
    var rest = Reader(file)
    while let colon = rest.firstIndex(of: UInt8(ascii: ":")),
      let length = rest.prefix(colon).number()
    {
      flows.append([UInt8](rest.take(upTo: colon + length + 2)))
    }
    return flows
  }
}
