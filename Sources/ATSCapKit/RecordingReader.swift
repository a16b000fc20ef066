import ATSCapAnalyzers
import ATSCapCaptureFile
import ATSCapEvidence
import ATSCapFacts
import ATSCapFindings
import ATSCapFlows
import ATSCapPolicy

/// Runs the files of one recording through the pipeline, from bytes to facts.
struct RecordingReader: Sendable {
  /// What the files said besides their flows.
  struct Reading {
    var captures: [CaptureSummary] = []
    var gaps: [FileGap] = []
    var warnings: [Warning] = []
    var deviceOS: OSRelease?
    var hasClock = false
    var keyLog = KeyLog()
    var narrowing: [String] = []
    var aliases: [HostName: [HostName]] = [:]

    func recording(of traffic: Traffic) -> Recording {
      var recording = Recording(captures: captures, traffic: traffic)
      recording.traffic.aliases = aliases
      recording.gaps = gaps
      recording.hasClock = hasClock || traffic.flowCount == 0
      recording.hadKeyLog = !keyLog.isEmpty
      recording.narrowing = narrowing
      return recording
    }
  }

  var settings: FlowReader.Settings
  let filter: String?
  let devices: [AddressRange]
  var onProgress: @Sendable (Int) -> Void

  init(settings: FlowReader.Settings, options: Analysis.Advanced) throws(InputError) {
    self.settings = settings
    filter = options.filter
    onProgress = options.onProgress
    devices = try options.devices.map { (text) throws(InputError) in
      guard let range = AddressRange(text) else {
        throw InputError(
          "--device \(text)", "not an IP address",
          advice: "give the device's address, or a CIDR range")
      }
      return range
    }
    _ = try filter.map(PacketFilter.init)
  }

  func read(_ parts: [String], onFlow: (FlowFacts) -> Void) throws(InputError) -> Reading {
    try read(parts, in: [.whole]) { onFlow($1) }
  }

  /// Reads the files once for all of `shards`. `onFlow` hears each flow with its shard's place in
  /// that list. Only packets can be split, so a proxy's log needs `.whole`.
  func read(_ parts: [String], in shards: [Shard], onFlow: (Int, FlowFacts) -> Void)
    throws(InputError) -> Reading
  {
    try withoutActuallyEscaping(onFlow) { (onFlow) throws(InputError) in
      var hasClock = false
      let owners = OwnerTable()
      let readers = shards.enumerated().map { place, shard in
        FlowReader(settings, owners: owners) { flow in
          hasClock = hasClock || flow.start.time != nil
          if shard.owns(flow.client.port, flow.server.port) { onFlow(place, flow) }
        }
      }
      var reading = try read(parts, in: shards, into: readers)
      reading.hasClock = hasClock
      return reading
    }
  }

  private func read(_ parts: [String], in shards: [Shard], into readers: [FlowReader])
    throws(InputError) -> Reading
  {
    var tracker = FlowTracker(
      zip(shards, readers).map { ($0, $1) }, filter: try filter.map(PacketFilter.init),
      devices: devices)
    var reading = Reading()
    var failures: [InputError] = []
    for path in parts {
      do {
        try read(path, shard: shards[0], into: readers, through: &tracker, &reading)
      } catch {
        failures.append(error)
      }
    }
    if failures.count == parts.count, let first = failures.first { throw first }
    reading.gaps += failures.map(FileGap.init)
    reading.gaps += tracker.finish().gaps(in: reading.captures.first?.name ?? "")
    reading.keyLog = readers[0].keyLog
    reading.narrowing = (devices.isEmpty ? [] : ["--device"]) + (filter == nil ? [] : ["--filter"])
    for reader in readers { reading.aliases.merge(reader.aliases) { first, _ in first } }
    return reading
  }

  private func read(
    _ path: String, shard: Shard, into readers: [FlowReader], through tracker: inout FlowTracker,
    _ reading: inout Reading
  ) throws(InputError) {
    let input = try CaptureInput(
      path: path, onRead: { if shard.index == 0 { onProgress($0) } }, while: { !shard.isAbandoned })
    tracker.part = Int32(clamping: reading.captures.count)
    var summary = CaptureInput.Summary()
    // A file that fails halfway is listed too, since its flows so far refer to it.
    defer {
      reading.captures.append(
        CaptureSummary(
          name: input.name, format: input.format.name, origin: input.format.origin,
          packetCount: summary.packetCount))
    }
    if case .proxyLog(let format) = input.format {
      summary = try read(log: input, as: format, part: tracker.part, into: readers[0], &reading)
    } else {
      summary = try input.readPackets(owners: readers[0].owners) { secrets in
        for reader in readers { reader.add(secrets: secrets) }
      } onPacket: {
        tracker.receive($0)
      }
    }
    reading.deviceOS = reading.deviceOS ?? summary.deviceOS.flatMap(OSRelease.init)
    let losses = tracker.takeLosses().gaps(in: input.name)
    reading.gaps += summary.gaps(in: input.name) + losses
    if !losses.isEmpty, losses.compactMap(\.count).total >= summary.packetCount {
      reading.gaps.append(
        FileGap(file: input.name, .whole, cause: "none of its frames could be decoded"))
    }
  }
}

extension FlowTracker.Losses {
  fileprivate func gaps(in file: String) -> [FileGap] {
    let counts =
      unknownLinks.sorted { $0.key < $1.key }.map {
        ($1, "of link type \($0), which atscap does not read")
      } + [
        (encryptedWiFi, "of encrypted Wi-Fi (record on the device or the access point instead)"),
        (tunnelled, "inside tunnels such as GRE or IPsec (record inside the tunnel)"),
        (fragments, "of IP packets that never became whole"),
        (malformed, "with headers that are cut or make no sense"),
      ]
    return counts.filter { $0.0 > 0 }.map { FileGap(file: file, .frames, count: $0, cause: $1) }
  }
}
