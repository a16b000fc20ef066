import ATSCapDocuments
import ATSCapZIP
import Foundation
import Testing

@testable import ATSCapAppBundle

struct AppBuildTests {
  private static let shop = infoPlist(["CFBundleExecutable": "Shop"])
  private let scratch: Scratch

  init() throws {
    scratch = try Scratch()
  }

  @Test(
    arguments: [
      "", "Contents/", "Shop.app/", "Shop.app/Contents/", "Payload/Shop.app/", "Payload/商店.app/",
      "Export/Payload/Shop.app/", "Products/Applications/Shop.app/",
      "Shop 1.0.xcarchive/Products/Applications/Shop.app/",
    ], Scratch.Packing.allCases)
  func findsTheApp(folder: String, packing: Scratch.Packing) throws {
    var files = [
      folder + "Info.plist": Self.shop,
      folder + "Base.lproj/Main.storyboardc/Info.plist": infoPlist(["UIStoryboardVersion": "1"]),
      "__MACOSX/Other.app/._Info.plist": "junk",
    ]
    if let products = folder.range(of: "Products") {
      files[folder[..<products.lowerBound] + "Info.plist"] = infoPlist(["ArchiveVersion": "2"])
    }
    let path = try scratch.write(files, as: packing)
    let build = try AppBuild(path: path)
    #expect(build.executables.map(\.name) == ["Shop"])
    #expect(build.warnings == [])
    #expect(build.main.file == (packing == .zip ? path : "\(path)/\(folder)Info.plist"))
    #expect(build.main.pathInArchive == (packing == .zip ? folder + "Info.plist" : nil))
  }

  @Test(arguments: Scratch.Packing.allCases)
  func listsWhatTheAppHolds(packing: Scratch.Packing) throws {
    let version = infoPlist(["CFBundleIdentifier": "net.adkit", "CFBundleVersion": "2.2"])
    let files = [
      "Info.plist": Self.shop,
      "AppClips/Clip.app/Info.plist": Self.shop,
      "Extensions/Intent.appex/Info.plist": infoPlist(["CFBundleExecutable": "$(NAME)"]),
      "PlugIns/Broken.appex/Info.plist": "<plist><dict>",
      "Watch/Wrist.app/Info.plist": infoPlist(["CFBundleExecutable": "Wrist"]),
      "Watch/Wrist.app/PlugIns/A.appex/Info.plist": infoPlist(["CFBundleExecutable": "Face"]),
      "Frameworks/AdKit.framework/Info.plist": version,
      "Frameworks/AdKit.framework/Ads.bundle/PrivacyInfo.xcprivacy": xmlPlist(""),
      "Frameworks/Mac.framework/Versions/A/Resources/Info.plist": version,
      "PrivacyInfo.xcprivacy": xmlPlist(""),
    ]
    let packed = Dictionary(uniqueKeysWithValues: files.map { ("Payload/Shop.app/" + $0, $1) })
    let build = try AppBuild(path: scratch.write(packed, as: packing))
    #expect(build.companions.map(\.name) == ["Clip", "Intent", "Wrist", "Face"])
    #expect(build.companions.map(\.kind) == [.appClip, .appExtension, .watchApp, .appExtension])
    #expect(build.components.map(\.name) == ["AdKit", "Ads", "Mac"])
    #expect(build.components.map(\.version) == ["2.2", nil, "2.2"])
    #expect(build.components.first?.path == "Frameworks/AdKit.framework")
    #expect(build.manifests.map(\.component) == ["AdKit", nil])
    #expect(build.warnings.map { $0.contains("Broken.appex/Info.plist") } == [true])
  }

  @Test(
    arguments: [
      (["Payload/Shop.app/readme.txt": "x"], "has no Info.plist"),
      (["Watch/Wrist.app/Info.plist": shop], "holds no app"),
      (["Ads.framework/Info.plist": shop], "holds no app"),
      (["Shop.ipa": "x"], "give the 'Shop.ipa' inside it"),
      (["A.app/Info.plist": shop, "B.app/Info.plist": shop], "several apps, 'A.app' and 'B.app'"),
      (["Info.plist": infoPlist(["CFBundlePackageType": "FMWK"])], "of a framework"),
      (["Info.plist": infoPlist(["ArchiveVersion": "2"]), "Products/a": "x"], "archive's own"),
    ], Scratch.Packing.allCases)
  func refusesWhatIsNoApp(example: (BuildFiles, String), packing: Scratch.Packing) throws {
    let path = try scratch.write(example.0, as: packing)
    #expect(refusal { try AppBuild(path: path) }.contains(example.1))
  }

