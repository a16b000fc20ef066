import ATSCapFacts
import ATSCapFiles
import ATSCapFuzzHarnesses
import Foundation
import Testing

/// Every recording among the inputs is either read or named as lost.
@Suite struct UnreadInputTests {
  private static let pointer = "version https://git-lfs.github.com/spec/v1\n"

  private let scratch: Scratch
  private let good = TestCapture(.tls("good.example")).pcap()
  private let bad = TestCapture(.http("http://bad.example/")).pcap()

  init() throws {
    scratch = try Scratch()
  }

  private func link(_ name: String, to target: String) throws {
    try FileManager.default.createSymbolicLink(
      atPath: "\(scratch.path)/\(name)", withDestinationPath: target)
  }

  private func names(in arguments: String...) throws -> [Substring] {
    try Tool(["analyze", "--format", "json"] + arguments).report().captures
      .map { $0.name.dropFirst(scratch.path.count + 1) }
  }

  @Test(arguments: [".dot/.run", String(repeating: "a/", count: 100) + "run.pcap"])
  func hiddenAndDeepFilesAreRead(name: String) throws {
    try scratch.write("good.pcap", good)
    try scratch.write(name, bad)
    #expect(Tool("analyze", scratch.path).status == 1)
  }

  #if os(Linux)
    /// Apple's file systems refuse such names.
    @Test func namesThatAreNotUTF8AreRead() throws {
      try scratch.write("good.pcap", good)
      let folder = scratch.path + "/caf\u{10FEE9}"
      #expect(folder.systemPath.suffix(2) == [CChar(truncatingIfNeeded: 0xE9), 0])
      try scratch.write("plain/run.pcap", bad)
      #expect(rename(scratch.path + "/plain", folder.systemPath) == 0)
      #expect(Tool("analyze", scratch.path).status == 1)
      #expect(rename(folder.systemPath, scratch.path + "/plain") == 0)
    }
  #endif

  @Test func linksAreFollowedAndEachFileIsReadOnce() throws {
    let first = try scratch.write("runs/z/first.pcap", good)
    try scratch.write("store/second.pcap", good)
    try scratch.write("neighbour.pcap", bad)
    try scratch.write("runs/.git/lfs/objects/old", bad)
    let links = [
      "runs/alias": "z", "runs/alias.pcap": "z/first.pcap", "runs/store": "../store",
      "runs/up": "..", "runs/self": "self", "store/back": "../runs", "store/up": "..",
    ]
    for (name, target) in links { try link(name, to: target) }
    let runs = scratch.path + "/runs"
    #expect(try names(in: runs, first, runs) == ["runs/z/first.pcap", "runs/store/second.pcap"])
    #expect(Tool("analyze", runs).status == 0)
  }

  enum Loss: CaseIterable {
    case pointer, empty, dangling, cutHAR, headerOnly, otherLink
  }

