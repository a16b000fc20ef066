package import ATSCapAppBinary
package import ATSCapDocuments

/// What `--app` names: a whole build, or a lone Info.plist.
package struct AppBuild: Sendable {
  package var main: Executable
  /// Extensions, watch apps and App Clips, sorted by path. Each has a policy of its own.
  package var companions: [Executable] = []
  /// Sorted by path.
  package var components: [EmbeddedComponent] = []
  /// Sorted by path.
  package var manifests: [PrivacyManifest] = []
  /// Sorted by path. Nil for a lone Info.plist, and unless the binaries were read whole.
  package var scannedFiles: [ScannedFile]?
  /// The names of the files, anywhere inside, that could run as a process.
  package var programs: Set<String> = []
  /// Parts that could not be read and guesses that were made, each as one sentence that names the file.
  package var warnings: [String] = []

  package init(main: Executable) {
    self.main = main
  }

  package var executables: [Executable] { [main] + companions }
}

/// A bundle that runs as a process of its own.
package struct Executable: Sendable {
  package enum Kind: String, Sendable {
    case app
    case appExtension = "extension"
    case watchApp = "watch-app"
    case appClip = "app-clip"
  }

  package var kind: Kind
  /// For people, and unique within the build: the executable's name, else the folder's or file's.
  package var name: String
  /// The file on disk that holds the policy, as reached from the path that the user gave.
  package var file: String
  /// Where the Info.plist lies inside `file`, if that is an archive.
  package var pathInArchive: String?
  /// The Info.plist. A bare fragment or Expo's app.json is reshaped to one, and its `DTSDKName`
  /// is that of `linkedSDK` where that is known.
  package var info: PropertyList
  /// The bundle's folder, from the root of the app.
  package var path = ""
  /// As the executable itself records it, if that was read.
  package var linkedSDK: LinkedSDK?

  package init(kind: Kind, name: String, file: String, pathInArchive: String?, info: PropertyList) {
    self.kind = kind
    self.name = name
    self.file = file
    self.pathInArchive = pathInArchive
    self.info = info
  }

  package var executableName: String? { info.expandedString("CFBundleExecutable") }
  package var bundleName: String? { info.expandedString("CFBundleName") }
  /// The name of the bundle's folder, without its extension.
  package var folderName: String? { BundleFolder(ofInfoAt: pathInArchive ?? file)?.name }
  package var identifier: String? { info.bundleIdentifier }
  package var version: String? { info.bundleVersion }
  /// The linked SDK, such as `iphoneos17.4`.
  package var sdkName: String? { info.expandedString("DTSDKName") }
}

extension PropertyList {
  var bundleIdentifier: String? { expandedString("CFBundleIdentifier") }
  var bundleVersion: String? {
    expandedString("CFBundleShortVersionString") ?? expandedString("CFBundleVersion")
  }

  /// Nil for a value that still holds a build variable, which must never be matched literally.
  fileprivate func expandedString(_ key: String) -> String? {
    root[key]?.string.flatMap { $0.isEmpty || $0.holdsBuildVariable ? nil : $0 }
  }
}

/// A framework or resource bundle inside the build.
package struct EmbeddedComponent: Hashable, Sendable {
  /// The folder's name without `.framework` or `.bundle`.
  package var name: String
  /// From the root of the app.
  package var path: String
  package var identifier: String?
  package var version: String?

  package init(name: String, path: String, identifier: String? = nil, version: String? = nil) {
    self.name = name
    self.path = path
    self.identifier = identifier
    self.version = version
  }
}

/// One `PrivacyInfo.xcprivacy`.
package struct PrivacyManifest: Hashable, Sendable {
  /// From the root of the app.
  package var path: String
  /// The name of the outermost framework or bundle that holds it; nil for the app's own.
  package var component: String?
  /// In lower case, without empty ones.
  package var trackingDomains: [String]
  /// Why App Store Connect would refuse it, each as a phrase.
  package var faults: [String]
  /// TN3181 calls this invalid too, yet many SDKs in the App Store ship such a manifest.
  package var hasEmptyAPIList = false
  /// The values of `NSPrivacyCollectedDataType`. Nil if the list cannot be read.
  package var collectedDataTypes: [String]?

  package init(path: String, component: String?, trackingDomains: [String], faults: [String] = []) {
    self.path = path
    self.component = component
    self.trackingDomains = trackingDomains
    self.faults = faults
  }
}
