import ATSCapAppBundle
import ATSCapDocuments
import Foundation
import Testing

struct PolicyFileTests {
  private static let loads = "<key>NSAllowsArbitraryLoads</key><true/>"
  private static let json = #"{"NSAppTransportSecurity": {"NSAllowsArbitraryLoads": true}}"#

  private func read(_ text: String, named name: String = "policy") throws -> AppBuild {
    let scratch = try Scratch()
    return try withExtendedLifetime(scratch) { try AppBuild(path: scratch.write(name, text)) }
  }

  @Test(arguments: [
    (xmlPlist("<key>NSAppTransportSecurity</key><dict>\(loads)</dict>"), 0),
    ("<key>NSAppTransportSecurity</key><dict>\(loads)</dict>", 0),
    (json, 0),
    (loads, 1),
    ("<dict>\(loads)</dict>", 1),
    (#"{"expo": {"ios": {"infoPlist": \#(json)}}}"#, 1),
    (#"{"slug": "shop", "ios": {"infoPlist": \#(json)}}"#, 1),
  ])
  func everyFormBecomesAnInfoPlist(text: String, warnings: Int) throws {
    let build = try read(text)
    #expect(
      build.main.info.root["NSAppTransportSecurity"]?["NSAllowsArbitraryLoads"]?.boolean == true)
    #expect(build.warnings.count == warnings)
  }

  @Test func expoGivesTheBundleIdentifier() throws {
    let text = #"{"expo": {"ios": {"bundleIdentifier": "com.shop", "infoPlist": \#(Self.json)}}}"#
    #expect(try read(text).main.identifier == "com.shop")
  }

  @Test(arguments: [
    (infoPlist(["CFBundleExecutable": "Shop"]), "policy", 0),
    (infoPlist(["UIApplicationSceneManifest": ""]), "policy", 0),
    (infoPlist(["ITSAppUsesNonExemptEncryption": ""]), "policy", 0),
    (infoPlist(["CFBundleName": "Shop", "aps-environment": "production"]), "policy", 0),
    (infoPlist(["CFBundleName": "Shop", "NSAllowsArbitraryLoads": "misplaced"]), "policy", 0),
    (infoPlist(["CFBundleName": "Shop"]), "my.framework/Example/Info.plist", 0),
    (infoPlist(["API_URL": "$(API_URL)"]), "Shop-Info.plist", 1),
    (xmlPlist(""), "policy", 1),
  ])
  func anInfoPlistWithoutTheKeyIsTheDefaults(text: String, name: String, warnings: Int) throws {
    let build = try read(text, named: name)
    #expect(build.main.info.root["NSAppTransportSecurity"] == nil)
    #expect(build.warnings.count == warnings)
  }

  @Test(arguments: [
    (infoPlist(["ArchiveVersion": "2", "Name": "Shop"]), "Info.plist", "archive's own"),
    (infoPlist(["CFBundlePackageType": "FMWK"]), "Info.plist", "of a framework"),
    (json, "Ads.framework/Info.plist", "of a framework"),
    (json, "Ads.framework/Versions/A/Resources/Info.plist", "of a framework"),
    (infoPlist(["com.apple.security.app-sandbox": ""]), "Info.plist", "entitlements"),
    (infoPlist(["GOOGLE_APP_ID": "1"]), "GoogleService-Info.plist", "Firebase"),
    (infoPlist(["NSPrivacyTracking": ""]), "policy", "privacy manifest"),
    (infoPlist(["method": "ad-hoc"]), "ExportOptions.plist", "any other key"),
    (#""NSCameraUsageDescription" = "To scan";"#, "policy", "strings file"),
    (#"{"name": "shop", "UID": 1}"#, "package.json", "any other key"),
    ("{}", "policy", "any other key"),
    ("[]", "policy", "holds an array"),
    (#"{"log": {"entries": []}}"#, "policy", "HAR"),
    (#"{"expo": {"name": "shop"}}"#, "app.json", "expo prebuild"),
    ("\n\r\r\n....", "Info.plist", "packet capture"),
    ("", "Info.plist", "empty"),
  ])
  func otherFilesAreRefused(text: String, name: String, message: String) {
    let result = refusal { try read(text, named: name) }
    #expect(result.contains(name) && result.contains(message))
  }
}
