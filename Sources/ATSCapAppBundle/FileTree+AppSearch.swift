import ATSCapDocuments
import ATSCapFacts

/// Finds the app in a bundle, an .ipa or an .xcarchive, with or without a folder around it.
extension FileTree {
  /// `Export/Name.xcarchive/Products/Applications/Name.app`.
  private static var searchDepth: Int { 5 }

  /// Where an app keeps other bundles, none of which may stand in for it.
  private static var innerFolders: Set<String> {
    ["AppClips", "Contents", "Extensions", "Frameworks", "PlugIns", "Watch"]
  }

  /// The folder of the app, and its Info.plist.
  func locateApp() throws(InputError) -> (bundle: TreePath, info: TreePath) {
    let top = try listing(of: [])
    let ownInfo = infoPath(ofBundle: [])
    let isXcodeArchive =
      top.folders.contains("Products")
      && ownInfo.flatMap { try? propertyList(at: $0).root["CFBundleExecutable"] } == nil
    if let ownInfo, !isXcodeArchive { return ([], ownInfo) }

    let apps = try shallowestApps()
    guard let bundle = apps.first else {
      if let ownInfo { return ([], ownInfo) }
      let package = top.files.sorted().first { $0.hasSuffix(".ipa") }
      throw InputError(
        tally.origin, "holds no app with an Info.plist",
        advice: package.map { "give the \($0.excerpt) inside it" } ?? AppBuild.acceptedInputs)
    }
    guard apps.count == 1 else {
      let names = apps.map { $0.joined(separator: "/").excerpt }.listed(limit: 3)
      throw InputError(tally.origin, "holds several apps, \(names)", advice: "give one of them")
    }
    guard let info = infoPath(ofBundle: bundle) else {
      _ = try listing(of: bundle)
      throw InputError(
        label(for: bundle), "the app has no Info.plist", advice: "build or export it again")
    }
    return (bundle, info)
  }

  private func shallowestApps() throws(InputError) -> [TreePath] {
    var level: [TreePath] = [[]]
    for _ in 0..<Self.searchDepth {
      var apps: [TreePath] = []
      var deeper: [TreePath] = []
      for folder in level {
        for name in try listing(of: folder).folders.subtracting(Self.innerFolders).sorted() {
          switch BundleFolder(name)?.kind {
          case .app: apps.append(folder + [name])
          case .appExtension, .component: continue
          case nil: deeper.append(folder + [name])
          }
        }
      }
      guard apps.isEmpty else { return apps }
      level = deeper
    }
    return []
  }
}
