import ATSCapAppBinary
import ATSCapFuzzHarnesses
import Foundation
import Testing

@testable import ATSCapAppBundle

struct BuildScanningTests {
  private let scratch: Scratch

  init() throws {
    scratch = try Scratch()
  }

  private static func info(_ name: String) -> [UInt8] {
    Array(infoPlist(["CFBundleExecutable": name]).utf8)
  }

  private static func binary(naming name: String, sdk: Int = 18) -> [UInt8] {
    MachOSample {
      ($0.strings, $0.versionCommand) = (
        ["http://\(name).example.com"], [0x32, 2, 0, sdk << 16, 0]
      )
    }.bytes
  }

  private func read(
    _ files: [String: [UInt8]], as packing: Scratch.Packing,
    _ binaries: BinaryReading = .whole(markers: []), limits: BuildLimits = BuildLimits()
  ) throws -> AppBuild {
    let packed = Dictionary(uniqueKeysWithValues: files.map { ("Payload/Shop.app/" + $0, $1) })
    let stray = ["Symbols/Other": Self.binary(naming: "stray")]
    let path = try scratch.write(bytes: packed.merging(stray) { $1 }, as: packing)
    return try AppBuild(path: path, binaries: binaries, limits: limits)
  }

  @Test(arguments: Scratch.Packing.allCases, ["", "Contents/"])
  func eachBundleHasTheSDKOfItsOwnExecutable(packing: Scratch.Packing, layout: String) throws {
    let code = layout.isEmpty ? "" : "Contents/MacOS/"
    let files = [
      layout + "Info.plist": Self.info("Shop"), code + "Shop": Self.binary(naming: "a", sdk: 16),
      layout + "PlugIns/W.appex/\(layout)Info.plist": Self.info("W"),
      layout + "PlugIns/W.appex/\(code)W": Self.binary(naming: "b", sdk: 17),
      layout + "Frameworks/K.framework/K": Self.binary(naming: "c", sdk: 26),
    ]
    let whole = try read(files, as: packing)
    #expect(whole.executables.map(\.linkedSDK?.major) == [16, 17])
    let owners = whole.scannedFiles?.map {
      "\($0.scan.endpoints) \(whole.executables[whole.indexOfExecutable(holding: $0.path)].name)"
    }
    #expect(
      owners?.sorted() == [
        #"["a.example.com"] Shop"#, #"["b.example.com"] W"#, #"["c.example.com"] Shop"#,
      ])
    let heads = try read(files, as: packing, .linkedSDKs)
    #expect(heads.executables.map(\.linkedSDK?.major) == [16, 17])
    #expect(heads.scannedFiles == nil)
    #expect(try read(files, as: packing, .none).main.linkedSDK == nil)
  }

  @Test(arguments: Scratch.Packing.allCases)
  func whatCannotBeReadIsNamed(packing: Scratch.Packing) throws {
    let files = [
      "Info.plist": Self.info("Shop"), "Shop": Array("version https://git-lfs".utf8),
      "PlugIns/W.appex/Info.plist": Self.info("W"), "Frameworks/E.framework/E": [],
      "Frameworks/S.framework/S": Array("!<arch>\n".utf8), "kernel_blob.bin": [1], "notes.txt": [1],
    ]
    #expect(
      try read(files, as: packing).obstacles == [
        "Shop": .damaged, "PlugIns/W.appex/W": .missing, "Frameworks/E.framework/E": .damaged,
        "kernel_blob.bin": .dartKernel,
      ])
  }

  @Test(arguments: [(1000, nil), (999, .beyondLimit)] as [(Int, Obstacle?)])
  func aGlanceAtAnUnknownFileCountsTowardsTheLimit(room: Int, obstacle: Obstacle?) throws {
    let files = ["Info.plist": Self.info(""), "a.dat": [UInt8].filler(1000), "b.dat": [1]]
    let limits = BuildLimits(bytesScanned: Self.info("").count + room)
    #expect(try read(files, as: .zip, limits: limits).obstacles["b.dat"] == obstacle)
  }

  @Test func anEntryWithAWrongChecksumHidesNoOther() throws {
    let files = [
      "Info.plist": Self.info("A"), "A": Self.binary(naming: "a"), "B": Self.binary(naming: "b"),
    ]
    var archive = zipArchive(bytes: files)
    archive[try #require(archive.firstRange(of: "a.example".utf8)).lowerBound] ^= 2
    let build = try AppBuild(path: scratch.write("a.ipa", archive), binaries: .whole(markers: []))
    #expect(build.obstacles == ["A": .damaged])
    #expect(build.scannedFiles?.flatMap(\.scan.endpoints) == ["b.example.com"])
  }

  @Test func aFrameworksLinkToItsBinaryIsNotASecondFile() throws {
    let files = ["Info.plist": Self.info(""), "K.framework/Versions/A/K": Self.binary(naming: "a")]
    let app = try scratch.write(bytes: files, as: .folder)
    let outside = try scratch.write("elsewhere", Self.binary(naming: "b"))
    for (link, target) in [("K.framework/K", "Versions/A/K"), ("L.dylib", outside)] {
      try FileManager.default.createSymbolicLink(
        atPath: "\(app)/\(link)", withDestinationPath: target)
    }
    let build = try AppBuild(path: app, binaries: .whole(markers: []))
    #expect(build.scannedFiles?.map(\.path) == ["K.framework/Versions/A/K", "L.dylib"])
  }

  @Test(arguments: Scratch.Packing.allCases, [0, 1])
  func aFileBeyondALimitIsLeftUnread(packing: Scratch.Packing, shortfall: Int) throws {
    let files = [
      "Info.plist": Self.info("Y"), "Y": Self.binary(naming: "a"), "Z": Self.binary(naming: "b"),
    ]
    let size = Self.binary(naming: "a").count
    let cases: [(BuildLimits, [String])] = [
      (BuildLimits(fileSize: size - shortfall), ["Y", "Z"]),
      (BuildLimits(bytesScanned: files.values.joined().count - shortfall), ["Z"]),
      (BuildLimits(hostsKept: 2 - shortfall), ["Z"]),
    ]
    for (limits, unread) in cases {
      let obstacles = try read(files, as: packing, limits: limits).obstacles
      #expect(
        obstacles.filter { $1 == .beyondLimit }.keys.sorted() == (shortfall == 0 ? [] : unread))
    }
  }
}

extension AppBuild {
  fileprivate var obstacles: [String: Obstacle] {
    Dictionary(uniqueKeysWithValues: (scannedFiles ?? []).map { ($0.path, $0.scan.obstacle) })
      .compactMapValues(\.self)
  }
}
