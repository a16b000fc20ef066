import ATSCapAnalyzers
import ATSCapCaptureFile
import ATSCapCryptography
import ATSCapFacts
import ATSCapFlows
import ATSCapLeaks
import ATSCapWire
import Foundation

/// The project's own recordings, as seeds for each target, with the key logs that open them.
package struct Samples: Sendable {
  private static let folders = ["Tests/ATSCapTests/Fixtures", "Captures"]

  private let scanner = Self.makeScanner()
  private let trust = TrustStore(consultsLocalStore: false)
  private var keyLog = KeyLog()
  private let paths: [String]

  package init(projectRoot: String) throws {
    paths = try Self.folders.flatMap { folder in
      try FileManager.default.subpathsOfDirectory(atPath: "\(projectRoot)/\(folder)").sorted()
        .map { "\(projectRoot)/\(folder)/\($0)" }
    }
    for text in try files(".keylog") + [Array((QUICSealer.keyLog + QUICSealer.dataKeyLog).utf8)] {
      keyLog.add(Reader(text))
    }
  }

  /// A scanner remembers what it finds, so an input that is to be masked needs a new one.
  static func makeScanner() -> LeakScanner {
    LeakScanner(
      knownValues: [.email: ["jo@example.org"], .phone: ["+1 555 010 0199"]],
      vendorFields: vendorFields)
  }

  package func seeds(for target: FuzzTarget) throws -> [[UInt8]] {
    switch target {
    case .plist: try files(".plist", ".xcprivacy", "atscap.json") + Self.otherLists
    case .pcapng: try files(".pcapng", "http-get.pcap").map { Array($0.prefix(8192)) }
    case .har: try files(".har")
    case .binary: BuildFileSamples.seeds
    case .probe:
      ["a.example:443", "[2001:db8::1]:8443"].map {
        Array("target=\($0) ending=answered time=1767225600 ports=49152,49153 later=".utf8)
          + repeatElement(UInt8(ascii: "x"), count: 40)
      }
    case .deviceLog: try files(".log", "log-show.json", "-clean.txt").map { Array($0.prefix(8192)) }
    case .mitmproxy: try files(".mitm").flatMap(Self.flows)
    case .chlsj: try files(".chlsj")
    case .chlsx: try files(".chlsx")
    case .chlz:
      try files(".chlsj").flatMap { file in
        try (JSONSerialization.jsonObject(with: Data(file)) as? [Any] ?? []).map {
          Array(try JSONSerialization.data(withJSONObject: $0, options: .sortedKeys))
        }
      }
    case .proxyman: try files(".proxymanlogv2")
    case .zip: try files(".zip", ".chlz")
    case .link: try frames()
    case .reassembly:
      [[0, 0x02, 0xFF, 0xF0, 0, 0, 0x10, 0, 9, 40, 0, 0x10, 0xFF, 0xF1, 30, 1, 0x11, 0, 0, 9]]
    case .dns:
      try (scripts { $0.port == 53 } + [Self.aliasLookup]).flatMap { [$0, Self.overTCP($0)] }
        .map(Self.encode)
    case .quic:
      try
        (scripts { $0.isUDP && $0.port != 53 } + scripts(where: \.isTLS).prefix(12).map(Self.quic))
        .map(Self.encode)
    case .tls: try scripts(where: \.isTLS).map(Self.encode)
    case .http: try scripts { !$0.isUDP && !$0.isTLS }.map(Self.encode) + Self.otherStreams
    case .http3: HTTP3Script.seeds
    case .leaks:
      try scripts { !$0.isUDP && !$0.isTLS }.joined().flatMap(Self.parts)
        + (files(".bplist") + Self.otherBodies).flatMap { [[0] + $0, [0x80] + $0] }
    }
  }

  /// Runs the whole pipeline, with limits small enough for short inputs to reach them.
  func yieldsFacts(needsRequest: Bool = false, _ feed: (FlowReader, inout FlowTracker) -> Void)
    -> Bool
  {
    var found = false
    let settings = FlowReader.Settings(
      trust: trust, scanner: scanner, keyLog: keyLog, keepsRequests: true)
    let reader = FlowReader(settings) {
      found = found || ($0.tls != nil && !needsRequest) || !$0.http.isEmpty
    }
    var limits = FlowLimits()
    (limits.openFlows, limits.sweepInterval, limits.heldBytes) = (4, 4, 8192)
    var tracker = FlowTracker(consumer: reader, limits: limits)
    feed(reader, &tracker)
    _ = tracker.finish()
    return found || !reader.aliases.isEmpty
  }

  private var captures: [String] {
    paths.filter { $0.hasSuffix(".pcap") || $0.hasSuffix(".pcapng") }
  }

  private func files(_ endings: String...) throws -> [[UInt8]] {
    try paths.filter { endings.contains(where: $0.hasSuffix) }
      .map { Array(try Data(contentsOf: URL(filePath: $0))) }
  }

  private func frames() throws -> [[UInt8]] {
    try captures.map { path in
      var steps: [Step] = []
      _ = try CaptureInput(path: path).readPackets(owners: OwnerTable()) { _ in
      } onPacket: {
        let link = FuzzTarget.linkTypes.firstIndex(of: $0.link.rawValue) ?? 0
        steps.append(Step(control: UInt8(link), bytes: [UInt8]($0.bytes)))
      }
      return Self.encode(Array(steps.prefix(5)))
    }
  }

  private func scripts(where isWanted: (Transcript) -> Bool) throws -> [[Step]] {
    try captures.flatMap(Transcript.all).filter(isWanted).map(\.steps)
  }

  private static func encode(_ steps: [Step]) -> [UInt8] {
    Array(steps.flatMap(\.encoded).prefix(8192))
  }

  private static func overTCP(_ steps: [Step]) -> [Step] {
    steps.map {
      Step(control: $0.control | 0x80, bytes: bigEndian($0.bytes.count, size: 2) + $0.bytes)
    }
  }

  /// The first record of each turn of a TLS connection, as a CRYPTO frame.
  private static func quic(_ steps: [Step]) -> [Step] {
    steps.prefix(3).enumerated().map { place, step in
      let bytes = step.bytes
      var rest = Reader(bytes).dropFirst(3)
      var message = (try? [UInt8](rest.vector16())) ?? bytes
      if place == 0, message.count > 38 {
        message.replaceSubrange(6..<38, with: repeatElement(0x11, count: 32))
      }
      return Step(
        control: step.control | Step.sealed | (place < 2 ? 0 : 0x08),
        bytes: QUICSealer.crypto(message))
    }
  }

  /// An HTTP/1 message's target, fields and body, each behind the byte that says what it is.
  private static func parts(of step: Step) -> [[UInt8]] {
    let bytes = step.bytes
    var rest = Reader(bytes)
    _ = rest.take(until: 0x20)
    var parts = [[0x20] + [UInt8](rest.take(until: 0x20))]
    _ = rest.take(until: 0x0A)
    while case let line = rest.take(until: 0x0A).trimmed(), !line.isEmpty {
      parts.append([0x40] + [UInt8](line))
    }
    let choices: [UInt8] = rest.isEmpty ? [] : [0, 1, 2, 3, 5, 9, 0x60]
    let body = [UInt8](rest.prefix(2048))
    return parts + choices.map { [$0] + body }
  }

  /// A query for `a`, and the answer that it is an alias of `b`. No recording holds a CNAME.
  private static let aliasLookup: [Step] = {
    let question: [UInt8] = [1, 97, 0, 0, 1, 0, 1]
    let alias: [UInt8] = [0xC0, 12, 0, 5, 0, 1, 0, 0, 0, 60, 0, 3, 1, 98, 0]
    let address: [UInt8] = [1, 98, 0, 0, 1, 0, 1, 0, 0, 0, 60, 0, 4, 192, 0, 2, 1]
    return [
      Step(control: 0, bytes: [0, 1, 1, 0, 0, 1, 0, 0, 0, 0, 0, 0] + question),
      Step(
        control: 1, bytes: [0, 1, 0x81, 0x80, 0, 1, 0, 2, 0, 0, 0, 0] + question + alias + address),
    ]
  }()

  /// The forms in which none of the project's lists is saved.
  private static let otherLists: [[UInt8]] = [
    Array(#"// note\#n{ A = { B = YES; "c\U00e9" = (1, <0a0b>); }; /* end */ }"#.utf8),
    Array("bplist00".utf8) + [0xD1, 1, 2, 0x51, 0x41, 0xA2, 3, 4, 9, 0x10, 7, 8, 11, 13, 16, 17]
      + [0, 0, 0, 0, 0, 0, 1, 1] + [5, 0, 19].flatMap { bigEndian($0, size: 8) },
  ]

  /// SOCKS, an upgrade to HTTP/2, a playlist and a compressed WebSocket message, which no recording holds.
  private static let otherStreams: [[UInt8]] = {
    func upgrade(to name: String, then bytes: [UInt8]) -> [[UInt8]] {
      let lines = ["GET / HTTP/1.1", "HTTP/1.1 101 OK"].map { "\($0)\r\nUpgrade: \(name)\r\n\r\n" }
      return lines.map { Array($0.utf8) } + [bytes]
    }
    let request = Array("GET / HTTP/1.1\r\nHost: a\r\n\r\n".utf8)
    let scripts: [[[UInt8]]] = [
      [[5, 1, 0], [5, 0], [5, 1, 0, 3, 1, 97, 0, 80], [5, 0, 0, 1, 0, 0, 0, 0, 0, 0], request],
      [[4, 1, 0, 80, 0, 0, 0, 1, 0, 97, 0], [0, 90, 0, 0, 0, 0, 0, 0], request],
      upgrade(
        to: "h2c",
        then: Array("PRI * HTTP/2.0\r\n\r\nSM\r\n\r\n".utf8) + [
          0, 0, 2, 1, 4, 0, 0, 0, 3, 0x82, 0x84,
        ]),
      [
        Array("GET /a.m3u8 HTTP/1.1\r\nAccept: text/html\r\n\r\n".utf8),
        Array(
          """
          HTTP/1.1 200 OK\r\n\r\n#EXTM3U\n#EXT-X-DEFINE:NAME="a",VALUE="b"
          #EXT-X-KEY:METHOD=NONE,URI="http://{$a}/"\nFile1=http://c/\n//d/
          """.utf8),
      ],
      upgrade(to: "websocket", then: [0xC1, 7, 0xF2, 0x48, 0xCD, 0xC9, 0xC9, 0x07, 0x00]),
    ]
    return scripts.map { turns in
      encode(turns.enumerated().map { Step(control: UInt8($0 % 2), bytes: $1) })
    }
  }()
}
