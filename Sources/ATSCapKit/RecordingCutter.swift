import ATSCapAnalyzers
import ATSCapAssessment
import ATSCapAttribution
import ATSCapCaptureFile
import ATSCapEvidence
import ATSCapFacts
import ATSCapFiles
import ATSCapFlows
import ATSCapPolicy
import ATSCapProxyLogs
import ATSCapReporting
import ATSCapWire

/// Cuts one recording down to the app's flows to one vendor.
///
/// It reads the recording three times: a host's CNAMEs may come after its flows, and a flow is
/// known only once its packets have passed.
struct RecordingCutter {
  /// What the recording holds as a whole.
  let assessment: Assessment
  /// Chosen connections that carried other requests too. A TCP stream cannot be cut in two.
  private(set) var sharedFlowCount = 0
  private(set) var sharingHosts: Set<HostName> = []
  private(set) var hasKeys = false

  private let parts: [String]
  private var picker = FlowPicker()
  /// For each part, the frames or entries at which the chosen flows begin.
  private var starts: [Int32: Set<Int>] = [:]
  /// The hosts that would lose their name or their SDK without the answers of DNS.
  private var lookedUp: Set<HostName> = []
  private var keyLines: [String] = []
  private let deviceOS: OSRelease?

  init(
    _ parts: [String], for vendor: Vendor, reader: RecordingReader, app: AppUnderTest,
    os: OSRelease?
  )
    throws(InputError)
  {
    let whole = try reader.fold(parts, isAlone: true, jobs: nil)
    let release = os ?? app.defaultOS
    // A part that could not be opened has no number.
    self.parts = whole.reading.captures.map(\.name)
    deviceOS = whole.reading.deviceOS
    assessment = app.assess(whole.reading.recording(of: whole.traffic), on: release)
    let hosts = Set(assessment.hosts.filter(vendor.isBehind).map(\.host))
    guard !hosts.isEmpty else { return }
    var hellos: [ClientHello] = []
    let reading = try reader.read(parts) { flow in
      var traffic = Traffic()
      traffic.add(flow)
      let isChosen =
        traffic.observations.contains { hosts.contains($0.key.host) }
        && choose(app.assess(whole.reading.recording(of: traffic), on: release), for: vendor)
      picker.note(flow, isChosen: isChosen)
      guard isChosen else { return }
      starts[flow.start.part, default: []].insert(flow.start.frame)
      if let hello = flow.tls?.clientHello, !whole.reading.keyLog.isEmpty { hellos.append(hello) }
      let isNamedByDNS = traffic.observations.contains { $0.key.naming == .resolved }
      let mayBeCover = flow.tls?.clientHello?.extensions.contains(.encryptedClientHello) == true
      if isNamedByDNS || mayBeCover, let name = flow.resolvedName, hosts.contains(name) {
        lookedUp.insert(name)
      }
    }
    keyLines = hellos.flatMap(reading.keyLog.lines(for:)).uniqued(by: \.self)
    hasKeys = !keyLines.isEmpty
  }

  /// Whether to keep a flow. `alone` is what it would give as a recording of its own.
  private mutating func choose(_ alone: Assessment, for vendor: Vendor)
    -> Bool
  {
    let rows = alone.hosts.filter { $0.flowCount > 0 }
    guard rows.contains(where: vendor.isBehind) else { return false }
    let others = rows.filter { !vendor.isBehind($0) }.map(\.host) + alone.setAside.map(\.host)
    guard others.isEmpty else {
      sharedFlowCount += 1
      sharingHosts.formUnion(others)
      return false
    }
    for row in rows {
      for case .alias in row.sdk?.evidence ?? [] { lookedUp.insert(row.host) }
    }
    return true
  }

  /// Writes packets to `stem.pcapng`, and a proxy's entries to `stem.har`. Returns the names written.
  func write(to folder: NewFolder, stem: String) throws(InputError) -> [String] {
    guard !starts.isEmpty else { return [] }
    let (packetFile, entryFile) = (stem + ".pcapng", stem + ".har")
    var packets = CaptureWriter(
      application: "atscap \(toolVersion)",
      comments: ["Cut down to one vendor's traffic by atscap. Nothing in it is masked."],
      deviceOS: deviceOS?.description)
    packets.add(keyLog: keyLines.map { $0 + "\n" }.joined())
    var entries = HARWriter(version: toolVersion)
    var (hasPackets, hasEntries) = (false, false)
    var failure: InputError?
    func append(to name: String, _ bytes: () throws(InputError) -> [UInt8]) {
      guard failure == nil else { return }
      do throws(InputError) { try folder.append(try bytes(), to: name) } catch { failure = error }
    }
    let owners = OwnerTable()
    var picker = picker
    for (part, path) in zip(Int32(0)..., parts) {
      let input = try CaptureInput(path: path)
      // The damage of a file is among the gaps of the first reading, so it is no error here.
      if case .proxyLog(let format) = input.format {
        _ = try? format.read(input.stream, name: input.name) { exchange in
          guard starts[part]?.contains(exchange.number) == true else { return }
          hasEntries = true
          append(to: entryFile) { () throws(InputError) in try entries.bytes(for: exchange) }
        }
        continue
      }
      _ = try? input.readPackets(owners: owners) { _ in
      } onPacket: { packet in
        let copies = picker.pick(packet, part: part) { answer in
          HostName(askedIn: answer).map(lookedUp.contains) ?? false
        }
        for copy in copies {
          let bytes = copy.bytes
          packets.add(
            packet: Reader(bytes), link: copy.link, microseconds: copy.microseconds,
            missing: copy.missing, owner: owners[copy.owner])
          hasPackets = true
          append(to: packetFile) { packets.takeBytes() }
        }
      }
    }
    if hasEntries { append(to: entryFile) { entries.closing } }
    if let failure { throw failure }
    return (hasPackets ? [packetFile] : []) + (hasEntries ? [entryFile] : [])
  }
}
