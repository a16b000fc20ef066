import ATSCapAppBinary
import ATSCapFacts
import ATSCapFuzzHarnesses
import Testing

struct ScriptTests {
  private static let long = "http://b.example.com/" + String(repeating: "x", count: 300)
  private static let strings = ["go", "http://a.example.com", "pany", long, "ws://c.example.com/é"]
  private static let urls = ["http://a.example.com", long, "ws://c.example.com/é"]

  @Test(arguments: [84, 96, 97, 99])
  func hermesStringsEndWhereTheTableSays(version: Int) {
    let file = BuildFileSamples.hermes(Self.strings, version: version)
    #expect(FileScan(file, as: .hermes, markers: []).urls == Self.urls)
    #expect(FileScan(file.dropLast(), as: .hermes, markers: []).obstacle == .damaged)
  }

  @Test(arguments: [24, 29, 31, 35, 38])
  func unityLiteralsEndWhereTheTableSays(version: Int) {
    let file = BuildFileSamples.unity(Self.strings, version: version)
    #expect(FileScan(file, as: .unity, markers: []).urls == Self.urls)
    #expect(FileScan(file.dropLast(), as: .unity, markers: []).obstacle == .damaged)
    #expect(FileScan(file.map { $0 ^ 0x55 }, as: .unity, markers: []).obstacle == .damaged)
  }

  @Test(arguments: [FileKind.script, .strings, .propertyList])
  func textReadsAlikeHoweverItWasSaved(kind: FileKind) {
    let text = "{\r\n  \"url\" = \"http://a.example.com/\";\r\n}\r\n"
    let utf16 = little(text.utf16.map(Int.init), size: 2)
    for bytes in [Array(text.utf8), [0xEF, 0xBB, 0xBF] + text.utf8, [0xFF, 0xFE] + utf16] {
      #expect(FileScan(bytes, as: kind, markers: []).endpoints == ["a.example.com"])
    }
  }

  @Test func aPropertyListsKeysAndDoctypeNameNothing() {
    let list = xmlPlist(
      "<key>a.example.com</key><array><string> http://b.example.com/?x&amp;y </string></array>")
    let scan = FileScan(Array(list.utf8), as: .propertyList, markers: [])
    #expect(scan.urls == ["http://b.example.com/?x&y"])
    #expect(scan.names == [HostName("b.example.com")])
    #expect(
      FileScan(Array(list.utf8.dropLast(30)), as: .propertyList, markers: []).obstacle == .damaged)
  }

  @Test(
    arguments: [
      ("main.jsbundle", .script), ("www/Index.HTML", .script), ("a/b.json", .script),
      ("Settings.bundle/Root.plist", .propertyList), ("de.lproj/Localizable.strings", .strings),
      ("Frameworks/A.framework/A", .machO), ("Shop.debug.dylib", .machO),
      ("Data/Managed/Metadata/global-metadata.dat", .unity), ("a/kernel_blob.bin", .dartKernel),
      ("Settings.bundle/Acknowledgements.plist", nil), ("a.LicensePlist/Kit.plist", nil),
      ("OpenSourceLicenses.json", nil), ("license_en.html", nil), ("licenses/a.json", nil),
      ("DriverLicenseConfig.json", .script), ("credits_api.json", .script),
      ("LicenseKit.framework/Settings.plist", .propertyList), ("libSwiftyNet.dylib", .machO),
      ("www/package.json", nil), ("icon.png", nil), ("pinned.cer", nil), ("__preview.dylib", nil),
      ("Frameworks/libswiftCore.dylib", nil), ("Frameworks/XCTest.framework/XCTest", nil),
      ("PlugIns/T.xctest/a.json", nil), ("_CodeSignature/a.plist", nil),
    ] as [(String, FileKind?)])
  func aNameTellsWhetherAFileIsRead(path: String, kind: FileKind?) {
    let names = path.split(separator: "/").map(String.init)
    let found = FileKind(path: names, head: Array("abcdefgh".utf8), isProgram: false)
    #expect((FileKind.isPassedOver(names) ? nil : found) == kind)
  }

  @Test func codeIsToldByItsFirstBytes() {
    let heads = [
      MachOSample().bytes, MachOSample.fat([[]]), BuildFileSamples.hermes([], version: 96),
      [0xCA, 0xFE, 0xBA, 0xBE, 0, 0, 0, 52],
    ]
    let kinds = heads.map { FileKind(path: ["a"], head: Array($0.prefix(8)), isProgram: false) }
    #expect(kinds == [.machO, .machO, .hermes, nil])
  }
}
