import ATSCapCaptureFile
import ATSCapDeviceLogs
import ATSCapDocuments
import ATSCapFacts
import ATSCapLeaks
import ATSCapWire

#if canImport(FoundationEssentials)
  import FoundationEssentials
#else
  import Foundation
#endif

/// A parser, and the way that arbitrary bytes reach it. libFuzzer and the mutation test share these.
package enum FuzzTarget: String, CaseIterable, Sendable {
  case plist, leaks, pcapng, probe, link, reassembly, dns, quic, tls, http, http3
  case binary
  case deviceLog = "device-log"
  case har, mitmproxy, chlsj, chlsx, chlz, proxyman, zip

  static let linkTypes: [UInt16] = [101, 1, 0, 9, 50, 51, 105, 108, 113, 127, 192, 276, 104, 239]
  static let mediaTypes: [StaticString] = [
    "", "application/json", "application/x-www-form-urlencoded", "text/xml", "text/plain",
    "multipart/form-data; boundary=b", "application/octet-stream", "text/html; charset=utf-16",
  ]
  private static let codings: [StaticString] = ["", "gzip", "br", "deflate, zstd"]

  /// Returns whether the input meant something to the parser, and so got past its first checks.
  @discardableResult
  package func run(_ input: [UInt8], with samples: Samples) -> Bool {
    switch self {
    case .plist: (try? PropertyList(bytes: input, name: "input")) != nil
    case .binary: BuildFileSamples.run(input)
    case .deviceLog: Self.read(log: Reader(input))
    case .leaks: Self.search(Reader(input), Samples.makeScanner())
    case .pcapng: Self.withFile(input) { Self.read(capture: $0, samples) }
    case .har: samples.yieldsFacts(from: input, as: .har)
    case .probe: ProbeNote(comment: Reader(input).text)?.comment != nil
    case .mitmproxy: samples.yieldsFacts(from: input, as: .mitmproxy)
    case .chlsj: samples.yieldsFacts(from: input, as: .charlesJSON)
    case .chlsx: samples.yieldsFacts(from: input, as: .charlesXML)
    // A changed byte would stop at the archive's checksum, so the input is packed afresh.
    case .chlz:
      samples.yieldsFacts(
        from: zipArchive(bytes: ["0-meta.json": input, "0-req.dat": input]), as: .charlesArchive)
    case .proxyman: samples.yieldsFacts(from: input, as: .proxyman)
    case .zip: Self.withFile(input, Self.open(archive:))
    case .link: Self.decode(frames: input, samples)
    case .reassembly: ReassemblyCheck.run(Reader(input))
    case .dns: Self.play(input, port: 53, samples, isUDP: (input.first ?? 0) & 0x80 == 0)
    case .quic: Self.play(input, port: 443, samples, isUDP: true)
    case .http3: Self.play(http3: input, samples)
    case .tls, .http: Self.play(input, port: 80, samples, isUDP: false)
    }
  }

  /// The first byte says where in a message the rest stands.
  private static func search(_ input: Reader, _ scanner: LeakScanner) -> Bool {
    let (choice, content) = (Int(input[0] ?? 0), input.dropFirst())
    var scan = MessageScan(scanner, role: choice & 0x80 == 0 ? .request : .response)
    _ = scan.address(to: Reader(literal: Samples.vendorHost))
    switch choice >> 5 & 3 {
    case 0:
      scan.scan(
        body: content, contentType: Reader(literal: mediaTypes[choice & 7]),
        contentEncoding: Reader(literal: codings[choice >> 3 & 3]))
    case 1:
      scan.scan(target: content)
      _ = Masker(scanner).masked(url: content.text)
    case 2:
      var value = content
      let name = value.take(until: UInt8(ascii: ":"))
      scan.scan(field: HeaderTable()[name], name: name, value: value)
      _ = Masker(scanner).masked(text: value.text)
    default: scan.scan(webSocketText: content)
    }
    return !scan.leaks.map(\.maskedValue).isEmpty
  }

  /// Two pieces must give the same lines as one.
  private static func read(log input: Reader) -> Bool {
    guard var whole = try? LogReader(opening: input, name: "input"),
      var split = try? LogReader(opening: input, name: "input")
    else { return false }
    whole.receive(input)
    split.receive(input.prefix(input.count / 2))
    split.receive(input.dropFirst(input.count / 2))
    let log = whole.finish()
    precondition(log.lineCount == split.finish().lineCount, "The split changed the lines")
    return !log.refusals.isEmpty
  }

  private static func withFile(_ bytes: [UInt8], _ read: (_ path: String) -> Bool) -> Bool {
    let url = FileManager.default.temporaryDirectory.appending(path: "atscap-fuzz-\(UUID())")
    defer { try? FileManager.default.removeItem(at: url) }
    return (try? Data(bytes).write(to: url)) != nil && read(url.path)
  }

  private static func open(archive path: String) -> Bool {
    let files = (try? RecordingArchive(path: path))?.files ?? []
    for file in files { _ = try? CaptureInput(path: file.path) }
    return !files.isEmpty
  }

  private static func read(capture path: String, _ samples: Samples) -> Bool {
    guard let input = try? CaptureInput(path: path) else { return false }
    return samples.yieldsFacts { reader, tracker in
      _ = try? input.readPackets(owners: reader.owners, onSecrets: reader.add(secrets:)) {
        tracker.receive($0)
      }
    }
  }

  /// Each step is a frame, whose control byte picks its link type and how much was cut off.
  private static func decode(frames: [UInt8], _ samples: Samples) -> Bool {
    samples.yieldsFacts { _, tracker in
      for step in Step.parse(frames) {
        let frame = step.bytes
        let link = LinkType(rawValue: linkTypes[Int(step.control & 15) % linkTypes.count])
        let length = frame.count + Int(step.control >> 4) * 9
        tracker.receive(
          Packet(Reader(frame), originalLength: length, link: link, frame: 1, seconds: 0))
      }
    }
  }

  private static func play(http3 script: [UInt8], _ samples: Samples) -> Bool {
    samples.yieldsFacts(needsRequest: true) { _, tracker in
      var link = Link(port: 443)
      for (bytes, sender) in HTTP3Script.datagrams(script) {
        link.send(datagram: bytes, from: sender, to: &tracker)
      }
    }
  }

  private static func play(_ script: [UInt8], port: UInt16, _ samples: Samples, isUDP: Bool) -> Bool
  {
    samples.yieldsFacts { _, tracker in
      var link = Link(port: port)
      for step in Step.parse(script) {
        if isUDP {
          link.send(datagram: step.datagram, from: step.sender, to: &tracker)
        } else {
          link.send(step, to: &tracker)
        }
      }
    }
  }
}
