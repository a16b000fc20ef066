import ATSCapAnalyzers
import ATSCapCaptureFile
import ATSCapEvidence
import ATSCapFacts
import ATSCapFiles
import ATSCapFlows
import Synchronization

extension RecordingReader {
  /// Below this, a recording takes too little time for a second thread to matter.
  static let splittingSize = 8 << 20

  struct Folded {
    var reading: Reading
    var traffic: Traffic
    var seams: Seams
  }

  /// Reads a recording and folds its flows. A large one that `isAlone` is read as two shards, side
  /// by side if `jobs` allows. The number of shards never depends on the machine.
  ///
  /// Shards only save time. If one nears a limit, the recording is read again by a single tracker,
  /// so that a file gives what a pipe would.
  func fold(_ parts: [String], isAlone: Bool, jobs: Int?) throws(InputError) -> Folded {
    if isAlone, Self.isWorthSplitting(parts) {
      let shards = Shard.split(into: 2, sharing: FlowReader.namingPorts)
      let bytesRead = Atomic(0)
      var counting = self
      counting.onProgress = { [onProgress] count in
        bytesRead.wrappingAdd(count, ordering: .relaxed)
        onProgress(count)
      }
      let result = Result { () throws(InputError) in
        try counting.fold(parts, in: shards, isAlone: true, jobs: jobs)
      }
      guard shards.contains(where: \.isAbandoned) else { return try result.get() }
      onProgress(-bytesRead.load(ordering: .relaxed))
    }
    return try fold(parts, in: [.whole], isAlone: isAlone, jobs: jobs)
  }

  private func fold(_ parts: [String], in shards: [Shard], isAlone: Bool, jobs: Int?)
    throws(InputError) -> Folded
  {
    // On one core, one pass over the files feeds every shard.
    let passes = threadCount(for: jobs) < shards.count ? [shards] : shards.map { [$0] }
    let results = try passes.mapInParallel(jobs: jobs) { (shards) throws(InputError) in
      var (shares, seams) = (shards.map { _ in Traffic() }, Seams())
      let reading = try read(parts, in: shards) { place, flow in
        shares[place].add(flow)
        if !isAlone { seams.add(flow) }
      }
      let traffic = shares.dropFirst().reduce(into: shares[0]) { $0.merge($1) }
      return Folded(reading: reading, traffic: traffic, seams: seams)
    }
    return results.dropFirst().reduce(into: results[0]) { whole, shard in
      whole.reading.hasClock = whole.reading.hasClock || shard.reading.hasClock
      whole.reading.aliases.merge(shard.reading.aliases) { first, _ in first }
      whole.traffic.merge(shard.traffic)
    }
  }

  /// Each thread reads the files for itself, which a pipe cannot give and gzip makes too slow.
  private static func isWorthSplitting(_ parts: [String]) -> Bool {
    let files = parts.compactMap { $0 == "-" ? nil : FileStatus($0) }.filter { $0.kind == .file }
    return files.count == parts.count && files.map(\.size).total >= splittingSize
      && parts.allSatisfy { (try? CaptureInput(path: $0))?.isCheapToRead == true }
  }
}