  @Test(
    arguments: [
      "```xml\n\(shop)```\n", "...\n" + shop, #"{"CFBundleExecutable": "Shop"}"#,
      "<key>CFBundleExecutable</key><string>Shop</string>",
      shop.replacing("<key>", with: "\u{A0}<key>"),
    ], Scratch.Packing.allCases)
  func aBuildsInfoPlistIsReadAsADeviceWould(text: String, packing: Scratch.Packing) throws {
    #expect(try AppBuild(path: scratch.write("pasted.plist", text)).main.name == "Shop")
    let paths = [
      try scratch.write(["Shop.app/Info.plist": text], as: packing),
      try scratch.write("Shop.app/Info.plist", text),
    ]
    for path in paths { #expect(refusal { try AppBuild(path: path) }.contains("Info.plist")) }
  }

  @Test func aBadlyNamedAssetIsLeftOutWithAWarning() throws {
    let archive = zipArchive(["Shop.app/Info.plist": Self.shop, "Shop.app/caf#.png": "x"])
    let misnamed = archive.replacing(Array("caf#".utf8), with: Array("caf".utf8) + [0xE9])
    let build = try AppBuild(path: scratch.write("Shop.ipa", misnamed))
    #expect(build.main.name == "Shop")
    #expect(build.warnings.map { $0.contains("1 entry with a name") } == [true])
  }

  @Test func refusesEveryTruncationOfAnArchive() throws {
    let archive = zipArchive(["Payload/Shop.app/Info.plist": Self.shop])
    for length in stride(from: 4, to: archive.count - 2, by: 7) {
      let path = try scratch.write("Shop.ipa", archive.prefix(length))
      #expect(refusal { try AppBuild(path: path) }.contains("damaged"))
    }
  }

  @Test func followsLinksToBundlesButNotInCircles() throws {
    let path = try scratch.write(["Info.plist": Self.shop], as: .folder)
    try scratch.write("elsewhere/Info.plist", infoPlist(["CFBundleExecutable": "Widget"]))
    let links = ["Loop.app": ".", "up": "..", "self": "self", "Widget.appex": "../elsewhere"]
    for (name, target) in links {
      try FileManager.default.createSymbolicLink(
        atPath: "\(path)/\(name)", withDestinationPath: target)
    }
    #expect(try AppBuild(path: path).executables.map(\.name) == ["Shop", "Widget"])
  }

  @Test(arguments: Scratch.Packing.allCases)
  func limitsHoldOnBothSides(packing: Scratch.Packing) throws {
    let path = try scratch.write(
      ["Info.plist": Self.shop, "A.appex/Info.plist": Self.shop], as: packing)
    let exact = BuildLimits(
      entries: 3, bytesRead: 2 * Self.shop.utf8.count, pathLength: 18, depth: 2)
    #expect(try AppBuild(path: path, limits: exact).companions.count == 1)
    for limit in [\BuildLimits.entries, \.bytesRead, \.pathLength, \.depth] {
      var tight = exact
      tight[keyPath: limit] -= 1
      #expect(refusal { try AppBuild(path: path, limits: tight) }.contains("which is the limit"))
    }
  }

  @Test(arguments: [0, 1])
  func anArchiveIsTakenAtItsWordForTooManyEntries(excess: Int) throws {
    let path = try scratch.write(["Info.plist": Self.shop], as: .zip)
    let plain = try Data(contentsOf: URL(filePath: path))
    let end = try #require(plain.lastRange(of: [0x50, 0x4B, 5, 6])).lowerBound
    func field(_ value: Int, _ width: Int) -> [UInt8] {
      (0..<width).map { UInt8(truncatingIfNeeded: value >> (8 * $0)) }
    }
    let total = field(BuildLimits().entries + excess, 8)
    let record: [[UInt8]] = [
      [0x50, 0x4B, 6, 6], field(44, 8), field(45, 2), field(45, 2), field(0, 8), total, total,
      Array(plain[end + 12..<end + 16]), field(0, 4), Array(plain[end + 16..<end + 20]),
      field(0, 4),
    ]
    let locator: [[UInt8]] = [[0x50, 0x4B, 6, 7], field(0, 4), field(end, 8), field(1, 4)]
    var zip64 = Array(plain.prefix(end + 22))
    zip64.insert(contentsOf: (record + locator).joined(), at: end)
    try Data(zip64).write(to: URL(filePath: path))
    let result = refusal { try AppBuild(path: path) }
    #expect(excess == 0 ? result.isEmpty : result.contains("files and folders, which is the limit"))
  }

  @Test func whatBinaryListsUnfoldToCountsAgainstTheLimit() throws {
    let path = try scratch.write(["Info.plist": Self.shop], as: .folder)
    let list = try BinaryPropertyListTests.sample()
    try scratch.write("build/A.appex/Info.plist", list)
    let limits = BuildLimits(bytesRead: Self.shop.utf8.count + list.count)
    #expect(refusal { try AppBuild(path: path, limits: limits) }.contains("which is the limit"))
  }

  @Test(arguments: [
    ("true", "<string>Ads.Example.net</string>", ["ads.example.net"], nil),
    ("true", "<string>https://ads.example.net/v1</string>", ["ads.example.net"], "bare domain"),
    ("true", "<string>ads.example.net/</string>", ["ads.example.net"], "bare domain"),
    ("true", "<string>ads.example.net?a=1</string>", ["ads.example.net"], "bare domain"),
    ("true", "<string>ads</string>", ["ads"], "bare domain"),
    ("false", "", [], nil),
    ("false", "<string></string>", [], "NSPrivacyTracking is not true"),
    ("true", "", [], "NSPrivacyTrackingDomains is empty"),
    ("string", "", [], "a string, not a Boolean"),
    ("true", "<dict/>", [], "not an array of strings"),
    ("true", "<string>", [], "cannot be read"),
  ])
  func readsPrivacyManifests(flag: String, items: String, domains: [String], fault: String?) throws
  {
    let text = xmlPlist(
      "<key>NSPrivacyTracking</key><\(flag)/>"
        + "<key>NSPrivacyTrackingDomains</key><array>\(items)</array>")
    let path = try scratch.write(
      ["Info.plist": Self.shop, "PrivacyInfo.xcprivacy": text], as: .zip)
    let manifest = try #require(try AppBuild(path: path).manifests.first)
    #expect(manifest.trackingDomains == domains)
    #expect(manifest.faults.map { $0.contains(fault ?? "") } == (fault == nil ? [] : [true]))
  }

  @Test func namesItsLibrary() {
    #expect(ZIPEntries.libraryVersion.hasPrefix("libarchive 3."))
  }

  @Test(arguments: Scratch.Packing.allCases)
  func programsAreFoundAnywhereInside(packing: Scratch.Packing) throws {
    let others = [
      "Resources/backend/server", "Resources/icon.png", "Library/LaunchServices/com.example.agent",
      "Frameworks/Kit.framework/Versions/A/Kit", "Frameworks/Kit.framework/Helpers/python3.12",
    ]
    var files = Dictionary(uniqueKeysWithValues: others.map { ("Shop.app/Contents/" + $0, "x") })
    files["Shop.app/Contents/Info.plist"] = Self.shop
    let build = try AppBuild(path: scratch.write(files, as: packing))
    #expect(build.programs == ["server", "com.example.agent", "python3.12"])
  }

  @Test(arguments: [String(repeating: "a", count: 1100), String(repeating: "a/", count: 40)])
  func anAssetWithAnOutsizeNameRefusesNoArchive(prefix: String) throws {
    let path = try scratch.write(["Info.plist": Self.shop, prefix + "b.png": ""], as: .zip)
    #expect(try AppBuild(path: path).main.name == "Shop")
  }
}