  private func lose(_ loss: Loss) throws -> String {
    let path = scratch.path + "/lost.pcap"
    switch loss {
    case .pointer: try scratch.write("lost.pcap", Self.pointer)
    case .empty: try scratch.write("lost.pcap", "")
    case .dangling: try link("lost.pcap", to: "gone")
    case .cutHAR: try scratch.write("lost.pcap", #"{"log": {"entries": [{"request": {"ur"#)
    case .headerOnly: try scratch.write("lost.pcap", bad.prefix(30))
    case .otherLink:
      try scratch.write("lost.pcap", TestCapture(.http("http://bad.example/")).pcap(link: 187))
    }
    return path
  }

  @Test(arguments: Loss.allCases, [[], ["--parts"]])
  func aLostRecordingCostsOnlyItself(loss: Loss, options: [String]) throws {
    let lost = try lose(loss)
    #expect(Tool(["analyze", lost] + options).status == (loss == .otherLink ? 3 : 2))
    let read = try scratch.write("read.pcap", good)
    for inputs in [[scratch.path], [lost, read]] {
      let run = Tool(["analyze", "--format", "json"] + inputs + options)
      let report = try run.report()
      #expect(run.status == 3 && report.hosts.map(\.host.description) == ["good.example"])
      #expect(report.assessment.fileGaps.filter { $0.extent == .whole }.map(\.file) == [lost])
      #expect(run.output.contains("run git lfs pull") == (loss == .pointer))
      let listing = Tool(["flows"] + inputs + options).output
      #expect(listing.contains("good.example") && listing.contains("lost.pcap"))
    }
    try scratch.write("read.pcap", bad)
    #expect(Tool(["analyze", scratch.path] + options).status == 1)
  }

  @Test(arguments: [
    ("run.pcap3", 3), ("run.har.gz", 3), (".run.pcap.icloud", 3), ("run.pcap.sha256", 0),
    ("run.pcap.json", 0), ("._run.pcap", 0), ("video.mp4", 0), ("README.md", 0),
    ("networklogs.json", 3), ("flows", 3),
  ])
  func onlyWhatIsNamedLikeARecordingIsMissed(name: String, status: Int32) throws {
    try scratch.write("good.pcap", good)
    try scratch.write(name, Self.pointer)
    #expect(Tool("analyze", scratch.path).status == status)
  }

  @Test(
    arguments: [("run.har.gz.gz", 3), ("networklogs.json", 3), ("video.mp4", 0)], [true, false])
  func whatHidesItsContentMayBeARecording(_ file: (name: String, status: Int32), isZipped: Bool)
    throws
  {
    for content in [gzip(gzip(bad)), Array(Self.pointer.utf8)] {
      let files = ["good.pcap": good, file.name: content]
      for (name, bytes) in isZipped ? ["farm.zip": zipArchive(bytes: files)] : files {
        try scratch.write(name, bytes)
      }
      let run = Tool("analyze", scratch.path)
      #expect(run.status == file.status && run.output.contains(file.name) == (file.status == 3))
    }
  }

  @Test(arguments: [#"{"log": {"#, #"{"log": {"version": "1.2", "crea"#])
  func aHARCutBeforeItsOwnKeysIsLostUnderAnyName(text: String) throws {
    try scratch.write("good.pcap", good)
    try scratch.write("networklogs.json", text)
    let run = Tool("analyze", scratch.path)
    #expect(run.status == 3 && run.output.contains("networklogs.json"))
  }

  @Test func settingsWithAnObjectNamedLogAreNoRecording() throws {
    try scratch.write("good.pcap", good)
    try scratch.write("settings.json", #"{"log": {"level": "debug"}}"#)
    #expect(Tool("analyze", scratch.path).status == 0)
  }

  @Test(arguments: [("latest", 3), ("run.2026-01-01", 3), ("video.mp4", 0)])
  func aDanglingLinkMayHaveLedToAFolder(name: String, status: Int32) throws {
    try scratch.write("good.pcap", good)
    try link(name, to: "gone")
    #expect(Tool("analyze", scratch.path).status == status)
  }

  @Test(.enabled(if: getuid() != 0, "root can read every folder"))
  func aLockedFolderIsNamed() throws {
    try scratch.write("good.pcap", good)
    try scratch.write("locked/run.pcap", bad)
    chmod(scratch.path + "/locked", 0)
    defer { chmod(scratch.path + "/locked", 0o700) }
    let run = Tool("analyze", scratch.path)
    #expect(run.status == 3 && run.output.contains("locked"))
  }

  @Test func aPipeInAFolderIsNotWaitedFor() throws {
    try scratch.write("good.pcap", good)
    #expect(mkfifo(scratch.path + "/live.pcap", 0o600) == 0)
    #expect(Tool("analyze", scratch.path).status == 3)
  }

  @Test func aMistakeInTheCommandStillStopsTheRun() throws {
    let read = try scratch.write("good.pcap", good)
    #expect(Tool("analyze", read, scratch.path + "/absent.pcap").status == 2)
    #expect(Tool("analyze", read, lab("tls10.plist")).status == 2)
  }

  /// All three parts begin within one second.
  @Test func partsAreReadInOrderOfTime() throws {
    let packets = Conversation().client(.request("http://a.example/"), size: 10).packets
    let parts = [packets[..<4], packets[4..<5], packets[5...]]
    for (index, name) in ["ring2", "ring0", "ring1"].enumerated() {
      var file = TestCapture(Array(parts[index])).pcap()
      file[28] = UInt8(index)
      try scratch.write(name, file)
    }
    #expect(try names(in: scratch.path, "--parts") == ["ring2", "ring0", "ring1"])
  }

  @Test(arguments: 0..<40)
  func damageToOneFileOfAFailingRunNeverGoesUnsaid(seed: Int) throws {
    var random = SeededRandom(seed: seed)
    try scratch.write("good.pcap", good)
    var capture = TestCapture(.http("http://bad.example/"))
    // The request and the response, either of which shows that the load was cleartext.
    if seed % 4 == 0 { capture.packets.removeSubrange(3...4) }
    var file = Bool.random(using: &random) ? capture.pcap() : capture.pcapng()
    let place = Int.random(in: 0..<file.count, using: &random)
    switch seed % 4 {
    case 1: file = Array(file.prefix(place | 1))
    case 2: file.replaceSubrange(place..., with: [UInt8].filler(file.count - place, 0xFF))
    case 3: file.insert(contentsOf: [UInt8].filler(7, 0xFF), at: place)
    default: break
    }
    try scratch.write("bad.pcap", file)
    let report = try analyze(scratch.path)
    #expect(
      report.outcome == .fail || report.findings.contains { $0.rule == .known(.notFullyRead) })
  }

  /// Each upload is held until its last segment. Ten fit the limit on buffers, and twenty do not.
  @Test(arguments: [10, 20]) func aFileGivesWhatASingleTrackerWould(count: Int) throws {
    let uploads = (0..<count).map {
      Conversation(to: "203.0.113.10:80", from: UInt16(50_000 + $0)).losing(1, from: .client)
        .client(.filler(900_000), size: 60_000)
    }
    let ends = uploads.map { $0.segment(from: .client, at: 0, [0]) }
    let path = try scratch.write("run.pcap", TestCapture(uploads.flatMap(\.packets) + ends).pcap())
    // Beside a second recording, a file is never split into shards.
    let empty = try scratch.write("empty.pcap", TestCapture([]).pcap())
    let gaps = try [analyze(path), analyze(path, empty)].map(\.assessment.fileGaps)
    #expect(gaps[0] == gaps[1] && gaps[0].isEmpty == (count == 10))
  }

  @Test(arguments: [("fiddler.saz", 3), ("screenshots.zip", 0)])
  func anArchiveWithNoCaptureIsLostOnlyIfNamedLikeARecording(name: String, status: Int32) throws {
    try scratch.write("good.pcap", good)
    try scratch.write(name, zipArchive(["raw/01_c.txt": "GET / HTTP/1.1"]))
    #expect(Tool("analyze", scratch.path).status == status)
  }
}
