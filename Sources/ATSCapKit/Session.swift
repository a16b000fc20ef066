package import ATSCapAdvice
import ATSCapAnalyzers
import ATSCapAppBundle
import ATSCapAssessment
import ATSCapAttribution
import ATSCapConfiguration
import ATSCapCryptography
import ATSCapDocuments
import ATSCapEvidence
package import ATSCapFacts
import ATSCapFiles
package import ATSCapFindings
import ATSCapLeaks
package import ATSCapPolicy
import ATSCapWire

/// An `Analysis` with every input but the captures read and checked, so that a mistake in one of
/// them shows before the long work begins.
package struct Session: Sendable {
  private static let rootsSizeLimit = 16 << 20

  private(set) var list: CaptureList
  private var options: Analysis
  let os: OSRelease?
  private let build: AppBuild?
  let app: AppUnderTest
  let gate: Gate
  let reader: RecordingReader
  private let probes: [Probe]

  package init(_ options: Analysis) throws(InputError) {
    let advanced = options.advanced
    self.options = options
    os = try options.os.map(OSRelease.init(option:))
    list = try CaptureList(options.captures, areParts: advanced.areParts)
    let configuration = try options.configuration.map(Configuration.init(path:)) ?? Configuration()
    let binaries: BinaryReading =
      advanced.skipsBinaries
      ? .none
      : advanced.needsOnlyPolicy
        ? .linkedSDKs : .whole(markers: SDKDirectory.markers(custom: configuration.sdks))
    build = try options.app.map { (path) throws(InputError) in
      try AppBuild(path: path, binaries: binaries)
    }
    let scanner = LeakScanner(
      knownValues: configuration.knownValues, vendorFields: Catalogue.fields)
    let app = AppUnderTest(
      build: build, configuration: configuration,
      privacyReport: try advanced.privacyReport.map(PrivacyReport.init(path:)),
      processes: options.processes, judgesAll: advanced.judgesAll,
      masker: advanced.reveals ? nil : scanner)
    self.app = app
    var gate = Gate()
    gate.threshold = advanced.threshold ?? (options.failsOnWarnings ? .warning : nil)
    gate.settings = configuration.gate
    gate.settings.isStrict = options.isStrict
    gate.waivers = configuration.waivers
    gate.baselines = try options.baselinePaths.map { (path) throws(InputError) in
      (path, try Report(contentsOf: path).masked(for: app))
    }
    self.gate = gate
    var keyLog = KeyLog()
    for path in options.keyLogs { try keyLog.add(contentsOf: path) }
    let trust = TrustStore(added: try options.trustedRoots.map(Self.roots(at:)))
    reader = try RecordingReader(
      settings: FlowReader.Settings(
        trust: trust, scanner: scanner, keyLog: keyLog, keepsRequests: false), options: advanced)
    let settings = reader.settings
    probes = try options.probes.map { (path) throws(InputError) in
      try Probe(path: path, settings: settings)
    }
  }

  /// With folders replaced by the captures in them.
  package var captures: [String] { list.files }

  /// Every file that is read, and the app's folder if it is one.
  package var inputs: [String] {
    (captures + options.logs).map { $0 == "-" ? "/dev/stdin" : $0 } + options.trustedRoots
      + options.keyLogs + list.archives
      + options.probes + options.baselinePaths
      + [options.app, options.configuration, options.advanced.privacyReport]
      .compactMap(\.self)
  }

  package func analyze() throws(InputError) -> Report {
    try refuseProbesAlone()
    guard !captures.isEmpty || !options.logs.isEmpty else {
      throw InputError(
        "captures", "none is given", advice: "name a pcap or pcapng file, or a proxy's log")
    }
    let logs = try readLogs()
    let answers = ProbeAnswers(probes)
    let (judged, unread) = try mapRecordings { recording, release, folded in
      let assessment = app.assess(recording, on: release, probes: answers)
      let warnings = RecordingWarnings(recording, of: app, assessedAs: assessment).all
      return (
        name: recording.name, os: release, assessment: assessment,
        warnings: folded.reading.warnings + warnings, seams: folded.seams
      )
    }
    let hint = Seams.hint(judged.map(\.seams), names: judged.map(\.name))
    let releases = judged.isEmpty ? [os ?? app.defaultOS] : judged.map(\.os)
    let logged = logs.map { app.assess($0, on: releases[0], probes: answers) }
    let logWarnings = zip(logs, logged).flatMap { Warning.about($0, of: app, assessedAs: $1) }
    var report = Report(
      of: app, on: releases,
      assessments: judged.map(\.assessment) + logged + [Assessment(fileGaps: unread)],
      warnings: judged.flatMap(\.warnings) + [hint].compactMap(\.self) + probeWarnings + logWarnings
    )
    gate.apply(to: &report)
    return report
  }

  /// What other files give, each as a recording of its own.
  func analyze(only files: [String]) throws(InputError) -> Report {
    var other = self
    other.list = try CaptureList(files, areParts: false)
    other.options.advanced.areParts = false
    return try other.analyze()
  }

  /// Hands over each flow as it ends, and returns what there is to say about the files.
  /// `fetch` gives the requests of each of a flow's `shelvedRequests`.
  package func listFlows(_ visit: (FlowFacts, _ fetch: (Range<Int>) -> [HTTPRequest]) -> Void)
    throws(InputError) -> [Warning]
  {
    let shelf = RequestShelf()
    var lister = reader
    (lister.settings.keepsRequests, lister.settings.shelf) = (true, shelf)
    var failure: InputError?
    func fetch(_ batch: Range<Int>) -> [HTTPRequest] {
      do throws(InputError) { return try shelf.requests(in: batch) } catch { failure = error }
      return []
    }
    let (readings, unread) = try list.sift(
      (recordings + list.probes.map { [$0] }).map { parts in
        Result { () throws(InputError) in try lister.read(parts) { visit($0, fetch) } }
      })
    if let failure { throw failure }
    return unread.map(Warning.init) + readings.flatMap { $0.gaps.map(Warning.init) + $0.warnings }
  }

  package func lint() -> Report {
    var report = Report(linting: app, on: os ?? app.defaultOS)
    gate.apply(to: &report)
    return report
  }

  package func merge(_ paths: [String]) throws(InputError) -> Report {
    let sources = try paths.map { (path) throws(InputError) in try Report(contentsOf: path) }
    var report = Report(merging: sources)
    gate.apply(to: &report, mergedFrom: sources)
    return report
  }

  package func explain(_ load: Load, bundle: String?) throws(InputError) -> Explanation {
    Explanation(
      of: load, under: Policy(try executable(named: bundle)?.info, on: os ?? app.defaultOS))
  }

  package func suggest(_ choices: Suggester.Options) throws(InputError) -> Suggestion {
    var choices = choices
    let executable = try executable(named: choices.bundle)
    if executable?.name == build?.main.name { choices.bundle = nil }
    let report = try analyze()
    // Keys that only a later release reads would not help the earliest one recorded.
    let earliest = report.captures.compactMap { $0.os.flatMap(OSRelease.init) }.min {
      $0.rules < $1.rules
    }
    return Suggester(
      report: report, info: executable?.info, os: earliest ?? app.defaultOS, options: choices
    ).suggestion
  }

  /// Reads the recordings side by side, and hands each over with the release whose rules apply to it.
  func mapRecordings<Output: Sendable>(
    _ transform: @Sendable (Recording, OSRelease, RecordingReader.Folded) -> Output
  ) throws(InputError) -> (outputs: [Output], gaps: [FileGap]) {
    let results = try recordings.mapInParallel(jobs: options.advanced.jobs) {
      (parts) throws(InputError) in
      Result { () throws(InputError) in
        let folded = try reader.fold(
          parts, isAlone: captures.count == parts.count, jobs: options.advanced.jobs)
        let release =
          os ?? folded.reading.deviceOS.flatMap { $0.rules >= Version(9) ? $0 : nil }
          ?? app.defaultOS
        return transform(folded.reading.recording(of: folded.traffic), release, folded)
      }
    }
    return try list.sift(results)
  }

  var recordings: [[String]] {
    options.advanced.areParts && !captures.isEmpty ? [captures] : captures.map { [$0] }
  }

  private func readLogs() throws(InputError) -> [DeviceLog] {
    guard (captures + options.logs).count(where: { $0 == "-" }) <= 1 else {
      throw InputError(
        "-", "standard input can be read only once", advice: "save the log as a file")
    }
    let paths = options.logs.uniqued(by: \.self)
    return try paths.mapInParallel(jobs: options.advanced.jobs) { (path) throws(InputError) in
      try DeviceLog(path: path, onRead: options.advanced.onProgress)
    }
  }

  private var probeWarnings: [Warning] {
    let used = options.probes.map { FileStatus($0)?.identity }
    let stray = list.probes.filter { path in !used.contains { $0 == FileStatus(path)?.identity } }
    return probes.flatMap(\.warnings) + stray.map(Warning.init(probeAmongCaptures:))
  }

  private func executable(named name: String?) throws(InputError) -> Executable? {
    guard let name else { return build?.main }
    if let match = build?.executables.first(where: { $0.name == name }) { return match }
    let names = build?.executables.map(\.name).listed(conjunction: "or")
    throw InputError(
      "--bundle \(name)", "the app has no such bundle",
      advice: names.map { "give \($0)" } ?? "give the build with --app")
  }

  private static func roots(at path: String) throws(InputError) -> AddedRoots {
    let bytes = try contents(ofFile: path, kind: "root certificates", limit: rootsSizeLimit)
    return try AddedRoots(Reader(bytes), name: path)
  }
}

extension OSRelease {
  fileprivate init(option text: String) throws(InputError) {
    guard let release = OSRelease(text) else {
      throw InputError(
        "--os \(text)", "not a release of iOS or macOS",
        advice: "write it like ios17, ios15.4 or macos14")
    }
    guard release.hasKnownRules || release.number > Self.newest.number else {
      throw InputError(
        "--os \(text)", "no such release has ATS",
        advice: "give iOS 9 to 18, macOS 10.11 to 15, or either from 26")
    }
    self = release
  }
}

extension Analysis {
  fileprivate var baselinePaths: [String] { [baseline].compactMap(\.self) + baselines }
}
