import ATSCapAppBundle
package import ATSCapFacts

/// A build's privacy manifests, by the frameworks and bundles that hold them.
struct Declarations: Sendable {
  /// By the holder's name, in lower case.
  private var manifests: [String: [PrivacyManifest]] = [:]

  init(_ all: [PrivacyManifest]) {
    for manifest in all {
      let names = manifest.path.asciiLowercased.split(separator: "/").flatMap(Self.names)
      for name in Set(names) { manifests[name, default: []].append(manifest) }
    }
  }

  /// All that the folders' manifests declare. Nil if they have none, or one that cannot be read.
  func dataTypes(ofFolders folders: [String]) -> [String]? {
    let lists = folders.flatMap { manifests[$0] ?? [] }.map(\.collectedDataTypes)
    guard !lists.isEmpty, !lists.contains(nil) else { return nil }
    return Set(lists.flatMap { $0 ?? [] }).sorted()
  }

  /// A static library's manifest is in a bundle, which pods commonly name `Library_Privacy` and
  /// Swift packages `Package_Library`.
  private static func names(of folder: Substring) -> [String] {
    guard let suffix = [".framework", ".bundle"].first(where: { folder.hasSuffix($0) }) else {
      return []
    }
    let name = folder.dropLast(suffix.count)
    guard suffix == ".bundle", let joint = name.lastIndex(of: "_") else { return [String(name)] }
    let library = name.hasSuffix("_privacy") ? name[..<joint] : name[joint...].dropFirst()
    return [String(name), String(library)]
  }
}

extension SDKMatch {
  /// Nil if it has no manifest, or Apple has no data type that plainly stands for the kind.
  package func declares(_ leak: Leak) -> Bool? {
    guard let declaredDataTypes, !leak.dataTypes.isEmpty else { return nil }
    return leak.dataTypes.contains(where: declaredDataTypes.contains)
  }
}

extension Leak {
  /// The values of `NSPrivacyCollectedDataType` that would declare it, the closest first.
  package var dataTypes: [String] {
    let names: [String] =
      switch kind {
      case .idfa, .idfv, .deviceID, .pushToken: ["DeviceID"]
      case .userID: ["UserID"]
      case .name: ["Name"]
      case .email: ["EmailAddress"]
      case .phone: ["PhoneNumber"]
      case .paymentCard: ["PaymentInfo"]
      // Apple too calls a position precise from three decimals.
      case .location where detail == Self.precise: ["PreciseLocation"]
      case .location: ["CoarseLocation", "PreciseLocation"]
      default: []
      }
    return names.map { "NSPrivacyCollectedDataType" + $0 }
  }
}
