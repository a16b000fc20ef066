import ATSCapDocuments
import ATSCapFacts

/// Walks an app for the bundles and privacy manifests inside it.
extension AppBuild {
  /// A part that cannot be read becomes a warning. Only a limit stops the walk.
  mutating func addContents(ofApp app: TreePath, in tree: some FileTree) throws(InputError) {
    var names: Set = [main.name]
    var pending: [TreePath] = [[]]
    while tree.tally.excess == nil, let folder = pending.popLast() {
      do throws(InputError) {
        let listing = try tree.listing(of: app + folder)
        pending += listing.folders.sorted(by: >).map { folder + [$0] }
        programs.formUnion(listing.programs(in: folder))
        if listing.files.contains(FileName.manifest) {
          manifests.append(PrivacyManifest(at: folder + [FileName.manifest], ofApp: app, in: tree))
        }
        guard let bundle = folder.last.flatMap(BundleFolder.init(_:)) else { continue }
        let path = folder.joined(separator: "/")
        if bundle.kind == .component {
          var component = EmbeddedComponent(name: bundle.name, path: path)
          defer { components.append(component) }
          try component.describe(bundle: app + folder, in: tree)
        } else {
          var companion = try Executable(bundle: app + folder, in: tree)
          companion.name = [companion.name, bundle.name].first { !names.contains($0) } ?? path
          companion.path = path
          names.insert(companion.name)
          companions.append(companion)
        }
      } catch {
        warnings.append("\(error.subject) was left out: \(error.cause).")
      }
    }
    if let excess = tree.tally.excess { throw excess }
    companions.sort { $0.pathInArchive ?? $0.file < $1.pathInArchive ?? $1.file }
    components.sort { $0.path < $1.path }
    manifests.sort { $0.path < $1.path }
  }
}

extension Executable {
  fileprivate init(bundle: TreePath, in tree: some FileTree) throws(InputError) {
    guard let path = tree.infoPath(ofBundle: bundle) else {
      throw InputError(tree.label(for: bundle), "it has no Info.plist")
    }
    let info = try tree.propertyList(at: path)
    guard info.root.entries != nil else {
      throw InputError(tree.label(for: path), "it holds \(info.root.typeName), not a dictionary")
    }
    let (file, pathInArchive) = tree.location(of: path)
    self.init(info: info, file: file, pathInArchive: pathInArchive)
  }
}

extension EmbeddedComponent {
  /// Takes the identifier and version from the Info.plist, which a resource bundle may lack.
  fileprivate mutating func describe(bundle: TreePath, in tree: some FileTree) throws(InputError) {
    guard let path = tree.infoPath(ofBundle: bundle) else { return }
    let info = try tree.propertyList(at: path)
    identifier = info.bundleIdentifier
    version = info.bundleVersion
  }
}
