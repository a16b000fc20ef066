package import ATSCapAppBinary
import ATSCapDocuments
import ATSCapFacts

/// How much of a build's code is read.
package enum BinaryReading: Sendable {
  case none
  /// Only the first bytes of each bundle's executable.
  case linkedSDKs
  /// Every binary, script and settings file. `markers` are the types to look for.
  case whole(markers: Set<String>)
}

/// A binary, or any other file of a build that names a host or could not be read.
package struct ScannedFile: Sendable {
  /// From the root of the app.
  package var path: String
  package var scan: FileScan

  package init(path: String, scan: FileScan) {
    self.path = path
    self.scan = scan
  }
}

extension AppBuild {
  /// The place in `executables` of the bundle whose process loads the file.
  package func indexOfExecutable(holding path: String) -> Int {
    companions.enumerated().filter { path.hasPrefix($1.path + "/") }
      .max { $0.element.path.count < $1.element.path.count }.map { $0.offset + 1 } ?? 0
  }

  /// The outermost framework or resource bundle around the file.
  package func component(holding path: String) -> EmbeddedComponent? {
    components.filter { path.hasPrefix($0.path + "/") }.min { $0.path.count < $1.path.count }
  }

  mutating func read(
    _ reading: BinaryReading, ofApp app: TreePath, in tree: some FileTree
  ) throws(InputError) {
    let programs = executables.map { $0.program(ofApp: app, in: tree) }
    var sdks: [TreePath: LinkedSDK] = [:]
    switch reading {
    case .none:
      return
    case .linkedSDKs:
      try tree.forEachFile(under: app, where: Set(programs.compactMap(\.self)).contains) {
        sdks[$0] = (try? $1.read(upTo: LinkedSDK.headLength)).flatMap(LinkedSDK.init(head:))
      }
    case .whole(let markers):
      var scanner = BuildScanner(
        programs: Set(programs.compactMap(\.self)), markers: markers, limits: tree.tally.limits)
      try scanner.scan(app: app, in: tree)
      sdks = scanner.scans.compactMapValues(\.binary?.sdk)
      scannedFiles = scanner.scans.map {
        ScannedFile(path: $0.joined(separator: "/"), scan: $1)
      }.sorted { $0.path < $1.path }
    }
    main.adopt(programs.first?.flatMap { sdks[$0] })
    for (index, program) in zip(companions.indices, programs.dropFirst()) {
      companions[index].adopt(program.flatMap { sdks[$0] })
    }
  }
}

extension Executable {
  /// The system goes by the executable. `DTSDKName` is only Xcode's note of it, and is corrected so
  /// that every policy made from the Info.plist has the true SDK.
  fileprivate mutating func adopt(_ sdk: LinkedSDK?) {
    linkedSDK = sdk
    guard let sdk, sdk.platform != .other, let entries = info.root.entries else { return }
    let name = (sdk.platform == .macOS ? "macosx" : "iphoneos") + sdk.description
    let entry = Node.Entry(key: "DTSDKName", value: .string(name))
    info.root = .dictionary(entries.filter { $0.key != entry.key } + [entry])
  }

  /// Where the Info.plist says that the executable is, from the root of the app.
  fileprivate func program(ofApp app: TreePath, in tree: some FileTree) -> TreePath? {
    guard let executableName else { return nil }
    let bundle = path.split(separator: "/").map(String.init)
    let places = [["Contents", "MacOS"], ["MacOS"]].map { bundle + $0 + [executableName] }
    return places.first { tree.holds($0, under: app) } ?? bundle + [executableName]
  }
}
