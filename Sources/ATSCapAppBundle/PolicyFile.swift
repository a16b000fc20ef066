import ATSCapDocuments
import ATSCapFacts
import ATSCapPolicy

/// A property list that was given as an app's policy, reshaped to an Info.plist.
///
/// Any dictionary without the ATS key would read as "ATS defaults", so a file must show that it is
/// an Info.plist.
struct PolicyFile {
  private(set) var info: PropertyList
  private(set) var warnings: [String] = []

  /// `label` names the file in messages, where that is not `path`. A bundle's own Info.plist is
  /// taken as the system would take it, and never reshaped.
  init(
    _ list: PropertyList, path: String, label: String? = nil, isInBundle: Bool = false
  ) throws(InputError) {
    let label = label ?? path
    let folder = BundleFolder(ofInfoAt: path)
    func refusal(_ cause: String) -> InputError {
      InputError(label, cause, advice: AppBuild.acceptedInputs)
    }
    guard let keys = list.root.entries?.map(\.key) else {
      throw refusal("holds \(list.root.typeName), where an Info.plist holds a dictionary")
    }
    if let kind = folder?.kind == .component ? Self.componentKind : Self.foreignKind(of: list) {
      throw refusal("this is \(kind), which holds no app's policy")
    }
    info = list
    if keys.contains(where: Self.isInfoKey) { return }

    if !isInBundle, list.format == .json, let expo = Self.expoSettings(in: list.root) {
      info.root = try Self.info(fromExpo: expo, label: label)
      warnings = ["\(label): Expo's template and plug-ins may add ATS keys to the built app."]
    } else if !isInBundle, keys.contains(where: Self.isInnerATSKey) {
      let line = list.root.entries?.first?.line
      info.root = .dictionary([Node.Entry(key: ATSKey.root.rawValue, value: list.root, line: line)])
      warnings = [
        "\(label) was read as the contents of \(ATSKey.root.rawValue), where its keys must stand."
      ]
    } else if list.format != .json, keys.isEmpty || path.hasSuffix(FileName.info) {
      // Xcode generates the usual keys, which can leave a source plist with only the team's own.
      warnings = ["\(label) has no key that marks an Info.plist, and was read as ATS defaults."]
    } else {
      throw refusal("has neither \(ATSKey.root.rawValue) nor any other key of an Info.plist")
    }
  }

  // MARK: Telling an Info.plist

  private static let infoKeyPrefixes = [
    "CFBundle", "NS", "UI", "LS", "DT", "WK", "ITS", "BGTask", "SKAdNetwork", "MinimumOS",
  ]

  private static func isInfoKey(_ key: String) -> Bool {
    // The length and the letters rule out the likes of `UID` and `NS_PREFIX` in unrelated files.
    let isApples =
      infoKeyPrefixes.contains(where: key.hasPrefix) && key.count > 8 && !key.contains("_")
    return (isApples && !isInnerATSKey(key)) || key.hasPrefix("App Transport Security")
  }

  /// Misspelt and legacy keys count too, so that the file is accepted and lint can report them.
  private static func isInnerATSKey(_ key: String) -> Bool {
    let prefixes = ["NSAllow", "NSException", "NSTemporary", "NSThirdParty"]
    return ATSKey(rawValue: key).map { $0 != .root } ?? prefixes.contains(where: key.hasPrefix)
  }

  // MARK: Telling other files

  private static let componentKind = "the Info.plist of a framework or resource bundle"

  /// Files that are easily taken for an Info.plist, each by a key of its own.
  private static let foreignKeys = [
    "ApplicationProperties": "an Xcode archive's own Info.plist",
    "ArchiveVersion": "an Xcode archive's own Info.plist",
    "AvailableLibraries": componentKind,
    "GOOGLE_APP_ID": "a Firebase settings file",
    "NSPrivacyAccessedAPITypes": "a privacy manifest",
    "NSPrivacyCollectedDataTypes": "a privacy manifest",
    "NSPrivacyTracking": "a privacy manifest",
    "NSPrivacyTrackingDomains": "a privacy manifest",
    "UIStoryboardVersion": "a storyboard's Info.plist",
    "application-identifier": "an entitlements file",
    "aps-environment": "an entitlements file",
    "keychain-access-groups": "an entitlements file",
    "rootObject": "an Xcode project",
  ]

  private static func foreignKind(of list: PropertyList) -> String? {
    let keys = list.root.entries?.map(\.key) ?? []
    switch list.root["CFBundlePackageType"]?.string {
    case "FMWK", "BNDL", "XFWK": return componentKind
    case "dSYM": return "the Info.plist of a dSYM"
    default: break
    }
    // People paste foreign keys into a real Info.plist too.
    if keys.contains(ATSKey.root.rawValue) { return nil }
    if list.format == .openStep, !keys.isEmpty, keys.allSatisfy(isLocalized) {
      return "a strings file"
    }
    if keys.contains(where: { $0.hasPrefix("CFBundle") }) { return nil }
    if list.root["log"]?["entries"] != nil { return "a HAR capture" }
    if keys.contains(where: { $0.hasPrefix("com.apple.") }), !keys.contains(where: isInfoKey) {
      return "an entitlements file"
    }
    return keys.lazy.compactMap { foreignKeys[$0] }.first
  }

  /// The keys of an InfoPlist.strings.
  private static func isLocalized(_ key: String) -> Bool {
    key.hasSuffix("UsageDescription")
      || ["CFBundleDisplayName", "CFBundleName", "NSHumanReadableCopyright"].contains(key)
  }

  // MARK: Expo

  /// app.json wraps the settings in `expo`; what `expo config --json` prints does not.
  private static func expoSettings(in root: Node) -> Node? {
    if let wrapped = root["expo"], wrapped.entries != nil { return wrapped }
    return root["ios"]?["infoPlist"] != nil || root["slug"] != nil && root["ios"] != nil
      ? root : nil
  }

  private static func info(fromExpo settings: Node, label: String) throws(InputError) -> Node {
    let ios = settings["ios"]
    guard let entries = ios?["infoPlist"]?.entries, entries.contains(where: isPolicy) else {
      throw InputError(
        label, "sets no ios.infoPlist.\(ATSKey.root.rawValue), so Expo's template decides",
        advice: "give the built app, or the Info.plist that expo prebuild writes")
    }
    let identifier = ios?["bundleIdentifier"].map {
      Node.Entry(key: "CFBundleIdentifier", value: $0)
    }
    return .dictionary(entries + [identifier].compactMap(\.self))
  }

  private static func isPolicy(_ entry: Node.Entry) -> Bool {
    entry.key == ATSKey.root.rawValue || isInnerATSKey(entry.key)
  }
}
